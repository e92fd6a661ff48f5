"""Every route of the URL configuration, with every method, as every role."""

import pytest

from tests import roles
from tests.world import LISTED, VIEWS, World


@pytest.fixture
def world(teacher, outsider, room):
    return World(teacher, outsider, room)


def test_every_route_has_an_expectation():
    assert {route for route in VIEWS if not route.startswith("/admin/")} == set(LISTED)


def test_every_role_gets_where_it_may_and_nowhere_else(world):
    wrong = [
        f"{role} {'is kept out of' if role in allowed else 'gets into'} {route}"
        for route, allowed in LISTED.items()
        for role in sorted(roles.EVERYBODY)
        if world.gets_in(role, route) != {role in allowed}
    ]
    assert wrong == [], "\n".join(wrong)


def test_only_staff_get_into_the_admin(world):
    guarded = [route for route in VIEWS if route.startswith("/admin/") and route not in roles.ADMIN_DOORS]
    others = sorted(roles.EVERYBODY - roles.STAFF)
    assert [
        (role, route) for route in guarded for role in others if world.gets_in(role, route) != {False}
    ] == []
    assert [world.gets_in(role, "/admin/") for role in roles.STAFF] == [{True}, {True}]
