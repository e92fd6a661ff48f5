from django.urls import path

from lessons.exercise import api

urlpatterns = [
    path("exercise/", api.ExerciseView.as_view()),
    path("exercise/tasks/<slug:slug>/", api.TaskView.as_view()),
    path("exercise/without/<int:partner_id>/", api.WithoutPartnerView.as_view()),
    path("exercise/take-part/", api.TakePartView.as_view()),
    path("exercise/sentence/", api.SentenceView.as_view()),
    path("exercise/finish/", api.FinishView.as_view()),
]
