from django.urls import path

from lessons.sources import api

urlpatterns = [
    path("sources/", api.EntriesView.as_view()),
    path("sources/<slug:slug>/", api.EntryView.as_view()),
]
