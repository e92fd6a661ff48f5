from typing import Any

from drf_spectacular.openapi import AutoSchema as SpectacularSchema

from lessons.rooms.authentication import IsSeat, IsSeatOrTeacher

SEAT: dict[str, list[str]] = {"seatToken": []}
TEACHER: dict[str, list[str]] = {"teacherToken": []}


class AutoSchema(SpectacularSchema):
    def get_auth(self) -> list[Any]:
        """Only the kinds of token that an endpoint lets in, not all that the site can read."""
        offered, permissions = super().get_auth(), self.view.permission_classes
        if {} in offered or IsSeatOrTeacher in permissions:
            return offered
        return [scheme for scheme in offered if scheme == (SEAT if IsSeat in permissions else TEACHER)]
