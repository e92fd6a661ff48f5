"""What the path keeps about each student. Steps, questions and options are named by their slugs."""

from django.db import models
from django.utils import timezone

from lessons.rooms.models import Seat


class Place(models.Model):
    """A seat without one is at the start."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="place")
    step = models.SlugField(db_index=False)
    part = models.PositiveSmallIntegerField(default=0)
    arrived_at = models.DateTimeField(default=timezone.now)  # at the step

    def __str__(self) -> str:
        return f"{self.step} {self.part}"


class Completion(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="completions", db_index=False)
    step = models.SlugField(db_index=False)
    started_at = models.DateTimeField()
    done_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "step"], name="one_completion_per_step")]

    def __str__(self) -> str:
        return self.step


class Answer(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="answers", db_index=False)
    question = models.SlugField(db_index=False)
    first = models.SlugField(db_index=False)
    first_at = models.DateTimeField(default=timezone.now)
    latest = models.SlugField(db_index=False)
    latest_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "question"], name="one_answer_per_question")]

    def __str__(self) -> str:
        return f"{self.question}: {self.latest}"
