"""Tells an outage, which passes and is worth a retry, from a fault in the code."""

import errno
import sqlite3
import sys

import psycopg
from django.db import Error as AnyDatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.base.views import sent_by_script

RETRY_SECONDS = "3"
# SQLite reports a full disk as an I/O error when it cannot grow the index of its log.
SQLITE_NO_SPACE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
SQLITE_AWAY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
# SQLSTATE classes: connection, deadlock, resources, shutdown, I/O. A lost connection has no state at all.
POSTGRESQL_AWAY = ("", "08", "40", "53", "57", "58")


def find_outage(error: BaseException | None) -> Refusal | None:
    cause = error.__cause__ if isinstance(error, AnyDatabaseError) else error
    if isinstance(cause, sqlite3.Error):
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        full, away = code in SQLITE_NO_SPACE, code in SQLITE_AWAY
    elif isinstance(cause, psycopg.OperationalError):
        full, away = isinstance(cause, psycopg.errors.DiskFull), (cause.sqlstate or "")[:2] in POSTGRESQL_AWAY
    else:
        full, away = isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT), False
    if full:
        message = _("The server's disk is full or failing, so nothing new is saved. Earlier work is safe.")
        return Refusal(message, status=503, code="disk_full")
    if away:
        message = _("The database is not answering right now. Earlier work is safe.")
        return Refusal(message, status=503, code="database_down")
    return None


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500. It runs no query, and so uses no context processor."""
    message = _("The fault is on our side. Your earlier work is safe; please try again.")
    outage = find_outage(sys.exception())
    problem = outage or Refusal(message, status=500, code="server_error")
    headers = {"Retry-After": RETRY_SECONDS} if outage else {}
    if request.path.startswith("/api/") or sent_by_script(request):
        body = {"detail": problem.message, "code": problem.code}
        return JsonResponse(body, status=problem.status, headers=headers)
    if outage and request.method == "GET":
        headers["Refresh"] = RETRY_SECONDS
    page = render_to_string("500.html", {"problem": problem, "retries": "Refresh" in headers})
    return HttpResponse(page, status=problem.status, headers=headers)
