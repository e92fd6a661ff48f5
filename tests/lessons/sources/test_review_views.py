import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.accounts.services import issue_token
from lessons.sources import services
from lessons.sources.diffs import compare_words
from lessons.sources.models import Review
from lessons.sources.shipped import SHIPPED
from lessons.sources.upgrades import install_shipped
from tests.clients import api_client, teacher_browser
from tests.lessons.sources.entries import edit, judge, publish, standing

QUEUE = "/admin/sources/entry/"
PAGES = [QUEUE + page for page in ("", "add/", "gate/change/", "gate/edit/", "gate/publish/")]
NEW_SOURCE = {"title": "T", "label": "L", "claim": "C", "limits": "L", "confirmed": "Not at all."}


def on_screen():
    return {"seen": standing().entry.changes, "number": standing().current.number}


def listed(desk, query=""):
    return [one.entry.slug for one in desk.get(QUEUE + query).context["standings"]]


@pytest.mark.parametrize("path", PAGES)
def test_the_pages_are_for_reviewers_only(client, teacher, outsider, path):
    outsider.is_staff = True
    outsider.save()
    for browser, status in [(client, 302), (teacher_browser(teacher), 302), (teacher_browser(outsider), 403)]:
        assert [browser.get(path).status_code, browser.post(path, on_screen()).status_code] == [status] * 2


def test_a_reviewer_sees_neither_rooms_nor_accounts(desk, reviewer, room):
    for path in ["/teach/", f"/teach/rooms/{room.pk}/", "/admin/accounts/user/", "/admin/auth/group/"]:
        response = desk.get(path, follow=True)
        assert response.status_code == 403 or response.request["PATH_INFO"] == "/admin/", path
    assert api_client(issue_token(user=reviewer)).get("/api/v1/rooms/").status_code == 403
    assert [app["app_label"] for app in desk.get("/admin/").context["app_list"]] == ["sources"]


def test_the_queue_puts_the_urgent_first_and_drops_the_reviewed(desk, teacher, editor):
    edit(editor)
    judge(editor, slug="mmr")
    services.flag(teacher=teacher, slug="prior", note="Hm.")
    assert listed(desk) == [
        "prior",
        "gate",
        *(slug for slug in SHIPPED if slug not in ("prior", "gate", "mmr")),
    ]
    assert listed(desk, "?show=draft") == ["gate"]
    assert listed(desk, "?show=all") == list(SHIPPED)
    assert listed(desk, "?q=CARBONELL") == ["mmr"]
    assert listed(desk, "?q=%00&show=%00") == []
    assert desk.get(QUEUE + "prior/change/").context["next"].entry.slug == "gate"


def test_a_verdict_on_text_that_changed_meanwhile_is_refused_and_the_note_kept(desk, editor):
    answer = {**on_screen(), "verdict": "approve", "note": "My long note."}
    edit(editor)
    page = desk.post(QUEUE + "gate/change/", answer).text
    assert "changed while you had it open" in page
    assert "My long note." in page
    assert not Review.objects.exists()


def test_an_edit_that_crossed_another_shows_it_and_keeps_the_typing(desk, editor):
    typed = {**SHIPPED["gate"], **on_screen(), "limits": "My wording."}
    edit(editor, label="The gate again")
    page = desk.post(QUEUE + "gate/edit/", typed).text
    assert "The gate<ins> again</ins>" in page
    assert "My wording." in page
    desk.post(QUEUE + "gate/edit/", typed | on_screen())
    assert (standing().draft.number, standing().draft.limits) == (3, "My wording.")


def test_a_stale_page_cannot_set_a_new_draft_aside(desk, editor):
    state = on_screen()
    edit(editor)
    assert desk.post(QUEUE + "gate/publish/", state).status_code == 409
    assert standing().draft.number == 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"note": ""}, "This field is required."),
        ({"note": "a\0"}, "Null characters"),
        ({"verdict": "maybe"}, "Choose one of these three."),
        ({"declared": "on", "name": "A"}, "An independent review needs this."),
        ({"number": 10**30}, "no such revision"),
        ({"seen": "NaN"}, "malformed"),
    ],
)
def test_a_faulty_review_is_explained(desk, fault, message):
    answer = {**on_screen(), "verdict": "approve", "note": "Read.", **fault}
    assert message in desk.post(QUEUE + "gate/change/", answer).text
    assert not Review.objects.exists()


def test_a_new_entry_is_public_only_once_it_is_published(desk, client):
    assert "already an entry" in desk.post(QUEUE + "add/", NEW_SOURCE | {"slug": "MMR"}).text
    assert "Publish the draft" in desk.post(QUEUE + "add/", NEW_SOURCE | {"slug": "new"}, follow=True).text
    assert 'id="new"' not in client.get("/sources/").text
    desk.post(QUEUE + "new/publish/", {"seen": 1, "number": 1})
    assert 'id="new"' in client.get("/sources/").text


def test_held_back_text_is_shown_as_a_difference(desk, editor):
    edit(editor, label="Our gate")
    publish(editor)
    install_shipped({"gate": SHIPPED["gate"] | {"label": "New gate"}})
    assert "<del>Our</del><ins>New</ins> gate" in desk.get(QUEUE + "gate/change/").text
    assert "<del>The</del><ins>New</ins> gate" in desk.get(QUEUE + "gate/change/?from=1&to=3").text


@given(st.text("ab .\n"), st.text("ab .\n"))
def test_a_difference_holds_both_texts_whole(before, after):
    pieces = compare_words(before, after)
    assert "".join(piece.kept + piece.removed for piece in pieces) == before
    assert "".join(piece.kept + piece.added for piece in pieces) == after


@pytest.mark.parametrize("typed", ["10.1/a<b", "doi: 10.1/a<b", "HTTPS://doi.org/10.1/a%3Cb"])
def test_a_doi_is_read_as_it_was_pasted(desk, typed):
    desk.post(QUEUE + "add/", NEW_SOURCE | {"slug": "new", "doi": typed})
    assert standing("new").current.doi == "10.1/a<b"


def test_a_refused_edit_names_its_fields_at_the_top(desk):
    page = desk.post(QUEUE + "add/", NEW_SOURCE | {"slug": "new", "doi": "none"}).text
    assert 'Nothing was saved. Please look again at: <a href="#id_doi">DOI</a>' in page
