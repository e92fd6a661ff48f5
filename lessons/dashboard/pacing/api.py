from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lessons.base.api import read_body, responses
from lessons.dashboard.access import RoomEndpoint
from lessons.dashboard.pacing.services import MODES, pace_class, pause_class, read_pacing


class PacingSerializer(serializers.Serializer):
    mode = serializers.ChoiceField(MODES, help_text="self ignores first and last; one ignores last")
    first = serializers.SlugField(allow_null=True, help_text="a step of the room")
    last = serializers.SlugField(allow_null=True, help_text="a step of the room")
    paused = serializers.BooleanField()


class PacingView(RoomEndpoint):
    @extend_schema(responses=responses(200, PacingSerializer))
    def get(self, request: Request, room_id: UUID) -> Response:
        """Which steps are open, and whether the class is paused."""
        return Response(read_pacing(self.room)._asdict())

    @extend_schema(
        request=PacingSerializer,
        responses=responses(200, PacingSerializer),
    )
    @transaction.atomic
    def patch(self, request: Request, room_id: UUID) -> Response:
        """Set the pace, pause or resume. What is left out stays as it is."""
        room, wishes = self.room, read_body(request, PacingSerializer, partial=True)
        if "paused" in wishes:
            room = pause_class(room=room, paused=wishes.pop("paused"))
        if wishes:
            pacing = read_pacing(room)._replace(**wishes)
            room = pace_class(room=room, mode=pacing.mode, first=pacing.first, last=pacing.last)
        return Response(read_pacing(room)._asdict())
