"""Results on their way out: terminal pages, the report, workbooks and exports."""

from pdevdb.output.exports import export

__all__ = ["export"]
