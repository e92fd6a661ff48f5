"""Links that make one account each."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.models import Invitation, Role, User
from lessons.accounts.services import store_account
from lessons.base.refusals import Refusal
from lessons.base.tokens import digest

LIFETIME = timedelta(days=14)


def open_invitations() -> QuerySet[Invitation]:
    """An admin who loses that role takes their invitations with them."""
    return Invitation.objects.filter(
        expires_at__gt=timezone.now(), invited_by__is_superuser=True, invited_by__is_active=True
    )


def invite(*, admin: User, role: str = Role.TEACHER, note: str = "") -> str:
    """The link's path is returned once; only a hash of its secret is kept."""
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    secret = secrets.token_urlsafe(24)
    admin.invitations.create(
        digest=digest(secret), role=role, note=note, expires_at=timezone.now() + LIFETIME
    )
    return reverse("accounts:invitation", args=[secret])


def find_invitation(secret: str) -> Invitation:
    if invitation := open_invitations().filter(digest=digest(secret)).first():
        return invitation
    raise _spent()


def withdraw_invitation(*, invitation_id: int) -> None:
    # Of two who use one link at the same moment, only one deletes it.
    if not Invitation.objects.filter(pk=invitation_id).delete()[0]:
        raise _spent()


def accept_invitation(*, invitation: Invitation, name: str, password: str) -> User:
    password_hash = make_password(password)
    with transaction.atomic():
        withdraw_invitation(invitation_id=invitation.pk)
        return store_account(name=name, role=invitation.role, password_hash=password_hash)


def _spent() -> Refusal:
    message = _("This invitation has been used or withdrawn, or has expired. An admin can make a new one.")
    return Refusal(message, status=404, code="not_found")
