"""From users' files to stored facts: files, tables of text, staged rows, then one merge into the study."""

from pdevdb.facts.annotators import set_excluded
from pdevdb.facts.load import check, load
from pdevdb.facts.status import status
from pdevdb.reading.faults import Fault, LoadError
from pdevdb.reading.options import LoadOptions
from pdevdb.reading.outcome import Outcome

__all__ = ["Fault", "LoadError", "LoadOptions", "Outcome", "check", "load", "set_excluded", "status"]
