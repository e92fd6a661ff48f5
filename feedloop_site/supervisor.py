"""Keeps one Celery worker running beside the web server."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from simulation.tasks import LESSON_RULES

logger = logging.getLogger(__name__)

RESTART_PAUSE_SECONDS = 1


def _child_environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}


@contextmanager
def compiling_lesson_rules() -> Iterator[None]:
    """Fill Numba's cache meanwhile, so that no student waits for it and this process never loads Numba."""
    script = f"from simulation.engine import warm_up; warm_up({LESSON_RULES})"
    with subprocess.Popen(
        [sys.executable, "-c", script], env=_child_environment(), process_group=0
    ) as compiler:
        try:
            yield
            compiler.wait()
        finally:
            compiler.kill()


class WorkerSupervisor(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="worker-supervisor", daemon=True)
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            # The pipe is the worker's lifeline; its own process group keeps Ctrl-C for this process.
            with subprocess.Popen(
                [sys.executable, "-m", "feedloop_site.embedded_worker"],
                stdin=subprocess.PIPE,
                # Not a session: Linux shares the cores evenly between those, whatever their priority.
                process_group=0,
                env=_child_environment(),
            ) as worker:
                # Students' taps come before simulations.
                os.setpriority(os.PRIO_PROCESS, worker.pid, 19)
                while worker.poll() is None and not self._stopping.wait(0.2):
                    pass
                # Also ends the pool processes of a worker that died. Interrupted runs resume from their rows.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(worker.pid, signal.SIGKILL)
            if not self._stopping.wait(RESTART_PAUSE_SECONDS):
                logger.warning("The worker stopped with code %s; starting another.", worker.returncode)

    def stop(self) -> None:
        self._stopping.set()
        self.join()
