from django.urls import path

from lessons.printpack import views

app_name = "printpack"
urlpatterns = [
    path("print/", views.pack, name="pack"),
    path("teach/print/", views.teacher_sheets, name="teacher"),
]
