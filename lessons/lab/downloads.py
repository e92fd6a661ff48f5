"""A finished run as files."""

import json

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from simulation import engine
from simulation.models import Run
from simulation.runs import read_result


def download_table(run: Run, name: str) -> HttpResponse:
    if name not in engine.TABLES_OF_KIND[run.request.kind]:
        raise Http404
    table = engine.build_table(_final_result(run), name)
    return _attachment(run, f"{name}.csv", engine.to_csv(table), "text/csv; charset=utf-8")


def download_result(run: Run) -> HttpResponse:
    return _attachment(run, "result.json", json.dumps(_final_result(run)), "application/json")


def _final_result(run: Run) -> engine.Result:
    if not (result := run.done and read_result(run)):
        raise Refusal(_("This run has not finished yet."), status=409, code="not_finished")
    return result


def _attachment(run: Run, ending: str, content: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"feedloop-{run.pk.hex[:8]}-{ending}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
