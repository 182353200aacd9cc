"""From users' files to stored facts: files, tables of text, staged rows, then one merge into the study."""

from pdevdb.loading.annotators import set_excluded
from pdevdb.loading.faults import Fault, LoadError
from pdevdb.loading.options import LoadOptions, parse_scale
from pdevdb.loading.outcome import Outcome
from pdevdb.loading.run import check, load
from pdevdb.loading.status import status

__all__ = ["Fault", "LoadError", "LoadOptions", "Outcome", "check", "load", "parse_scale", "set_excluded", "status"]
