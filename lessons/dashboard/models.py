from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from lessons.rooms.models import Room


class Slide(models.TextChoices):
    CODE = "code", _("Code")
    ANSWERS = "answers", _("Answers")
    PATHS = "paths", _("Paths")
    EXPOSURE = "exposure", _("Exposure")
    WORLDS = "worlds", _("Worlds")
    SENTENCE = "sentence", _("Sentence")


class Desk(models.Model):
    """What a room's teachers have set and no student's page reads. A room without one has the defaults."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="desk")
    is_demo = models.BooleanField(default=False)
    paced_at = models.DateTimeField(null=True)  # the latest change of pacing or pause
    slide = models.CharField(max_length=10, choices=Slide, default=Slide.CODE)
    subject = models.SlugField(blank=True, db_index=False)  # the slide's question or step
    revealed = models.BooleanField(default=False)
    # A copy, so that its author cannot rewrite it in front of the class.
    sentence = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"desk of {self.room_id}"


def desk_of(room: Room) -> Desk:
    return getattr(room, "desk", None) or Desk(room_id=room.pk)


def set_desk(room: Room, **fields: Any) -> None:
    room.desk, _is_new = Desk.objects.update_or_create(room_id=room.pk, defaults=fields)
