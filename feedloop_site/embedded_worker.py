"""The worker that `serve` starts: with the upkeep schedule, and gone when its parent is."""

import os
import signal
import threading
import warnings

from celery.exceptions import SecurityWarning

from feedloop_site.workers import run_worker


def _end_with_parent(lifeline: int) -> None:
    # The pipe closes even when the server is killed with -9.
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    # Whoever started `serve` chose its user; the worker need not lecture them on it.
    warnings.simplefilter("ignore", SecurityWarning)
    threading.Thread(target=_end_with_parent, args=[os.dup(0)], daemon=True).start()
    run_worker("--beat")


if __name__ == "__main__":
    main()
