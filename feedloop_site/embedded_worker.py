"""The worker that `serve` starts: low priority, with the upkeep schedule, and gone when its parent is."""

import os
import signal
import threading
import warnings

from celery.exceptions import SecurityWarning

from feedloop_site.celery import app


def _end_with_parent(lifeline: int) -> None:
    # The pipe closes even when the server is killed with -9.
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    # Students' taps come before simulations.
    os.nice(19)
    # Whoever started `serve` chose its user; the worker need not lecture them on it.
    warnings.simplefilter("ignore", SecurityWarning)
    threading.Thread(target=_end_with_parent, args=[os.dup(0)], daemon=True).start()
    app.start(
        [
            "--quiet",
            "worker",
            "--loglevel=WARNING",
            f"--concurrency={min(os.cpu_count() or 1, 4)}",
            "--beat",
            "--without-gossip",
            "--without-mingle",
        ]
    )


if __name__ == "__main__":
    main()
