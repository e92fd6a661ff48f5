"""Django's SQLite backend, with this process's writers waiting in line.

SQLite has no queue: a writer that finds the database busy sleeps for up to 100 ms and tries again, so
under a class's taps the unlucky ones wait for seconds. A lock wakes the next one at once.
"""

import threading
from typing import Any

from django.db.backends.sqlite3 import base

_turn = threading.Lock()
_Wrapper: Any = base.DatabaseWrapper


class DatabaseWrapper(_Wrapper):
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        self._has_turn = _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django returns to autocommit after every transaction, however it ended.
        self._end_turn()
        super()._set_autocommit(autocommit)

    def close_if_unusable_or_obsolete(self) -> None:
        # Django calls this around each request, and would end the transaction of a group commit.
        if not self.in_atomic_block:
            super().close_if_unusable_or_obsolete()

    def _close(self) -> None:
        try:
            super()._close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
