from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lessons.accounts.authentication import current_teacher
from lessons.base.api import read_body, responses
from lessons.course.path import STEPS
from lessons.dashboard.access import RoomEndpoint, find_own_room
from lessons.dashboard.purging import delete_room
from lessons.dashboard.setup.services import change_room, open_room
from lessons.rooms.models import Room


class RoomSerializer(serializers.ModelSerializer):
    steps = serializers.ListField(
        child=serializers.ChoiceField(list(STEPS)), max_length=100, required=False, help_text="empty: all"
    )
    archived = serializers.SerializerMethodField()

    class Meta:
        model = Room
        fields = ["id", "name", "code", "steps", "depth", "archived", "created_at"]
        read_only_fields = ["code", "created_at"]

    def get_archived(self, room: Room) -> bool:
        return room.archived_at is not None


class ReuseSerializer(serializers.Serializer):
    like = serializers.UUIDField(required=False, help_text="a room of yours whose set-up is reused")


class NewRoomSerializer(ReuseSerializer, RoomSerializer):
    class Meta(RoomSerializer.Meta):
        fields = ["name", "steps", "depth", "like"]


class RoomChangeSerializer(RoomSerializer):
    archived = serializers.BooleanField()  # type: ignore[assignment]

    class Meta(RoomSerializer.Meta):
        fields = ["name", "steps", "depth", "archived"]


def read_wishes(request: Request, shape: type[ReuseSerializer]) -> dict[str, Any]:
    wishes = read_body(request, shape)
    if "like" in wishes:
        wishes["like"] = find_own_room(current_teacher(request), wishes["like"])
    return wishes


class RoomsView(APIView):
    @extend_schema(operation_id="rooms_list", responses=RoomSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your rooms, newest first."""
        return Response(RoomSerializer(Room.objects.taught_by(current_teacher(request)), many=True).data)

    @extend_schema(request=NewRoomSerializer, responses=responses(201, RoomSerializer))
    def post(self, request: Request) -> Response:
        """Open a room."""
        room = open_room(teacher=current_teacher(request), **read_wishes(request, NewRoomSerializer))
        return Response(RoomSerializer(room).data, status=201)


class RoomView(RoomEndpoint):
    @extend_schema(responses=responses(200, RoomSerializer))
    def get(self, request: Request, room_id: UUID) -> Response:
        """A room and its set-up."""
        return Response(RoomSerializer(self.room).data)

    @extend_schema(request=RoomChangeSerializer, responses=responses(200, RoomSerializer))
    def patch(self, request: Request, room_id: UUID) -> Response:
        """Rename, set up, archive or reopen a room."""
        room = change_room(room=self.room, **read_body(request, RoomChangeSerializer, partial=True))
        return Response(RoomSerializer(room).data)

    @extend_schema(
        parameters=[OpenApiParameter("confirm", required=True, description="the room's name")],
        responses=responses(204, None),
    )
    def delete(self, request: Request, room_id: UUID) -> Response:
        """Delete a room and all that belongs to it, for good."""
        delete_room(room=self.room, confirmation=request.query_params.get("confirm", ""))
        return Response(status=204)
