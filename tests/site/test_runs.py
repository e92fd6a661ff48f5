"""Runs on the real worker and broker."""

import json

import psutil
import requests

from tests.servers import ROOT
from tests.site_runs import post_run, read_run, wait_for_run


def test_the_worker_gives_the_golden_world_and_the_web_process_never_loads_numba(site):
    golden = json.loads((ROOT / "tests/golden/world-7.json").read_text())
    run = wait_for_run(site, post_run(site, seed=7, worlds=1, policies=["narrow", "wide"]))
    assert (run["progress"], run["result"]["policies"]) == (1, golden["policies"])
    assert requests.get(run["url"]).status_code == 200
    server = psutil.Process(site.process.pid)

    def has_numba(process):
        return any("llvmlite" in mapped.path for mapped in process.memory_maps())

    assert (has_numba(server), has_numba(site.children("embedded_worker")[0])) == (False, True)


def test_a_big_run_shows_partial_results_lets_a_small_one_pass_and_can_be_cancelled(site):
    big = post_run(site, seed=5, worlds=100_000)
    partial = wait_for_run(site, big, lambda run: run["partial_result"])
    assert 0 < partial["partial_result"]["comparison"]["wide"]["win_share"] < 1
    wait_for_run(site, post_run(site, seed=6))
    assert read_run(site, big)["status"] in ("queued", "running")
    site.api("POST", f"runs/{big}/cancel/", site.teacher_token)
    assert read_run(site, big)["status"] == "cancelled"
