"""One-time links, which stand in for a mail server."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from lessons.accounts.models import User


def private_url(path: str, request: HttpRequest | None = None) -> str:
    """An address at which signing in is allowed, which the class's plain HTTP one is not."""
    if settings.PUBLIC_URL.startswith("https://"):
        return settings.PUBLIC_URL + path
    if request:
        return request.build_absolute_uri(path)
    return f"http://localhost:{urlsplit(settings.PUBLIC_URL).port or 8000}{path}"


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
