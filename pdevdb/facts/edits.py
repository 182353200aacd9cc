"""Make a list of edits as one revision, or try them on a copy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pdevdb.common.choices import check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.common.progress import track
from pdevdb.common.wording import listed
from pdevdb.facts.edit_actions import ACTIONS, Effect
from pdevdb.facts.editor import Editor, clean
from pdevdb.facts.revision import Revision, lemma_query
from pdevdb.facts.trial import trial_copy
from pdevdb.facts.wording_notes import needs_rating
from pdevdb.facts.writer import revision_of
from pdevdb.reading.edit_table import Edit
from pdevdb.store import Database
from pdevdb.store.lookup import find_lemma


class Edited(NamedTuple):
    revision: int | None  # None for a dry run, or if nothing changed.
    is_change: bool
    effects: list[tuple[Edit, Effect]]
    needs: dict[str, str]  # By lemma: what now needs rating, in words.


def make_edits(db: Database, edits: Sequence[Edit], why: str | None = None, *, dry_run: bool = False) -> Edited:
    """Make all the edits in their order, or raise an error and make none."""
    edits = [_with_its_lemma(db, edit) for edit in edits]
    lemmas = list(dict.fromkeys(edit.lemma for edit in edits))
    if dry_run:
        with trial_copy(db, lemmas):
            return _make(Revision(db, lemmas=lemma_query(lemmas)), edits, why)._replace(revision=None)
    with revision_of(db, lemmas=lemmas) as revision:
        return _make(revision, edits, why)


def _make(revision: Revision, edits: list[Edit], why: str | None) -> Edited:
    db = revision.db
    effects = []
    for edit in track(edits, "Editing", len(edits)):
        with _naming_its_place(edit):
            _refuse_lost_zeros(db, edit)
            effects.append((edit, ACTIONS[edit.action](Editor(db, edit.lemma, revision.number), edit)))
    needs = needs_rating(db, [edit.lemma for edit in edits])

    summaries = [f"{edit.lemma}: {effect.summary}" for edit, effect in effects]
    reasons = [clean(edit.why) for edit in edits]
    if len(set(reasons)) > 1:  # Each edit keeps its own reason.
        reasons = [reason and f"{summary}: {reason}" for summary, reason in zip(summaries, reasons, strict=True)]
    all_reasons = "; ".join(dict.fromkeys(filter(None, [clean(why), *reasons])))
    actions = listed(list(dict.fromkeys(edit.action for edit in edits)))
    revision.close(actions, "; ".join(summaries), all_reasons)
    return Edited(revision.number if revision.changed else None, bool(revision.changed), effects, needs)


def _with_its_lemma(db: Database, edit: Edit) -> Edit:
    with _naming_its_place(edit):
        check_choice("action", edit.action, ACTIONS)
        return edit._replace(lemma=find_lemma(db, edit.lemma))


def _refuse_lost_zeros(db: Database, edit: Edit) -> None:
    """Refuse 1.1 from a number cell where the lemma has 1.10, which a spreadsheet stores as the same number."""
    for column in edit.number_cells:
        table, noun = ("pattern", "pattern") if column == "patterns" else ("kwic", "KWIC")
        [number] = getattr(edit, column)
        is_twin = f"rtrim({table}_id, '0') = $2 AND {table}_id <> $2"
        twin = db.value(f"SELECT min({table}_id) FROM {table} WHERE lemma = $1 AND {is_twin}", edit.lemma, number)
        if twin:
            cause = f"the column {column} holds the number {number}, which may stand for {noun} {twin} of {edit.lemma}"
            raise PdevdbError(cause, "Format the column as text, and type the id again.")


@contextmanager
def _naming_its_place(edit: Edit) -> Iterator[None]:
    try:
        yield
    except PdevdbError as error:
        if not edit.place:
            raise
        raise PdevdbError(f"No edit was made. {edit.place}: {error.cause}", error.remedy) from None
