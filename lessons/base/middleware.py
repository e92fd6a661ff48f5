import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from lessons.base.refusals import Refusal
from lessons.base.views import page_before, show_refusal

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

GetResponse = Callable[[HttpRequest], HttpResponse]


class CompressPagesMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # What answers a POST is a few kilobytes, not worth compressing on the path of every tap.
        return response if request.method == "POST" else super().process_response(request, response)


class PageMiddleware:
    """Sets the headers of every page, and shows the refusals that its services raise."""

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Taken before any query: a page is stale if a notice is younger than this.
        request.META["feedloop.started_at"] = time.time()
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # On a shared computer, the Back button must not show the last person's work.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return show_refusal(
                request, error, back=page_before(request) if request.method == "POST" else "/"
            )
        return None
