"""Rows from records that Python made."""

from collections.abc import Mapping, Sequence
from typing import Any

from pdevdb.store import Database, Rows, quote_name


def typed_rows(db: Database, records: Sequence[Mapping[str, Any]], types: Mapping[str, str]) -> Rows:
    """Return the columns that `types` names, with those SQL types even if there are no records."""
    rows = db.rows({name: [record[name] for record in records] for name in types})
    return rows.project(", ".join(f"{quote_name(name)}::{kind} AS {quote_name(name)}" for name, kind in types.items()))
