"""Results on their way out: terminal pages, the report, workbooks and exports."""

from pdevdb.output.exports import export
from pdevdb.output.sheets import write_sheets

__all__ = ["export", "write_sheets"]
