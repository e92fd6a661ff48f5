"""The database triggers behind `AppendOnly`, for SQLite and PostgreSQL."""

from typing import Any

from django.apps import apps
from django.db import connections, transaction

PERMITS = "base_purgepermit"
UNLESS_PERMITTED = f"NOT EXISTS (SELECT 1 FROM {PERMITS})"

POSTGRESQL_FUNCTION = f"""
CREATE OR REPLACE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' OR {UNLESS_PERMITTED} THEN
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME USING ERRCODE = 'integrity_constraint_violation';
    END IF;
    RETURN OLD;
END $$"""


def _triggers(vendor: str, table: str) -> dict[str, str]:
    if vendor == "sqlite":
        refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        return {
            f"{table}_no_update": f"BEFORE UPDATE ON {table} {refuse}",
            f"{table}_no_delete": f"BEFORE DELETE ON {table} WHEN {UNLESS_PERMITTED} {refuse}",
        }
    refuse = "EXECUTE FUNCTION refuse_rewrite()"
    return {
        f"{table}_no_rewrite": f"BEFORE UPDATE OR DELETE ON {table} FOR EACH ROW {refuse}",
        f"{table}_no_truncate": f"BEFORE TRUNCATE ON {table} {refuse}",
    }


def _set_triggers(using: str, *, present: bool) -> None:
    connection = connections[using]
    existing = connection.introspection.table_names()
    if PERMITS not in existing:
        return
    guarded = [model._meta.db_table for model in apps.get_models() if hasattr(model, "append_only")]
    with transaction.atomic(using), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(POSTGRESQL_FUNCTION)
        for table in sorted(set(guarded) & set(existing)):
            where = f" ON {table}" if connection.vendor == "postgresql" else ""
            for name, definition in _triggers(connection.vendor, table).items():
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}{where}")
                if present:
                    cursor.execute(f"CREATE TRIGGER {name} {definition}")


def install_triggers(using: str = "default", **signal: Any) -> None:
    _set_triggers(using, present=True)


def drop_triggers(using: str = "default") -> None:
    _set_triggers(using, present=False)
