"""The named choices and the defaults that the commands share with the features. `--help` reads them, so it is light."""

from collections.abc import Collection, Sequence
from typing import Literal, TypeAlias

from pdevdb.common.errors import PdevdbError

Embedding: TypeAlias = Literal["ppmi", "word2vec"]
RegressionRows: TypeAlias = Literal["coefficients", "pearson", "fit", "variance", "reliability"]
DiagnosisRows: TypeAlias = Literal["verdicts", "uncovered", "unseen", "tags", "thresholds", "plan"]
Task: TypeAlias = Literal["rating", "best", "entailment"]
Level: TypeAlias = Literal["study", "lemma", "pair", "annotator", "group", "pattern"]
GroupRows: TypeAlias = Literal["worklist", "pairs", "groups", "accuracy"]
ForecastModel: TypeAlias = Literal["auto", "fitted", "shipped"]
ClassifierModel: TypeAlias = Literal["paper", "lexical", "encoder"]
ExportFormat: TypeAlias = Literal["csv", "parquet", "xlsx"]

MODEL_GROUP = "model"  # the group of annotators who count in none of the people's results
MINSCORE, MINDIFF = 0.9, 0.1  # the best thresholds of the paper's classifier
# The table `threshold` says what each means.
THRESHOLDS: dict[str, float] = {
    "fit": 15,
    "min_kwics": 2,
    "competing_share": 0.5,
    "cover": 12,
    "uncaptured_share": 0.2,
    "min_agreement": 0.25,
    "ample_agreement": 0.9,
    "min_gain": 0.1,
}


def check_choice(kind: str, name: str | None, known: Collection[str]) -> None:
    """Refuse a name that is given and is not known."""
    if name is not None and name not in known:
        raise PdevdbError(f"There is no {kind} {name!r}", f"Choose from {', '.join(known)}.")


def several(names: Sequence[str]) -> list[str]:
    """A lone name is one name, not a sequence of letters."""
    return [names] if isinstance(names, str) else list(names)
