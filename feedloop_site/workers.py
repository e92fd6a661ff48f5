"""Starting Celery's processes."""

import os
from pathlib import Path

from celery.signals import after_task_publish, task_postrun

from feedloop_site.celery import app

DEFAULT_PROCESSES = min(os.cpu_count() or 1, 4)


def run_worker(*options: str, processes: int = DEFAULT_PROCESSES) -> None:
    # Django's checks would import every page, which a worker never shows.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--loglevel=WARNING", f"--concurrency={processes}", *alone, *options])


def run_schedule() -> None:
    app.start(["--quiet", "beat", "--loglevel=WARNING"])


def keep_touching(alive_file: Path | None) -> None:
    """Touch the file whenever a task is sent or done, which the schedule causes every few seconds."""
    if alive_file:
        for signal in (after_task_publish, task_postrun):
            signal.connect(lambda **_: alive_file.touch(), weak=False)
