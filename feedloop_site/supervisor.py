"""Keeps one Celery worker running beside the web server."""

import logging
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

logger = logging.getLogger(__name__)

RESTART_PAUSE_SECONDS = 1


def child_environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}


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
                env=child_environment(),
            ) as worker:
                # Taps come before simulations, which still get a tenth of a core that is in demand.
                os.setpriority(os.PRIO_PROCESS, worker.pid, 10)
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
