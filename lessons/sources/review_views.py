"""The admin's pages for reviewers. A refused form comes back with all that was typed in it."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lessons.accounts.models import User
from lessons.base.refusals import Refusal
from lessons.sources import services
from lessons.sources.diffs import compare
from lessons.sources.forms import EntryStateForm, ReviewForm, RevisionForm
from lessons.sources.loading import load_standings
from lessons.sources.models import Entry, Kind, Review
from lessons.sources.queue import read_queue
from lessons.sources.reviewers import PERMISSION
from lessons.sources.standing import Standing

View = Callable[..., HttpResponse]


def reviewer_page(view: View) -> View:
    """Sends visitors to sign in, refuses other staff, and hands the view the reviewer."""

    @permission_required(PERMISSION, raise_exception=True)
    def guarded(request: HttpRequest, **kwargs: str) -> HttpResponse:
        return view(request, request.user, **kwargs)

    return admin.site.admin_view(guarded)


@reviewer_page
def queue(request: HttpRequest, user: User) -> HttpResponse:
    whole, show, search = read_queue(), request.GET.get("show", ""), request.GET.get("q", "").strip()
    context = {"queue": whole, "standings": whole.select(show, search), "show": show, "search": search}
    return _render(request, "queue", _("Review queue"), context)


@reviewer_page
def entry(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    signature = Review.objects.filter(user=user).exclude(name="").values("name", "expertise").last()
    form = ReviewForm(request.POST or None, initial=signature and dict(signature))
    if form.is_valid():
        try:
            review = services.review(user=user, slug=slug, **_read_state(request), **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            kind = _("Independent review saved.") if review.independent else _("Review saved.")
            return _back_to_entry(request, slug, kind)
    standing = _find(slug)
    old = standing.find_revision(request.GET.get("from")) or standing.earlier
    new = standing.find_revision(request.GET.get("to")) or standing.current
    context = {
        "standing": standing,
        "form": form,
        "own_edit": standing.edited_by(user, up_to=standing.current),
        "comparison": old and compare(old, new),
        "upgrade": standing.upgrade and compare(standing.current, standing.upgrade),
        "next": read_queue().next_after(slug),
    }
    return _render(request, "entry", standing.title, context)


@reviewer_page
def edit(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    standing = _find(slug)
    start = standing.find_revision(request.GET.get("from")) or standing.current
    form = RevisionForm(standing.entry, request.POST or None, initial=start.content)
    context: dict[str, Any] = {"standing": standing, "form": form}
    if request.POST:
        state = _read_state(request)
        if (read := standing.find_revision(state["number"])) and read != standing.current:
            context["comparison"] = compare(read, standing.current)
    if form.is_valid():
        try:
            note = form.cleaned_data["note"]
            services.revise(user=user, slug=slug, content=form.content, note=note, seen=state["seen"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            return _back_to_entry(
                request, slug, _("Draft saved. The public page changes when it is published.")
            )
    return _render(request, "edit", _("Edit “%s”") % standing.shown.text["label"], context)


@reviewer_page
def add(request: HttpRequest, user: User) -> HttpResponse:
    if (kind := request.GET.get("kind", Kind.SOURCE)) not in Kind.values:
        raise Http404
    form = RevisionForm(Entry(kind=kind), request.POST or None)
    if form.is_valid():
        slug = form.cleaned_data["slug"].lower()
        try:
            services.add_entry(user=user, slug=slug, kind=kind, content=form.content)
        except Refusal as refusal:
            form.add_error("slug", refusal.message)
        else:
            return _back_to_entry(request, slug, _("Draft saved. It is not public until it is published."))
    return _render(request, "edit", _("New entry"), {"form": form, "kind": Kind(kind)})


@reviewer_page
def publish(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    state = _read_state(request)
    services.publish(user=user, slug=slug, **state)
    return _back_to_entry(request, slug, _("Revision %(number)s is in force.") % state)


def _find(slug: str) -> Standing:
    for standing in load_standings(slug=slug):
        return standing
    raise Http404


def _read_state(request: HttpRequest) -> dict[str, int]:
    form = EntryStateForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return form.cleaned_data


def _back_to_entry(request: HttpRequest, slug: str, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("admin:sources_entry_change", slug)


def _render(request: HttpRequest, page: str, title: str, context: dict[str, Any]) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, "kinds": list(Kind), **context}
    return render(request, f"sources/admin/{page}.html", context)
