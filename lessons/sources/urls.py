from django.urls import path

from lessons.sources import views

app_name = "sources"
urlpatterns = [
    path("", views.index, name="index"),
    path("feedloop.bib", views.bibtex, name="bibtex"),
    path("open-bandit.json", views.aggregate, name="aggregate"),
    path("<slug:slug>/flag/", views.flag, name="flag"),
    path("<slug:slug>/<int:number>/", views.revision, name="revision"),
]
