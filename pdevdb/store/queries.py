"""Short ways to run a query, and to pass columns between Python and SQL."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

import duckdb

if TYPE_CHECKING:
    import pandas as pd

# What features return: a command prints it, and the API turns it into a DataFrame.
Rows: TypeAlias = duckdb.DuckDBPyRelation
Columns: TypeAlias = "pd.DataFrame | Mapping[str, Any]"


class Queries:
    """The methods of a Database that only need its connection."""

    connection: duckdb.DuckDBPyConnection

    def sql(self, query: str, *parameters: object) -> Rows:
        return self.connection.sql(query, params=parameters or None)

    def execute(self, query: str, *parameters: object) -> duckdb.DuckDBPyConnection:
        return self.connection.execute(query, parameters or None)

    def value(self, query: str, *parameters: object) -> Any:
        """The first cell of the answer, or None if it has no rows."""
        rows = self.execute(query, *parameters).fetchall()
        return rows[0][0] if rows else None

    def records(self, query: str, *parameters: object) -> list[dict[str, Any]]:
        cursor = self.execute(query, *parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def arrays(self, query: str, *parameters: object) -> dict[str, Any]:
        """The answer as one numpy array per column. In a column of floats, NULL becomes NaN."""
        columns: dict[str, Any] = self.execute(query, *parameters).fetchnumpy()
        return {
            name: array.filled(float("nan")) if hasattr(array, "filled") and array.dtype.kind == "f" else array
            for name, array in columns.items()
        }

    def rows(self, columns: Columns) -> Rows:
        """Rows from a DataFrame, or from lists and arrays by column name. NaN becomes NULL."""
        with self.registered("given_rows", columns):
            return self.sql("FROM given_rows").materialize()

    def insert(self, table: str, columns: Columns) -> None:
        with self.registered("inserted", columns):
            self.execute(f"INSERT INTO {table} BY NAME FROM inserted")

    @contextmanager
    def registered(self, name: str, columns: Columns) -> Iterator[None]:
        """Let SQL read Python's columns under `name`."""
        import numpy as np

        if isinstance(columns, Mapping):  # DuckDB reads arrays without importing pandas, which takes half a second
            columns = {
                key: values if isinstance(values, np.ndarray) else np.fromiter(values, object)
                for key, values in columns.items()
            }
        self.connection.register(name, columns)
        yield
        self.connection.unregister(name)
