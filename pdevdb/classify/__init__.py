"""Tag concordance lines with patterns: train, evaluate, predict, and find doubtful tags."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pdevdb.classify.stages import ASSOCIATIONS, CLASSIFIER, EVALUATION, THESAURUS, default_model, model_settings
from pdevdb.common.choices import MINDIFF, MINSCORE, several
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, Rows, last_settings, refresh
from pdevdb.store.lookup import find_lemma
from pdevdb.store.results import note_of

if TYPE_CHECKING:
    from pdevdb.classify.prediction import Prediction

__all__ = [
    "CLASSIFIER",
    "EVALUATION",
    "doubtful_tags",
    "evaluate",
    "load_corpus",
    "predict",
    "train",
    "training_notes",
]


def train(
    db: Database,
    model: str | None = None,
    *,
    encoder: str | None = None,
    minscore: float = MINSCORE,
    mindiff: float = MINDIFF,
) -> Rows:
    """Learn from the tagged lines. The accuracy is that of each line when it is left out of the training."""
    model = model or default_model(encoder)
    settings = model_settings(db, [model], encoder)
    with db.atomic():
        if model == "paper":
            _prepare_paper(db)
        refresh(db, CLASSIFIER, model=model, minscore=minscore, mindiff=mindiff, **settings)
    return db.sql("""
        SELECT lemma, count(*) AS n_lines, count(DISTINCT pattern_id) AS n_patterns,
            avg((predicted_pattern = pattern_id)::INTEGER) AS held_out_accuracy
        FROM detail.tagged_line LEFT JOIN detail.held_out_prediction USING (lemma, kwic_id)
        WHERE kwic_id = first_copy
        GROUP BY lemma ORDER BY lemma
    """)


def training_notes(db: Database) -> list[str]:
    """What goes with the rows of `train`, in plain sentences."""
    notes = [note_of(db, CLASSIFIER)]
    chosen = db.value("SELECT count(DISTINCT (lemma, kwic_id)) FROM detail.included_best_pattern")
    if left_out := chosen - db.value("SELECT count(*) FROM detail.tagged_line"):
        notes.append(f"Lines left out, being unclassified, not this verb, tied or without a target word: {left_out:,}.")
    if doubtful := db.value("SELECT count(*) FROM doubtful_tag"):
        notes.append(f"Doubtful tags: {doubtful:,}. `pdevdb classify doubts` lists them.")
    return notes


def evaluate(
    db: Database,
    models: Sequence[str] = (),
    *,
    encoder: str | None = None,
    seeds: int = 5,
    precision: float = 0,
    minscore: float = MINSCORE,
    mindiff: float = MINDIFF,
) -> Rows:
    """Scores per lemma beside the majority baseline, and last their means.

    Without `models`: lexical, encoder if it is installed, and paper if there is a background corpus.
    """
    _check_precision(precision)
    if seeds < 1:
        raise PdevdbError(f"There cannot be {seeds} seeds", "Give 1 or more.")
    has_corpus = bool(db.value("SELECT count(*) FROM detail.triple"))
    chosen = sorted(set(several(models) or ["lexical", default_model(encoder), *["paper"] * has_corpus]), reverse=True)
    settings = model_settings(db, chosen, encoder)
    with db.atomic():
        settings["parses"] = ""
        if "paper" in chosen:
            _prepare_paper(db)
            settings["parses"] = db.fingerprints(["detail.line_parse"])["detail.line_parse"]
        refresh(db, EVALUATION, models=chosen, seeds=seeds, minscore=minscore, mindiff=mindiff, **settings)
    return db.sql(
        """
        SELECT * REPLACE (coalesce(lemma, 'MEAN') AS lemma) FROM classifier_score_at(?) AS score
        ORDER BY score.lemma NULLS LAST, list_position(['majority', 'paper', 'lexical', 'encoder'], model)
        """,
        precision,
    )


def predict(
    db: Database,
    paths: Sequence[Path],
    *,
    precision: float = 0,
    lemma: str | None = None,
    columns: Sequence[str] = (),
    encoding: str | None = None,
) -> Iterator["Prediction"]:
    """A prediction for each line of the files, in order and streamed. It abstains so as to keep `precision`."""
    from pdevdb.classify.inputs import read_uses
    from pdevdb.classify.prediction import predictions
    from pdevdb.facts import LoadOptions

    _check_precision(precision)
    _check_files(paths, encoding)
    uses = read_uses(
        db, paths, LoadOptions(lemma=lemma and _tagged_lemma(db, lemma), columns=columns, encoding=encoding)
    )
    settings = _current_classifier(db)
    if precision and settings["model"] == "paper":
        raise PdevdbError(
            "The paper's system has no confidence, so it cannot keep a precision",
            "Train it with a higher --minscore, or run `pdevdb classify train` for the default model.",
        )
    return predictions(db, uses, settings, precision)


def doubtful_tags(db: Database, lemma: str | None = None) -> Rows:
    """The lines whose tag is probably wrong, the surest first."""
    lemma = lemma and _tagged_lemma(db, lemma)
    if _current_classifier(db)["model"] == "paper":
        raise PdevdbError("The paper's system cannot judge tags", "Run `pdevdb classify train` for the default model.")
    return db.sql(
        "FROM doubtful_tag WHERE coalesce(lemma = ?, true) ORDER BY confidence DESC NULLS FIRST, lemma, kwic_id", lemma
    )


def load_corpus(db: Database, paths: Sequence[Path], *, encoding: str | None = None) -> Rows:
    """Make these files, of running text or CoNLL-U, the background corpus."""
    from pdevdb.classify.corpus import store_corpus

    _check_files(paths, encoding)
    with db.writing():
        n_texts = store_corpus(db, paths, encoding)
        refresh(db, ASSOCIATIONS)
        refresh(db, THESAURUS)
    return db.sql(
        "SELECT ? AS n_texts, count(DISTINCT word) AS n_words, count(*) AS n_triples FROM detail.triple", n_texts
    )


def _prepare_paper(db: Database) -> None:
    from pdevdb.classify.parses import parse_tagged_lines

    parse_tagged_lines(db)
    refresh(db, THESAURUS)


def _current_classifier(db: Database) -> dict[str, Any]:
    """Train as last time if anything changed since, and give the settings."""
    last = last_settings(db, CLASSIFIER)
    if last:
        train(db, last["model"], minscore=last["minscore"], mindiff=last["mindiff"])
    else:
        train(db)
    return last_settings(db, CLASSIFIER)


def _tagged_lemma(db: Database, given: str) -> str:
    lemma = find_lemma(db, given)
    if not db.value("SELECT count(*) FROM detail.tagged_line WHERE lemma = ?", lemma):
        raise PdevdbError(f"The study has no tagged lines of {lemma}", "Load a tagged concordance of it first.")
    return lemma


def _check_precision(precision: float) -> None:
    if not 0 <= precision < 1:
        raise PdevdbError(f"A precision of {precision:g} cannot be kept", "Give a share below 1, such as 0.9.")


def _check_files(paths: Sequence[Path], encoding: str | None) -> None:
    from pdevdb.reading.text import check_encoding

    check_encoding(encoding)
    for path in paths:
        if not path.is_file():
            raise PdevdbError(f"There is no file {path}", "Check the name and the folder.")
