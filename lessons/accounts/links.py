"""One-time links, which stand in for a mail server."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from lessons.accounts.models import User


def public_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def first_admin_path() -> str | None:
    """The link that makes the first admin; None once there is one."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return reverse(
        "accounts:setup", args=[salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]]
    )


def password_path(user: User) -> str:
    """The link that sets this account's password. It works once, for three days."""
    arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return reverse("accounts:set_password", args=arguments)
