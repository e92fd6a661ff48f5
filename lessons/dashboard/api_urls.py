from django.urls import include, path

from lessons.dashboard import api, join_api

urlpatterns = [
    path("join/", join_api.JoinView.as_view()),
    path("seat/", join_api.OwnSeatView.as_view()),
    path("seat/neighbour/", join_api.NeighbourView.as_view()),
    path("seat/guest/", join_api.GuestView.as_view()),
    path("rooms/<uuid:room_id>/", include("lessons.dashboard.seats.api_urls")),
    path("rooms/", api.RoomsView.as_view()),
    path("rooms/<uuid:pk>/", api.RoomView.as_view()),
]
