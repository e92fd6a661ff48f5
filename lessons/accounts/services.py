import secrets

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from lessons.accounts.models import ApiToken, User
from lessons.base.refusals import Refusal
from lessons.base.tokens import digest

TOKEN_PREFIX = "flt_"


def add_teacher(*, name: str, password: str | None = None, admin: bool = False) -> User:
    """Without a password, nobody can sign in to the account until one is set through a link."""
    user = User(username=User.normalize_username(name.strip()), is_staff=admin, is_superuser=admin)
    user.set_password(password)
    try:
        user.clean_fields()
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    except IntegrityError as error:
        raise Refusal(_("An account named “%s” already exists.") % user.username, status=409) from error
    return user


def issue_token(*, user: User, label: str = "") -> str:
    """The token is returned once; only its hash is kept."""
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, digest=digest(token), label=label)
    return token
