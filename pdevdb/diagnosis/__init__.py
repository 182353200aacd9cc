"""Which patterns compete, why, and what to do about it."""

from pdevdb.diagnosis.differences import mark_differences
from pdevdb.diagnosis.listings import diagnose, patterns
from pdevdb.diagnosis.merges import merge
from pdevdb.diagnosis.pairs import rival_kwics, rivals
from pdevdb.diagnosis.stages import DIAGNOSIS
from pdevdb.diagnosis.summary import describe_pair, findings

__all__ = [
    "DIAGNOSIS",
    "describe_pair",
    "diagnose",
    "findings",
    "mark_differences",
    "merge",
    "patterns",
    "rival_kwics",
    "rivals",
]
