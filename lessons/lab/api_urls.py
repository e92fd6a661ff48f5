from django.urls import path

from lessons.lab import api

urlpatterns = [
    path("runs/", api.RunsView.as_view()),
    path("runs/estimate/", api.EstimateView.as_view()),
    path("runs/<uuid:run_id>/", api.RunView.as_view()),
    path("runs/<uuid:run_id>/cancel/", api.CancelView.as_view()),
    path("runs/<uuid:run_id>/<slug:table>.csv", api.TableView.as_view(), name="run_table"),
]
