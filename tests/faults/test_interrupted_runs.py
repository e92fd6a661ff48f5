"""A run outlives its worker, its server and its broker, and still gives the command's result."""

import signal
import subprocess
import sys

import psutil
import pytest

from simulation import engine
from tests.servers import ROOT, Redis, Site, own_stack
from tests.site_runs import post_run, read_run, wait_for_run

LONG_RUN = {"seed": 11, "worlds": 6000}


def wait_for_progress(site, run_id):
    before = read_run(site, run_id)["worlds_done"]
    run = wait_for_run(site, run_id, lambda run: run["worlds_done"] > before)
    assert run["result"] is None, "the run ended too early to be interrupted"


@pytest.mark.embedded_pass
def test_a_run_survives_kill_9_of_its_worker_and_of_the_server():
    with own_stack() as stack, Site(**stack) as site:
        site.add_teacher()
        run_id = post_run(site, **LONG_RUN)
        wait_for_progress(site, run_id)
        for process in psutil.Process(site.process.pid).children(recursive=True):
            process.kill()
        wait_for_progress(site, run_id)
        site.stop(signal.SIGKILL)
        site.start()
        expected = engine.run(engine.Request.from_data(LONG_RUN))
        assert wait_for_run(site, run_id)["result"] == expected


@pytest.mark.production_pass
def test_a_run_asked_for_while_redis_is_away_is_done_when_it_is_back_and_plain_workers_join_in():
    with own_stack() as stack, Redis() as broker, Site(**stack | {"REDIS_URL": broker.url}) as site:
        site.add_teacher()
        wait_for_run(site, post_run(site, seed=1))
        broker.stop(signal.SIGKILL)
        run_id = post_run(site, seed=2)
        broker.start()
        assert wait_for_run(site, run_id)["result"] == engine.run(engine.Request.from_data({"seed": 2}))

        # With the embedded worker frozen, only the one that production runs is left.
        embedded = psutil.Process(site.process.pid).children(recursive=True)
        command = [sys.executable, "-m", "celery", "-A", "feedloop_site.celery", "worker", "--concurrency=1"]
        with subprocess.Popen(command, cwd=ROOT, env=site.environment, stdout=subprocess.DEVNULL) as worker:
            try:
                for process in embedded:
                    process.suspend()
                # Two, because the frozen worker's open request to Redis may swallow one message.
                run_ids = [post_run(site, seed=seed) for seed in (3, 4)]
                assert [wait_for_run(site, run_id)["result"]["seed"] for run_id in run_ids] == [3, 4]
            finally:
                worker.terminate()
