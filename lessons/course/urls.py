from django.urls import path

from lessons.course import views

app_name = "course"
urlpatterns = [
    path("lesson/", views.free_play, name="lesson"),
    path("lesson/free-play/", views.free_play),
]
