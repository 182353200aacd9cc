"""Which patterns compete, why, and what to do about it."""

from pdevdb.analysis.diagnosis.differences import mark_differences
from pdevdb.analysis.diagnosis.listings import diagnose
from pdevdb.analysis.diagnosis.merges import merge
from pdevdb.analysis.diagnosis.pairs import rival_kwics, rivals
from pdevdb.analysis.diagnosis.phrases import describe_pair
from pdevdb.analysis.diagnosis.stages import DIAGNOSIS
from pdevdb.analysis.diagnosis.summary import findings

__all__ = [
    "DIAGNOSIS",
    "describe_pair",
    "diagnose",
    "findings",
    "mark_differences",
    "merge",
    "rival_kwics",
    "rivals",
]
