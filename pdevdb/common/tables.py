"""Rows that have been fetched, to be printed."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Table(NamedTuple):
    columns: Sequence[str]
    records: Sequence[Sequence[Any]]
