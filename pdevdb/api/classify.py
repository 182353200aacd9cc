"""Learn from tagged lines, and tag others with patterns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pdevdb import classify
from pdevdb.analysis.diagnosis.names import names_by_lemma
from pdevdb.api.answer import Answer
from pdevdb.api.suggestions import predict_untagged
from pdevdb.common.choices import MINDIFF, MINSCORE
from pdevdb.common.errors import PdevdbError
from pdevdb.common.tables import Table
from pdevdb.common.wording import command_line
from pdevdb.output.pages.briefs import named_lines, named_rows, with_names
from pdevdb.store import Database, Stage
from pdevdb.store.results import note_of

if TYPE_CHECKING:
    from pdevdb.classify.prediction import Prediction


class Stream(NamedTuple):
    """An answer too long to hold. Its notes are complete once the last record has been read."""

    columns: Sequence[str]
    records: Iterator["Prediction"]
    notes: list[str]
    name_patterns: Callable[[Table], Table]  # For a terminal.


def train(
    db: Database,
    model: str | None = None,
    *,
    encoder: str | None = None,
    minscore: float = MINSCORE,
    mindiff: float = MINDIFF,
) -> Answer:
    """Learn from the tagged lines. The accuracy is that of each line when it is left out of the training."""
    classify.train(db, model, encoder=encoder, minscore=minscore, mindiff=mindiff)
    by_lemma = db.sql("""
        SELECT lemma,
            count(*) FILTER (kwic_id <> first_copy) AS n_copies,
            count(*) FILTER (kwic_id = first_copy) AS n_lines,
            count(DISTINCT pattern_id) FILTER (kwic_id = first_copy) AS n_patterns,
            avg((predicted_pattern = pattern_id)::INTEGER) AS held_out_accuracy
        FROM detail.tagged_line LEFT JOIN detail.held_out_prediction USING (lemma, kwic_id)
        GROUP BY lemma ORDER BY lemma
    """).materialize()
    rows = by_lemma.select("* EXCLUDE (n_copies)")
    [(n_learnt, n_copies)] = by_lemma.aggregate("sum(n_lines + n_copies), sum(n_copies)").fetchall()
    n_left_out = db.value("SELECT count(*) FROM detail.line_tag") - n_learnt
    n_doubtful = db.value("SELECT count(*) FROM doubtful_tag")
    notes = _notes(db, classify.CLASSIFIER)
    if n_left_out:
        notes.append(
            f"Lines left out, being unclassified, not this verb, tied or without a target word: {n_left_out:,}."
        )
    if n_copies:
        notes.append(f"Copies of another line, whole or cut shorter, which count once: {n_copies:,}.")
    if n_doubtful:
        notes.append(f"Doubtful tags: {n_doubtful:,}. `{command_line(db.path, 'classify', 'doubts')}` lists them.")
    return Answer(rows, notes)


def evaluate(
    db: Database,
    models: Sequence[str] = (),
    *,
    encoder: str | None = None,
    seeds: int = 5,
    precision: float = 0,
    minscore: float = MINSCORE,
    mindiff: float = MINDIFF,
) -> Answer:
    """Scores per lemma beside the majority baseline, and last their means.

    Without `models`: lexical, encoder if it is installed, and paper if there is a background corpus.
    """
    classify.check_precision(precision)
    classify.evaluate(db, models, encoder=encoder, seeds=seeds, minscore=minscore, mindiff=mindiff)
    query = """
        SELECT * REPLACE (coalesce(lemma, 'MEAN') AS lemma) FROM classifier_score_at(?) AS score
        ORDER BY score.lemma NULLS LAST, list_position(['majority', 'paper', 'lexical', 'encoder'], model)
    """
    return Answer(db.sql(query, precision), _notes(db, classify.EVALUATION))


def doubtful_tags(db: Database, lemma: str | None = None, *, encoder: str | None = None) -> Answer:
    """The lines whose tag is probably wrong, the surest first. `encoder` is as for `train`."""
    if encoder:
        classify.train(db, encoder=encoder)
    lemma = classify.judge_tags(db, lemma)
    query = """
        FROM doubtful_tag WHERE lemma = coalesce(?, lemma) ORDER BY confidence DESC NULLS FIRST, lemma, kwic_id
    """
    rows = db.sql(query, lemma)
    return Answer(rows, _notes(db, classify.CLASSIFIER), brief=partial(named_lines, db, rows))


def load_corpus(db: Database, paths: Sequence[Path], *, encoding: str | None = None) -> Answer:
    """Make these files, of running text or CoNLL-U, the background corpus of the paper's classifier."""
    n_texts = classify.load_corpus(db, paths, encoding=encoding)
    query = "SELECT ? AS n_texts, count(DISTINCT word) AS n_words, count(*) AS n_triples FROM detail.triple"
    return Answer(db.sql(query, n_texts))


def predict(
    db: Database,
    paths: Sequence[Path] = (),
    *,
    precision: float = 0,
    percent: bool = False,
    lemma: str | None = None,
    encoder: str | None = None,
    columns: Sequence[str] = (),
    encoding: str | None = None,
) -> Answer:
    """A row for each line of the files, with its predicted pattern; or with `percent`, each pattern's share.

    Without files, the lines are the study's own untagged ones. It abstains so as to keep `precision`.
    """
    from pdevdb.classify.prediction import as_rows, percentages

    if not paths:
        if columns or encoding:
            raise PdevdbError("--column and --encoding say how to read files, and no file is given", "Add the files.")
        return predict_untagged(db, lemma, precision=precision, percent=percent, encoder=encoder)
    stream = stream_predictions(
        db, paths, precision=precision, lemma=lemma, encoder=encoder, columns=columns, encoding=encoding
    )
    if not percent:
        return Answer(as_rows(db, stream.records), stream.notes)
    rows = percentages(db, stream.records)
    caution = "These count the predictions, errors included. For intervals, load the lines and give no file."
    return Answer(rows, [*stream.notes, caution], brief=partial(named_rows, db, rows))


def stream_predictions(
    db: Database,
    paths: Sequence[Path],
    *,
    precision: float = 0,
    lemma: str | None = None,
    encoder: str | None = None,
    columns: Sequence[str] = (),
    encoding: str | None = None,
) -> Stream:
    """The rows of `predict` for files, one at a time and in constant memory."""
    from pdevdb.classify.prediction import Prediction

    records = classify.predict(
        db, paths, precision=precision, lemma=lemma, encoder=encoder, columns=columns, encoding=encoding
    )
    notes = _notes(db, classify.CLASSIFIER)
    names = names_by_lemma(db, db.value("SELECT list(DISTINCT lemma) FROM detail.line_tag") or [])
    return Stream(Prediction._fields, _tallied(records, notes), notes, partial(with_names, names=names))


def _tallied(records: Iterable["Prediction"], notes: list[str]) -> Iterator["Prediction"]:
    """Yield the records, and then add a note on what became of them."""
    counts = Counter[str]()
    for record in records:
        if record.lemma is None:
            counts["without a verb that the classifier has learnt"] += 1
        else:
            counts["tagged" if record.predicted_pattern else "left untagged"] += 1
        yield record
    outcomes = ", ".join(f"{n_lines:,} {outcome}" for outcome, n_lines in counts.most_common())
    notes.append(f"Lines: {outcomes or 'none'}.")


def _notes(db: Database, stage: Stage) -> list[str]:
    note = note_of(db, stage)
    return [note] if note else []
