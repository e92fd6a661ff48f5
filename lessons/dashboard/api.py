from django.db.models import QuerySet
from rest_framework import generics, serializers

from lessons.accounts.authentication import current_teacher
from lessons.rooms.models import Room
from lessons.rooms.services import create_room


class RoomSerializer(serializers.ModelSerializer):
    class Meta:
        model = Room
        fields = ["id", "name", "code"]
        read_only_fields = ["code"]


class OwnRooms(generics.GenericAPIView):
    serializer_class = RoomSerializer

    def get_queryset(self) -> QuerySet[Room]:
        return Room.objects.taught_by(current_teacher(self.request))


class RoomsView(OwnRooms, generics.ListCreateAPIView):
    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = create_room(teacher=current_teacher(self.request), **serializer.validated_data)


class RoomView(OwnRooms, generics.RetrieveAPIView):
    pass
