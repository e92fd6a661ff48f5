from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lessons.base.api import read_body, responses
from lessons.base.parsers import BoundedJSONParser
from lessons.dashboard.access import RoomEndpoint
from lessons.dashboard.seats.api import SeatSerializer, list_seats
from lessons.dashboard.seats.requests import ClassListSerializer, LabelsSerializer
from lessons.rooms import reservations
from lessons.rooms.class_lists.names import read_class_list
from lessons.rooms.models import Reservation


class ReservationSerializer(serializers.ModelSerializer):
    class Meta:
        model = Reservation
        fields = ["id", "label", "code"]


class ListPreviewSerializer(LabelsSerializer):
    new = serializers.ListField(child=serializers.CharField())
    already_here = serializers.ListField(child=serializers.CharField())
    left_out = serializers.ListField(
        child=serializers.IntegerField(), help_text="numbers of rows with no name"
    )


class PreviewView(RoomEndpoint):
    parser_classes = [BoundedJSONParser, MultiPartParser]

    @extend_schema(request=ClassListSerializer, responses=responses(200, ListPreviewSerializer, 409, 413))
    def post(self, request: Request, room_id: UUID) -> Response:
        """Read a class list and store nothing. Post its `labels` to reservations/ to import them."""
        room = self.room
        labels, left_out = read_class_list(**read_body(request, ClassListSerializer))
        plan = reservations.plan_import(room=room, labels=labels)
        return Response({"labels": labels, **plan._asdict(), "left_out": [row.line for row in left_out]})


class ReservationsView(RoomEndpoint):
    @extend_schema(responses=responses(200, ReservationSerializer(many=True)))
    def get(self, request: Request, room_id: UUID) -> Response:
        """The students on the list who have not come yet."""
        return Response(ReservationSerializer(self.room.reservations.all(), many=True).data)

    @extend_schema(request=LabelsSerializer, responses=responses(201, ReservationSerializer(many=True), 409))
    def post(self, request: Request, room_id: UUID) -> Response:
        """Reserve a place for each label that the room does not have yet, or for none."""
        added = reservations.import_labels(room=self.room, **read_body(request, LabelsSerializer))
        return Response(ReservationSerializer(added, many=True).data, status=201)


class ReservationView(RoomEndpoint):
    @extend_schema(responses=responses(204, None))
    def delete(self, request: Request, room_id: UUID, reservation_id: int) -> Response:
        reservations.cancel_reservation(
            reservation=get_object_or_404(self.room.reservations, pk=reservation_id)
        )
        return Response(status=204)


class SeatReservationsView(RoomEndpoint):
    @extend_schema(request=None, responses=responses(200, SeatSerializer(many=True)))
    def post(self, request: Request, room_id: UUID) -> Response:
        """Seat everybody on the list now, so that pairs can be made before the class."""
        room = self.room
        reservations.seat_reservations(room=room)
        return list_seats(room)
