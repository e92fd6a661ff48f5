"""Where students go to join, as text and as a QR code."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString


def public_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def join_url(request: HttpRequest, **query: str) -> str:
    """The join page as the class reaches it; `code=` fills in its form."""
    return public_url(request, reverse("join")) + (f"?{urlencode(query)}" if query else "")


def qr_code(url: str, label: str) -> SafeString:
    """An inline SVG, to be sized through its class `qr`."""
    # Any mask is valid, and trying all eight for the best takes most of the time.
    drawing = segno.make_qr(url, mask=2).svg_inline(
        omitsize=True, light="#fff", svgclass=None, lineclass=None
    )
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, SafeString(drawing))
