from typing import Any

import orjson
from django.db import models


class RecordField(models.JSONField):
    """A rulebook record. With the standard library's JSON, these took a tenth of a tap's time."""

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return None if value is None else orjson.loads(value)

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return orjson.dumps(value).decode()
