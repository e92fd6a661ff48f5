from django.urls import path

from lessons.course import views

app_name = "course"
urlpatterns = [
    path("lesson/", views.show_step, name="lesson"),
    path("lesson/free-play/", views.free_play, name="free_play"),
    path("lesson/go/", views.go, name="go"),
    path("lesson/run/", views.run, name="run"),
    path("lesson/hand/", views.hand, name="hand"),
    path("lesson/answers/<slug:question>/", views.answer, name="answer"),
    path("lesson/<slug:slug>/", views.show_step, name="step"),
    path("lesson/<slug:slug>/<int:number>/", views.show_step, name="step"),
]
