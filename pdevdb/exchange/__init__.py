"""Data on its way out of a study or in from elsewhere: rating sheets, exports and downloads."""

from pdevdb.exchange.download import fetch
from pdevdb.exchange.sheets import write_sheets
from pdevdb.exchange.tables import export

__all__ = ["export", "fetch", "write_sheets"]
