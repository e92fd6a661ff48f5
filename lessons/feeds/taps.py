"""A tap, from a form or from the API: a move, its key and the revision that it saw."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal, translate
from lessons.rulebook.errors import RuleError
from lessons.rulebook.moves import Move
from lessons.rulebook.reading import read_move


class Tap(NamedTuple):
    move: Move
    key: UUID
    revision: int


def read_tap(data: Mapping[str, Any]) -> Tap:
    try:
        move = read_move(data)
    except RuleError as error:
        raise Refusal(translate(error), code="invalid") from error
    try:
        key = UUID(str(data.get("key")).strip())
    except ValueError as error:
        raise Refusal(_("“key” must be a UUID that is new for each action."), code="invalid") from error
    try:
        return Tap(move, key, int(str(data.get("revision"))))
    except ValueError as error:
        raise Refusal(
            _("“revision” must be the phone's revision, a whole number."), code="invalid"
        ) from error
