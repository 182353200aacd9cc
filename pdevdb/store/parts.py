"""Parts of tables, which stages name as their inputs and outputs."""

import re
from functools import cache
from typing import NamedTuple

from pdevdb.store.quoting import quote_name, quote_text

_PART = re.compile(r"([\w.]+)(?:\((.+)\))?(?:\[(\w+)(=.+| is null| is not null)\])?")


class Part(NamedTuple):
    """`table`, some columns, `table(a, b)`, or some rows: `table[method=paper]` or `table[lemma is not null]`."""

    table: str
    columns: tuple[str, ...]  # none stands for all
    key: str
    condition: str

    @classmethod
    def parse(cls, text: str) -> "Part":
        match = _PART.fullmatch(text)
        if not match:
            raise ValueError(f"not a part of a table: {text!r}")
        table, columns, key, condition = match.groups("")
        names = columns.split(",") if columns else []
        return cls(table, tuple(name.strip() for name in names), key, condition)

    def __str__(self) -> str:
        columns = f"({', '.join(self.columns)})" if self.columns else ""
        rows = f"[{self.key}{self.condition}]" if self.key else ""
        return self.table + columns + rows

    @property
    def source(self) -> str:
        """The FROM and WHERE clauses that select the part's rows."""
        table = self.table if "." in self.table else f"main.{self.table}"
        if not self.key:
            return f"FROM {table} WHERE true"
        if self.condition.startswith("="):
            return f"FROM {table} WHERE {quote_name(self.key)} = {quote_text(self.condition[1:])}"
        return f"FROM {table} WHERE {quote_name(self.key)}{self.condition}"


def table_of(part: str) -> str:
    return Part.parse(part).table


@cache
def overlap(one: str, other: str) -> bool:
    """Say whether two parts may have a row in common."""
    first, second = Part.parse(one), Part.parse(other)
    if first.table != second.table:
        return False
    return first.key != second.key or first.condition == second.condition
