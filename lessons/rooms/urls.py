from django.urls import path

from lessons.rooms import views

app_name = "rooms"
urlpatterns = [
    path("depth/", views.choose_depth, name="depth"),
    path("leave/", views.leave, name="leave"),
]
