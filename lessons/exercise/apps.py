from django.apps import AppConfig

from lessons.exercise.figures import SETUP
from lessons.feeds.setups import register


class ExerciseConfig(AppConfig):
    name = "lessons.exercise"

    def ready(self) -> None:
        register(SETUP)
