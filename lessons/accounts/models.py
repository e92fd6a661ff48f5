from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

# The group whose permissions the sources app keeps.
REVIEWERS = "Reviewers"


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of whatever is typed.
        return self.get(username__iexact=username)


class User(AbstractUser):
    is_teacher = models.BooleanField(_("teacher"), default=True, help_text=_("May create and follow rooms."))

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]


class Role(models.TextChoices):
    TEACHER = "teacher", _("Teacher")
    REVIEWER = "reviewer", _("Reviewer of sources")
    ADMIN = "admin", _("Admin")


class Invitation(models.Model):
    """A link that makes one account. Using it deletes it."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.TEACHER)
    note = models.CharField(_("who it is for"), max_length=80, blank=True)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    expires_at = models.DateTimeField(_("expires"))

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.note or self.get_role_display()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    label = models.CharField(_("label"), max_length=80, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    def __str__(self) -> str:
        return self.label or f"{self.user} {self.created_at:%Y-%m-%d}"
