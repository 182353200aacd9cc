"""The DuckDB file: its format, its transactions and the freshness of its results."""

from pdevdb.store.database import Database
from pdevdb.store.queries import Rows
from pdevdb.store.quoting import quote_name, quote_text
from pdevdb.store.stage import Stage, current_stages, is_current, last_settings, mark_current, refresh

__all__ = [
    "Database",
    "Rows",
    "Stage",
    "current_stages",
    "is_current",
    "last_settings",
    "mark_current",
    "quote_name",
    "quote_text",
    "refresh",
]
