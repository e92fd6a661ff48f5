"""Runs on a real site, through its API."""

from tests.servers import wait_until


def post_run(site, **fields):
    response = site.api("POST", "runs/", site.teacher_token, **fields)
    assert response.status_code == 202, response.text
    return response.json()["id"]


def read_run(site, run_id):
    return site.api("GET", f"runs/{run_id}/").json()


def wait_for_run(site, run_id, condition=lambda run: run["status"] == "done"):
    return wait_until(lambda: condition(run := read_run(site, run_id)) and run, 180)
