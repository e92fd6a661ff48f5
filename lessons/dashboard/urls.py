from django.urls import include, path

from lessons.dashboard import views

app_name = "dashboard"
urlpatterns = [
    path("", views.rooms, name="rooms"),
    path("rooms/<uuid:room_id>/", views.room, name="room"),
    path("rooms/<uuid:room_id>/seats/", include("lessons.dashboard.seats.urls")),
]
