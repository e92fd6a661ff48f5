"""What the endpoints for a seat's token share."""

from rest_framework import serializers
from rest_framework.views import APIView

from lessons.rooms.authentication import IsSeat, token_seat
from lessons.rooms.models import Depth, Seat


class DepthQuerySerializer(serializers.Serializer):
    depth = serializers.ChoiceField(Depth.values, required=False, help_text="by default, the room's")


class StudentEndpoint(APIView):
    permission_classes = [IsSeat]

    @property
    def seat(self) -> Seat:
        return token_seat(self.request)

    @property
    def depth(self) -> str:
        query = DepthQuerySerializer(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return query.validated_data.get("depth") or self.seat.depth
