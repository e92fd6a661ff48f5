"""The ways into an account, one's own account, and everybody's. Passwords are hashed as in production."""

from collections.abc import Iterator
from functools import partial

from benchmarks.interfaces.measuring import Call, page_and_api, reads
from benchmarks.interfaces.school import School
from lessons.accounts.models import User
from tests.servers import PASSWORD

API = "/api/v1/"
NEW_PASSWORD = "another long password"


def list_calls(school: School) -> Iterator[Call]:
    yield from _ways_in(school)
    yield from reads("/accounts/", status=302)
    yield Call("POST", "/accounts/sign-out/", role="teacher")

    me, change = "/accounts/me/", {"current": PASSWORD, "new": NEW_PASSWORD, "again": NEW_PASSWORD}
    yield from page_and_api(me, f"POST {API}account/password/", change, label="password")
    yield Call("POST", me, {"label": "A script"}, label="token", status=200)
    yield Call("POST", f"{API}account/tokens/", {"label": "A script"})
    yield from page_and_api(f"{me}tokens/<token_id>/revoke/", f"DELETE {API}account/tokens/<token_id>/")

    people = "/accounts/people/"
    yield Call("POST", people, {"role": "teacher"}, status=200)
    yield Call("POST", f"{API}invitations/", {"role": "teacher"})
    yield from page_and_api(
        f"{people}invitations/<invitation_id>/withdraw/", f"DELETE {API}invitations/<invitation_id>/"
    )
    yield Call("POST", f"{people}<user_id>/password-link/", status=200, stores=False)
    yield Call("POST", f"{API}accounts/<user_id>/password-link/", stores=False)


def _ways_in(school: School) -> Iterator[Call]:
    visit = partial(Call, role="visitor")
    yield visit("POST", "/accounts/sign-in/", {"username": "owner", "password": PASSWORD})
    newcomer = {"username": "newcomer", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    for route, details in {
        "/accounts/sign-up/": {"settings": {"OPEN_SIGN_UP": True}},
        "/accounts/setup/<token>/": {"before": partial(User.objects.update, is_superuser=False)},
        "/accounts/invitation/<secret>/": {},
    }.items():
        yield visit("GET", route, **details)
        yield visit("POST", route, newcomer, **details)

    # The link moves its token into the session, and leads on to the form.
    link = "/accounts/password/<uidb64>/<token>/"
    yield visit("GET", link, label="the link", status=302)
    opened = {
        "at": {"token": "set-password"},
        "before": partial(school.browsers["visitor"].get, school.path(link)),
    }
    yield visit("GET", link, label="the form", **opened)
    yield visit("POST", link, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}, **opened)
