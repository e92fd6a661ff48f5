from django.db import models


class Pulse(models.Model):
    """One row: when a task last came all the way from the schedule, through the broker, to a worker."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
