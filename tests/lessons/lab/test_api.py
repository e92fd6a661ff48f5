import csv
import json
from uuid import uuid4

import pytest

from lessons.lab.models import RunRequest
from lessons.rooms.models import Room
from simulation import engine
from simulation.models import Run
from tests.clients import api_client, teacher_api
from tests.runs import work_off

RUNS = "/api/v1/runs/"


@pytest.fixture
def students(partners):
    return [api_client(partner.seating.token) for partner in partners]


def status_of(client, run_id):
    return client.get(f"{RUNS}{run_id}/").json()["status"]


def test_a_run_is_queued_finished_and_public(students):
    fields = {"seed": 3, "worlds": 4, "policies": ["wide", "narrow"], "viewers": 30}
    response = students[0].post(RUNS, fields)
    assert response.status_code == 202
    path = f"{RUNS}{response.json()['id']}/"
    waiting = api_client().get(path).json()
    assert (waiting["status"], waiting["progress"], waiting["result"]) == ("queued", 0, None)
    assert api_client().get(f"{path}worlds.csv").status_code == 409

    work_off()
    done = api_client().get(path).json()
    assert (done["status"], done["progress"]) == ("done", 1)
    assert done["result"] == engine.run(engine.Request.from_data(fields))
    table = api_client().get(f"{path}worlds.csv", headers={"Accept": "text/csv"})
    differences = [float(row["narrow_difference"]) for row in csv.DictReader(table.text.splitlines())]
    assert differences == done["result"]["comparison"]["narrow"]["differences"]
    assert api_client().get(f"{path}beliefs.csv").status_code == 404


def test_visitors_cannot_queue_and_unknown_runs_are_not_found(db):
    assert api_client().post(RUNS, {}).status_code == 401
    assert api_client().get(f"{RUNS}{uuid4()}/").status_code == 404


def test_an_identical_request_reuses_the_run_for_nothing(students, teacher):
    ids = {
        client.post(RUNS, {"worlds": 900}).json()["id"]
        for client in (*students, students[0], teacher_api(teacher))
    }
    assert ids == {str(Run.objects.get().pk)}
    charges = RunRequest.objects.order_by("pk").values_list("charged_seconds", flat=True)
    assert list(charges) == [engine.estimate_seconds(Run.objects.get().request), 0, 0]


def test_one_requesters_cancel_never_stops_anothers(students, outsider):
    first, second = students
    run_id = first.post(RUNS, {"seed": 1}).json()["id"]
    second.post(RUNS, {"seed": 1})
    cancel = f"{RUNS}{run_id}/cancel/"
    assert teacher_api(outsider).post(cancel).status_code == 404
    assert first.post(cancel).json()["status"] == "cancelled"
    assert (status_of(first, run_id), status_of(second, run_id)) == ("cancelled", "queued")
    second.post(cancel)
    assert status_of(api_client(), run_id) == "cancelled"
    assert first.post(RUNS, {"seed": 1}).json()["status"] == "queued"


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"slots": 25}, ["slots"]),
        ({"shift_period": 49}, ["shift_period"]),
        ({"shift_factor": "NaN", "worlds": 10**30, "seed": -1}, ["shift_factor", "worlds", "seed"]),
        ({"policies": ["best"], "colour": "\0"}, ["policies", "colour"]),
        ({"sweep": [{"knob": "seed", "values": [1, 2]}]}, ["sweep"]),
        ({"\ud800": 1}, ["?"]),
        ([1], ["detail", "code"]),
    ],
)
def test_nonsense_is_named_per_field(students, fields, named):
    response = students[0].post(RUNS, json.dumps(fields), content_type="application/json")
    assert (response.status_code, list(response.json()), Run.objects.count()) == (400, named, 0)


def test_a_bare_nan_is_named_too(students):
    response = students[0].post(RUNS, '{"epsilon": NaN}', content_type="application/json")
    assert (response.status_code, response.json()) == (400, {"epsilon": ["Enter a number."]})


def test_the_estimate_says_what_fits_and_that_is_accepted(students):
    fields = {"worlds": 100_000, "periods": 200}
    quote = students[0].post(f"{RUNS}estimate/", fields).json()
    refused = students[0].post(RUNS, fields)
    assert (quote["allowed"], refused.status_code, Run.objects.count()) == (False, 400, 0)
    assert refused.json() == {"detail": quote["detail"], "code": "over_limit"}
    assert quote["detail"].endswith(f"Up to {quote['worlds_that_fit']:,} worlds would fit.")
    assert students[0].post(RUNS, fields | {"worlds": quote["worlds_that_fit"] + 1}).status_code == 400
    assert students[0].post(RUNS, fields | {"worlds": quote["worlds_that_fit"]}).status_code == 202


@pytest.mark.parametrize("pacing", [{"paused": True}, {"open_steps": ["gate"]}])
def test_a_paused_or_held_class_cannot_queue(students, pacing):
    Room.objects.update(**pacing)
    assert students[0].post(f"{RUNS}estimate/", {}).json()["allowed"] is False
    assert students[0].post(RUNS, {}).status_code == 423
