from typing import Any

import orjson
from django.db import models


class RecordField(models.JSONField):
    """A rulebook record. Each tap reads two and writes up to four, so the faster JSON library pays."""

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return None if value is None else orjson.loads(value)

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return orjson.dumps(value).decode()
