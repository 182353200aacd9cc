"""A verb-pattern dictionary and graded human judgments in one DuckDB file."""

from typing import TYPE_CHECKING

from pdevdb.common.errors import PdevdbError

if TYPE_CHECKING:
    from pdevdb.api.study import Study

__version__ = "0.4.0"
__all__ = ["PdevdbError", "Study"]


def __getattr__(name: str) -> object:
    # The API brings in pandas, which the quick commands cannot afford to import.
    if name == "Study":
        from pdevdb.api.study import Study

        return Study
    raise AttributeError(f"module 'pdevdb' has no attribute {name!r}")
