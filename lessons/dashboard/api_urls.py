from django.urls import path

from lessons.dashboard import api, join_api

urlpatterns = [
    path("join/", join_api.JoinView.as_view()),
    path("rooms/", api.RoomsView.as_view()),
    path("rooms/<uuid:pk>/", api.RoomView.as_view()),
]
