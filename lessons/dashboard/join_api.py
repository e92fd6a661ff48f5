from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lessons.base.api import ErrorSerializer
from lessons.base.throttle import client_address
from lessons.dashboard.joining import join_room
from lessons.rooms.seating import find_room


class JoinSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=40)
    key = serializers.CharField(max_length=200, required=False, help_text="random; the same for a retry")


class JoinedSerializer(serializers.Serializer):
    token = serializers.CharField()
    session = serializers.UUIDField()
    name = serializers.CharField()


class JoinView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(
        request=JoinSerializer,
        responses={201: JoinedSerializer, **dict.fromkeys([403, 404, 409, 429], ErrorSerializer)},
    )
    def post(self, request: Request) -> Response:
        """Take a seat in a room. Partners get the same free-play session."""
        form = JoinSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        room = find_room(code=form.validated_data["code"], address=client_address(request))
        (seat, token), session = join_room(room=room, key=form.validated_data.get("key"))
        return Response({"token": token, "session": session.pk, "name": seat.name}, status=201)
