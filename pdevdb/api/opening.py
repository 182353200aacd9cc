"""What a caller needs to give a feature its study, and to take its rows."""

from pdevdb.store import Database, Rows

__all__ = ["Database", "Rows"]
