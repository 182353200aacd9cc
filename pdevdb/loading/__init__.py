"""From users' files to stored facts: files, tables of text, staged rows, then one merge into the study."""

from pdevdb.loading.annotators import set_excluded
from pdevdb.loading.faults import Fault, LoadError
from pdevdb.loading.options import LoadOptions
from pdevdb.loading.outcome import Outcome
from pdevdb.loading.run import check, load
from pdevdb.loading.status import status

__all__ = ["Fault", "LoadError", "LoadOptions", "Outcome", "check", "load", "set_excluded", "status"]
