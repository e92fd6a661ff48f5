"""Django's SQLite backend, with its writers waiting in line.

SQLite has no queue: a writer that finds the database busy sleeps for up to 100 ms and tries again, so
under a class's taps the unlucky ones wait for seconds. A lock on a file wakes the next one at once.
"""

import fcntl
import os
from functools import lru_cache
from threading import Thread
from typing import Any

from django.db.backends.sqlite3 import base

_Cursor: Any = base.SQLiteCursorWrapper
_Wrapper: Any = base.DatabaseWrapper


class Cursor(_Cursor):
    @staticmethod
    @lru_cache(maxsize=256)
    def _with_question_marks(query: str) -> str:
        return _Cursor.convert_query(None, query)

    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        # Django rewrites the placeholders at every execution. Long, one-off statements are not worth keeping.
        if param_names is None and len(query) < 4096:
            return self._with_question_marks(query)
        return super().convert_query(query, param_names=param_names)


def _wait_for(turn: int, seconds: float) -> None:
    """Gives up silently, because SQLite's own lock still guards the data and has its own error."""

    def take(copy: int) -> None:
        # The lock belongs to the open file, so it ends with this copy if the caller has left by then.
        fcntl.flock(copy, fcntl.LOCK_EX)
        os.close(copy)

    try:
        fcntl.flock(turn, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        # flock has no timeout, and whoever holds the lock may be suspended.
        waiter = Thread(target=take, args=[os.dup(turn)], daemon=True)
        waiter.start()
        waiter.join(seconds)


class DatabaseWrapper(_Wrapper):
    _turn: int | None = None

    def create_cursor(self, name: str | None = None) -> Cursor:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        self._turn = os.open(f"{self.settings_dict['NAME']}-turn", os.O_CREAT | os.O_RDONLY, 0o644)
        try:
            _wait_for(self._turn, self.settings_dict["OPTIONS"]["timeout"])
            super()._start_transaction_under_autocommit()
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django returns to autocommit after every transaction, however it ended.
        self._end_turn()
        super()._set_autocommit(autocommit)

    def _close(self) -> None:
        try:
            super()._close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._turn is not None:
            os.close(self._turn)
            self._turn = None
