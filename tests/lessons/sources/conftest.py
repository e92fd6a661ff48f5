import pytest

from lessons.sources.reviewers import add_reviewer
from tests.clients import teacher_browser


@pytest.fixture
def editor(db):
    return add_reviewer(name="editor")


@pytest.fixture
def reviewer(db):
    return add_reviewer(name="reader")


@pytest.fixture
def desk(reviewer):
    """The reviewer's browser."""
    return teacher_browser(reviewer)
