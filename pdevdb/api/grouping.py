"""Which patterns are one sense, and which entries to open first."""

from functools import partial
from pathlib import Path
from typing import get_args

from pdevdb import classify
from pdevdb.analysis.grouping.stages import CANDIDATES, GROUPS, check_groupable, refresh_groups
from pdevdb.api.answer import Answer
from pdevdb.common.choices import GroupRows, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.output.pages.briefs import named_rows
from pdevdb.output.pages.worklist import worklist_page
from pdevdb.output.row_files import check_row_file, save_rows
from pdevdb.store import Database, last_settings
from pdevdb.store.lookup import find_lemma
from pdevdb.store.results import note_of

_OF_LEMMA = "lemma = coalesce(?, lemma)"
_ADVISED = """
    SELECT lemma, pattern_id, group_id, advised.merged_into, pattern_group.merged_into AS guess
    FROM pattern_group JOIN detail.advised_group AS advised USING (lemma, pattern_id) WHERE merges = 'worklist'
"""
_ROWS = {
    "worklist": f"SELECT * EXCLUDE (place) FROM detail.worklist WHERE {_OF_LEMMA} ORDER BY place",
    "pairs": f"""
        SELECT * EXCLUDE (contrast, unaided_probability) FROM merge_candidate WHERE {_OF_LEMMA}
        ORDER BY probability DESC NULLS LAST, lemma, pattern_a, pattern_b
    """,
    "groups": f"""
        SELECT lemma, pattern_id, group_id, merged_into, coalesce(implicature, definition) AS meaning
        FROM ({_ADVISED}) JOIN pattern USING (lemma, pattern_id) WHERE {_OF_LEMMA}
        ORDER BY lemma, group_id, natural_key(pattern_id)
    """,
    "accuracy": f"FROM detail.group_accuracy WHERE {_OF_LEMMA} ORDER BY merges DESC, lemma",
}
_UNMERGED = f"""
    SELECT count(DISTINCT (lemma, guess)) > count(DISTINCT (lemma, group_id)),
        list(DISTINCT lemma ORDER BY lemma) FILTER (merged_into <> guess)
    FROM ({_ADVISED}) WHERE {_OF_LEMMA}
"""


def group(
    db: Database,
    lemma: str | None = None,
    *,
    threshold: float | None = None,
    show: GroupRows = "worklist",
    encoder: str | None = None,
    top: int | None = None,
    out: str | Path | None = None,
    overwrite: bool = False,
) -> Answer:
    """Fill merge_candidate and pattern_group, and return the edits that they suggest, the weightiest entry first.

    `show` gives the pairs, the groups or the tagging accuracy instead. `out` saves the rows as .csv or .xlsx.
    """
    check_choice("kind of rows", show, get_args(GroupRows))
    lemma = lemma and find_lemma(db, lemma)
    check_groupable(db, threshold)
    if out:
        check_row_file(Path(out))
    with db.atomic():
        notes = _train_classifier(db, encoder)
        refresh_groups(db, threshold=threshold, encoder=encoder)
    rows = db.sql(_ROWS[show], lemma).materialize()
    notes = [*note_of(db, CANDIDATES).splitlines(), *notes, note_of(db, GROUPS), *_summary(db, lemma)]
    if top and len(rows) > top:
        notes.append(f"These are the first {top} of {len(rows):,} rows; --top gives more.")
        rows = rows.limit(top)
    if out:
        save_rows(rows, Path(out), name=show, overwrite=overwrite)
        notes.append(_saved(db, Path(out), len(rows), show))
    elif show == "worklist" and len(rows):
        saving = command_line(db.path, "group", *filter(None, [lemma]), "--out", "worklist.xlsx")
        notes.append(f"`{saving}` saves the worklist, for you to edit and apply.")
    page = partial(worklist_page, db, rows) if show == "worklist" else None
    return Answer(rows, notes, page, partial(named_rows, db, rows))


def _train_classifier(db: Database, encoder: str | None) -> list[str]:
    """Make the classifier current, as it was last trained, if there are tagged lines. Return why that failed."""
    if not classify.has_tags(db):
        return []
    last = last_settings(db, classify.CLASSIFIER)
    if not last and encoder == "none":  # Whoever wants no encoder here wants no download for the classifier either.
        last = {"model": "lexical"}
    try:
        classify.train(db, **{name: last[name] for name in ("model", "minscore", "mindiff") if name in last})
    except PdevdbError as error:
        return [f"The classifier is left out. {error}"]
    return []


def _summary(db: Database, lemma: str | None) -> list[str]:
    [(n_merges, n_entries, n_alternations)] = db.execute(
        f"""
        SELECT count(*) FILTER (action = 'merge'), count(DISTINCT lemma) FILTER (action = 'merge'),
            count(*) FILTER (action = 'keep')
        FROM detail.worklist WHERE {_OF_LEMMA}
        """,
        lemma,
    ).fetchall()
    merges = f"{counted(n_merges, 'merge')} in {counted(n_entries, 'lemma')}" if n_merges else "no merge"
    kept = f", and keeps {counted(n_alternations, 'alternation')} apart" if n_alternations else ""
    notes = [f"The worklist suggests {merges}{kept}."]
    [(has_contrasts, overruled)] = db.execute(_UNMERGED, lemma).fetchall()
    if overruled:
        showing = command_line(db.path, "show", overruled[0])
        notes.append(
            f"It leaves out merges in {listed(overruled, 5)} that the study's judgments do not bear out. "
            f"`{showing}` says what to do instead, and `--show groups` has the model's groups."
        )
    if has_contrasts:
        notes.append(
            "Patterns of one sense are not merged if they alternate, are different phrases, or were rated as "
            "fitting different lines. `--show groups` has the whole senses."
        )
    return notes + _accuracy(db, lemma)


def _accuracy(db: Database, lemma: str | None) -> list[str]:
    rows = db.records(
        f"""
        SELECT sum(n_lines)::INTEGER AS n_lines, weighted_avg(COLUMNS('accuracy_.*'), n_lines)
        FROM detail.group_accuracy WHERE {_OF_LEMMA} GROUP BY merges ORDER BY merges DESC
        """,
        lemma,
    )
    if not rows:
        return []
    whole, unaided = rows
    return [
        "Tagging accuracy on {n_lines:,} held-out lines is {accuracy_before:.1%} before the merges and "
        "{accuracy_after:.1%} after; random groups of the same sizes give {accuracy_random:.1%}.".format(**whole),
        "The classifier's errors on those lines helped to choose the merges. Chosen without them, the merges give "
        "{accuracy_after:.1%}, and random groups {accuracy_random:.1%}.".format(**unaided),
    ]


def _saved(db: Database, path: Path, n_rows: int, show: GroupRows) -> str:
    saved = f"Saved {counted(n_rows, 'row')} in {path}."
    if show != "worklist" or not n_rows:
        return saved
    applying = command_line(db.path, "edit", "apply", path)
    return f"{saved} Delete or change those that you disagree with, and run `{applying}`."
