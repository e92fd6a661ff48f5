"""What all API endpoints share: one shape for errors."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from lessons.base.refusals import Refusal


class ErrorSerializer(serializers.Serializer):
    detail = serializers.CharField()
    code = serializers.CharField(required=False)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RequestDataTooBig):
        error = Refusal(_("The request is too large."), status=413, code="too_large")
    if isinstance(error, Refusal):
        return Response({"detail": error.message, "code": error.code}, status=error.status)
    return exception_handler(error, context)
