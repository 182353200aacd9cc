"""The fitted weights that ship with pdevdb. `python benchmarks/grouping.py DATA ship` makes them again."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pdevdb.analysis.grouping.evidence import EvidenceModel
from pdevdb.analysis.grouping.model import DictionaryModel, Logit

FILE = Path(__file__).with_name("shipped.json")


@dataclass(frozen=True)
class Shipped:
    credit: str
    identity: str  # of the only encoder whose cosines these weights hold for
    threshold: float
    encoded: dict[str, DictionaryModel]  # for each kind of entry
    unencoded: dict[str, DictionaryModel]
    evidence: EvidenceModel


def shipped() -> Shipped:
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    for name in ("encoded", "unencoded"):
        stored[name] = {kind: _dictionary_model(**model) for kind, model in stored[name].items()}
    stored["evidence"] = EvidenceModel(**stored["evidence"])
    return Shipped(**stored)


def _dictionary_model(predictors: list[str], of_pair: dict[str, Any], of_entry: dict[str, Any]) -> DictionaryModel:
    return DictionaryModel(tuple(predictors), Logit(**of_pair), Logit(**of_entry))
