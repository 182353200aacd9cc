"""Tag concordance lines with patterns: train, evaluate, predict, and find doubtful tags."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pdevdb.classify.models import default_model, model_settings
from pdevdb.classify.stages import ASSOCIATIONS, CLASSIFIER, EVALUATION, THESAURUS
from pdevdb.classify.suggestions import estimate_shares, next_lines, open_pool, predict_untagged
from pdevdb.common.choices import MINDIFF, MINSCORE, several
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, last_settings, refresh
from pdevdb.store.lookup import find_lemma

if TYPE_CHECKING:
    from pdevdb.classify.prediction import Prediction

__all__ = [
    "CLASSIFIER",
    "EVALUATION",
    "check_precision",
    "estimate_shares",
    "evaluate",
    "has_tags",
    "judge_tags",
    "load_corpus",
    "next_lines",
    "open_pool",
    "predict",
    "predict_untagged",
    "require_tags",
    "tagged_lemma",
    "train",
]


def train(
    db: Database,
    model: str | None = None,
    *,
    encoder: str | None = None,
    minscore: float = MINSCORE,
    mindiff: float = MINDIFF,
) -> None:
    """Make the classifier current. Only the lemmas that have changed are learnt again."""
    require_tags(db)
    model = model or default_model(db, encoder)
    settings = model_settings(db, [model], encoder)
    with db.atomic():
        if model == "paper":
            _prepare_paper(db)
        refresh(db, CLASSIFIER, model=model, minscore=minscore, mindiff=mindiff, **settings)


def evaluate(
    db: Database,
    models: Sequence[str] = (),
    *,
    encoder: str | None = None,
    seeds: int = 5,
    minscore: float = MINSCORE,
    mindiff: float = MINDIFF,
) -> None:
    """Fill test_prediction for these models, or for all that can run."""
    if seeds < 1:
        raise PdevdbError(f"There cannot be {seeds} seeds", "Give 1 or more.")
    require_tags(db)
    usable = ["lexical", default_model(db, encoder)]
    if db.value("SELECT count(*) FROM detail.triple"):
        usable.append("paper")
    chosen = sorted(set(several(models) or usable), reverse=True)
    settings = model_settings(db, chosen, encoder)
    with db.atomic():
        settings["parses"] = ""
        if "paper" in chosen:
            _prepare_paper(db)
            settings["parses"] = db.fingerprints(["detail.line_parse"])["detail.line_parse"]
        refresh(db, EVALUATION, models=chosen, seeds=seeds, minscore=minscore, mindiff=mindiff, **settings)


def predict(
    db: Database,
    paths: Sequence[Path],
    *,
    precision: float = 0,
    lemma: str | None = None,
    encoder: str | None = None,
    columns: Sequence[str] = (),
    encoding: str | None = None,
) -> Iterator["Prediction"]:
    """Return a prediction for each line of the files, in order and streamed. It abstains to keep `precision`."""
    from pdevdb.classify.inputs import read_uses
    from pdevdb.classify.prediction import predictions
    from pdevdb.facts import LoadOptions

    check_precision(precision)
    _check_files(paths, encoding)
    lemma = lemma and tagged_lemma(db, lemma)
    uses = read_uses(db, paths, LoadOptions(lemma=lemma, columns=columns, encoding=encoding))
    if encoder:
        train(db, encoder=encoder)
    settings = _train_as_last_time(db)
    if precision and settings["model"] == "paper":
        raise PdevdbError(
            "The paper's system has no confidence, so it cannot keep a precision",
            "Train it with a higher --minscore, or run `pdevdb classify train` for the default model.",
        )
    return predictions(db, uses, settings, precision)


def judge_tags(db: Database, lemma: str | None = None) -> str | None:
    """Make the view doubtful_tag current, and return the lemma as the study spells it."""
    lemma = lemma and tagged_lemma(db, lemma)
    if _train_as_last_time(db)["model"] == "paper":
        raise PdevdbError("The paper's system cannot judge tags", "Run `pdevdb classify train` for the default model.")
    return lemma


def load_corpus(db: Database, paths: Sequence[Path], *, encoding: str | None = None) -> int:
    """Make these files, of running text or CoNLL-U, the background corpus. Return how many texts they have."""
    from pdevdb.classify.corpus import store_corpus

    _check_files(paths, encoding)
    with db.writing():
        n_texts = store_corpus(db, paths, encoding)
        refresh(db, ASSOCIATIONS)
        refresh(db, THESAURUS)
    return n_texts


def check_precision(precision: float) -> None:
    if not 0 <= precision < 1:
        raise PdevdbError(f"A precision of {precision:g} cannot be kept", "Give a share below 1, such as 0.9.")


def _prepare_paper(db: Database) -> None:
    from pdevdb.classify.parses import parse_tagged_lines

    for needed in CLASSIFIER.needs:  # They decide which lines are tagged.
        refresh(db, needed)
    parse_tagged_lines(db)
    refresh(db, THESAURUS)


def _train_as_last_time(db: Database) -> dict[str, Any]:
    """Train again whatever has changed, and return the settings."""
    last = last_settings(db, CLASSIFIER)
    if last:
        train(db, last["model"], minscore=last["minscore"], mindiff=last["mindiff"])
    else:
        train(db)
    return last_settings(db, CLASSIFIER)


def has_tags(db: Database) -> bool:
    """Say whether detail.tagged_line has rows, without its search for copies."""
    query = """
        SELECT count(*) FROM detail.line_tag JOIN detail.located_line USING (lemma, kwic_id)
        WHERE pattern_id NOT IN ('unclassified', 'not_this_verb')
    """
    return bool(db.value(query))


def require_tags(db: Database) -> None:
    """Refuse before an encoder is downloaded for nothing."""
    if not has_tags(db):
        raise PdevdbError(
            f"{db.path} has no tagged lines to learn from",
            "Load a concordance with a pattern column, or a study with best-pattern choices: pdevdb load FILE",
        )


def tagged_lemma(db: Database, given: str) -> str:
    lemma = find_lemma(db, given)
    if not db.value("SELECT count(*) FROM detail.tagged_line WHERE lemma = ?", lemma):
        raise PdevdbError(
            f"The study has no tagged lines of {lemma}",
            f"Tag some first: `pdevdb lines {lemma} --next 20` chooses them.",
        )
    return lemma


def _check_files(paths: Sequence[Path], encoding: str | None) -> None:
    from pdevdb.reading.text import check_encoding

    check_encoding(encoding)
    for path in paths:
        if not path.is_file():
            raise PdevdbError(f"There is no file {path}", "Check the name and the folder.")
