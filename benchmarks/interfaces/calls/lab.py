"""Asking for runs, and reading a world, an ensemble and a sweep."""

from collections.abc import Iterator
from functools import partial

from benchmarks.interfaces.measuring import Call, page_and_api
from benchmarks.interfaces.school import School
from lessons.lab.forms import form_values
from lessons.lab.presets import PRESETS
from simulation import engine
from simulation.models import Run, Status

RUNS = "/api/v1/runs/"


def list_calls(school: School) -> Iterator[Call]:
    for kind, run in school.runs.items():
        call = partial(Call, label=kind, role="teacher", at={"run_id": run.pk})
        for route in ("/lab/runs/<run_id>/", "/lab/runs/<run_id>/result.json", f"{RUNS}<run_id>/"):
            yield call("GET", route)
        for table in engine.TABLES_OF_KIND[kind]:
            at = {"run_id": run.pk, "table": table}
            yield call("GET", f"{RUNS}<run_id>/<table>.csv", label=f"{kind} {table}", at=at)
        new = run.request.replace(seed=3)
        form = dict(form_values(new).lists())
        yield call("GET", "/lab/estimate/", form)
        yield call("POST", "/lab/", form)
        yield call("POST", f"{RUNS}estimate/", new.to_data(), stores=False)
        yield call("POST", RUNS, new.to_data())

    ensemble = Run.objects.filter(pk=school.runs["ensemble"].pk)
    details = {"role": "teacher", "at": {"run_id": school.runs["ensemble"].pk}}
    running = partial(ensemble.update, status=Status.RUNNING)
    yield from page_and_api(
        "/lab/runs/<run_id>/cancel/", f"POST {RUNS}<run_id>/cancel/", before=running, **details
    )
    stopped = partial(ensemble.update, status=Status.CANCELLED)
    yield Call("POST", "/lab/runs/<run_id>/resume/", before=stopped, **details)
    for slug in PRESETS:
        for method in ("GET", "POST"):
            yield Call(method, "/lab/presets/<slug>/", label=slug, role="teacher", at={"slug": slug})
