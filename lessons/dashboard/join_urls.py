from django.urls import path

from lessons.dashboard import join_views

urlpatterns = [
    path("", join_views.home, name="home"),
    path("join/", join_views.join, name="join"),
]
