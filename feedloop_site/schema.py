"""The OpenAPI description of the API."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular import renderers
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema as SpectacularSchema
from rest_framework.request import Request
from rest_framework.views import APIView

from lessons.rooms.authentication import IsSeat, IsSeatOrTeacher

SEAT: dict[str, list[str]] = {"seatToken": []}
TEACHER: dict[str, list[str]] = {"teacherToken": []}
RENDERERS = {
    renderer.media_type: renderer
    for renderer in (
        renderers.OpenApiYamlRenderer,
        renderers.OpenApiYamlRenderer2,
        renderers.OpenApiJsonRenderer,
        renderers.OpenApiJsonRenderer2,
    )
}


class AutoSchema(SpectacularSchema):
    def get_auth(self) -> list[Any]:
        """Only the kinds of token that an endpoint lets in, not all that the site can read."""
        offered, permissions = super().get_auth(), self.view.permission_classes
        if {} in offered or IsSeatOrTeacher in permissions:
            return offered
        return [scheme for scheme in offered if scheme == (SEAT if IsSeat in permissions else TEACHER)]


class SchemaView(APIView):
    """Anybody may ask, so each format is made once in a process and not for each request."""

    schema = None
    authentication_classes = []
    permission_classes = []
    renderer_classes = list(RENDERERS.values())

    def get(self, request: Request) -> HttpResponse:
        media_type = request.accepted_renderer.media_type
        return HttpResponse(_render(media_type), f"{media_type}; charset=utf-8")


@cache
def _render(media_type: str) -> bytes:
    return RENDERERS[media_type]().render(SchemaGenerator().get_schema(public=True), media_type, {})
