"""Runs without a broker, for tests in this process, and runs on a real site."""

from simulation.engine import Request, warm_up
from simulation.models import Run
from simulation.runs import start_run
from simulation.work import work_on_next_chunk
from tests.servers import wait_until


def work_off():
    # A chunk that took as long as a compilation would send heartbeats, which the test's transaction blocks.
    warm_up({rule for run in Run.objects.all() for rule in run.request.policies})
    while work_on_next_chunk():
        pass


def finished_run(**fields):
    run = start_run(Request.from_data(fields))
    work_off()
    run.refresh_from_db()
    return run


def post_run(site, **fields):
    response = site.api("POST", "runs/", site.teacher_token, **fields)
    assert response.status_code == 202, response.text
    return response.json()["id"]


def read_run(site, run_id):
    return site.api("GET", f"runs/{run_id}/").json()


def wait_for_run(site, run_id, condition=lambda run: run["status"] == "done"):
    return wait_until(lambda: condition(run := read_run(site, run_id)) and run, 180)
