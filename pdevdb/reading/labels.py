"""Labels that mean "none of the above". Such a label is no pattern: a KWIC that has it is unclassified."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pdevdb.common.errors import PdevdbError
from pdevdb.common.lemmas import lemma_key
from pdevdb.common.wording import Mark, command_line, counted, listed
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.cells import Cells
from pdevdb.reading.faults import shown
from pdevdb.reading.pattern_ids import staged_mentions
from pdevdb.store import Database

MEANINGS = "detail.label_meaning"
NO_PATTERNS = "no patterns"  # In Batch.shared: a table of the lemmas and labels that this load takes for unclassified.

_SURE = r"(?i)other|none[ _-]of[ _-](the[ _-]above|these)"
_IS_SURE = f"CASE WHEN strlen(label) > 4 THEN regexp_full_match(label, '{_SURE}') END"  # Most labels are digits.


class _Label(NamedTuple):
    lemma: str
    label: str
    gloss: str | None
    has_definition: bool


def read_label_meanings(cells: Cells) -> None:
    meanings = {name: name for name in ("unclassified", "pattern")}
    meaning = cells.choice("meaning", meanings, "Write unclassified or pattern.")
    label = cells.cell("label")
    columns = {"lemma": cells.id("lemma"), "label": label, "meaning": meaning, "gloss": cells.text("gloss")}
    cells.stage(MEANINGS, columns, "label IS NOT NULL AND meaning IS NOT NULL")


def settle_labels(batch: Batch, *, is_export: bool) -> None:
    """Take out of the staged rows each label that the user, the study or its own plain words make unclassified."""
    options = batch.options
    is_asked = bool(options.unclassified or options.real_pattern)
    if not (is_asked or "pattern" in batch.staged or staged_mentions(batch)):
        return
    has_meanings = MEANINGS in batch.staged or batch.db.value(f"SELECT count(*) FROM {MEANINGS}")
    labels = _labels(batch, "true" if is_asked or has_meanings else _IS_SURE)
    if not (is_asked or batch.size(labels)):
        return
    real = _named(batch, labels, "--real-pattern", options.real_pattern)
    said = _named(batch, labels, "--unclassified", options.unclassified)
    for both in sorted(real & said)[:1]:
        cause = f"--unclassified and --real-pattern both name {shown(both.label)} of {both.lemma}"
        raise PdevdbError(cause, "Give one of the two.")
    sure = set() if is_export else _sure(batch, labels) - real
    _stage_meanings(batch, dict.fromkeys(said | sure, "unclassified") | dict.fromkeys(real, "pattern"))
    unclassified = sorted(said | sure | (_known(batch, labels) - real))
    if not unclassified:
        return
    with batch.db.registered("given", by_column("lemma label", [each[:2] for each in unclassified])):
        table = batch.shared[NO_PATTERNS] = batch.temporary("FROM given")
    _take_out(batch, table)
    names = listed([shown(name) for name in dict.fromkeys(each.label for each in unclassified)], 5)
    n_lemmas = counted(len({each.lemma for each in unclassified}), "lemma")
    batch.note(f'Read as "no pattern fits", in {n_lemmas}: {names}.')
    if sure - said:
        batch.note("If such a label is a real pattern, load again with --real-pattern LABEL --replace.")


def _labels(batch: Batch, condition: str) -> str:
    """Return a temporary table of such labels as the study or the files name, each with its newest gloss."""
    uses = ["SELECT lemma, pattern_id AS label, implicature, definition, true AS is_stored FROM pattern"]
    uses.append(f"SELECT lemma, label, gloss, NULL, false FROM {MEANINGS} WHERE meaning = 'unclassified'")
    if "pattern" in batch.staged:
        uses.append("SELECT lemma, pattern_id, implicature, definition, NULL FROM new_pattern")
    for table, column in staged_mentions(batch):
        used = f"SELECT DISTINCT lemma, {column} AS label FROM {table} WHERE {condition}"
        uses.append(f"SELECT lemma, label, NULL, NULL, NULL FROM ({used})")
    return batch.temporary(f"""
        SELECT lemma, label,
            coalesce(max(implicature) FILTER (is_stored IS NULL), max(implicature)) AS gloss,
            count(definition) > 0 AS has_definition,
            coalesce(bool_or(is_stored), false) AS is_stored,
            bool_or(is_stored IS NULL) AS is_staged
        FROM ({" UNION ALL ".join(uses)})
        WHERE label NOT IN ('unclassified', 'not_this_verb') AND {condition} GROUP BY ALL""")


def _select(batch: Batch, labels: str, condition: str, *parameters: object) -> set[_Label]:
    columns = "lemma, label, gloss, has_definition"
    rows = batch.db.execute(f"SELECT {columns} FROM {labels} AS used WHERE {condition}", *parameters)
    return set(map(_Label._make, rows.fetchall()))


def _named(batch: Batch, labels: str, option: str, values: Sequence[str]) -> set[_Label]:
    """Return the labels that an option names: as LABEL, as LEMMA:LABEL, or by their gloss."""
    found = set()
    for value in values:
        # A part of a gloss is enough only where that looks the part: many a real gloss has the word `other`.
        is_part = "contains(lower(gloss), lower($1)) AND detail.looks_unclassified(gloss)"
        by_gloss = f"lower(gloss) = lower($1) OR ({is_part})"
        is_label = "lower(label) = lower($1)"
        named = _select(batch, labels, is_label, value)
        looking_so = _select(batch, labels, f"{is_label} AND detail.looks_unclassified(gloss)", value)
        if looking_so:
            named -= _real_ones(batch, named - looking_so, option, value)
        named |= _select(batch, labels, f"label <> $1 AND length($1) > 3 AND ({by_gloss})", value)
        lemma, _, label = value.partition(":")
        if not named and label:
            alike = _select(batch, labels, is_label, label)
            named = {each for each in alike if lemma_key(each.lemma) == lemma_key(lemma)}
        if not named:
            batch.note(f"{option} {value} has no effect: no label or gloss is written so.")
        found |= named
    return found


def _real_ones(batch: Batch, others: set[_Label], option: str, value: str) -> set[_Label]:
    """One verb's 7 may be "none of the above" and another's a sense. Only the first is meant."""
    real = {each for each in others if each.gloss or each.has_definition}
    if real:
        lemmas = listed(sorted(each.lemma for each in real), 5)
        batch.note(f"{option} {value} leaves {lemmas} alone, where it has a meaning. Write LEMMA:{value} to name one.")
    return real


def _sure(batch: Batch, labels: str) -> set[_Label]:
    """Return the new labels that say it in so many words."""
    is_new = f"NOT is_stored AND (lemma, label) NOT IN (SELECT lemma, label FROM {MEANINGS})"
    return _select(batch, labels, f"{_IS_SURE} AND NOT has_definition AND {is_new}")


def _known(batch: Batch, labels: str) -> set[_Label]:
    """Return the staged labels that were unclassified before, unless a new pattern has since taken the id."""
    tables = [MEANINGS, "new_label_meaning"] if MEANINGS in batch.staged else [MEANINGS]
    known = " UNION ".join(f"SELECT lemma, label, meaning, gloss FROM {table}" for table in tables)
    is_known = f"""EXISTS (
        FROM ({known}) AS known WHERE (known.lemma, known.label, meaning) = (used.lemma, used.label, 'unclassified')
            AND (coalesce(known.gloss = used.gloss, true) OR detail.looks_unclassified(used.gloss)))"""
    return _select(batch, labels, f"is_staged AND NOT is_stored AND NOT has_definition AND {is_known}")


def _stage_meanings(batch: Batch, meanings: dict[_Label, str]) -> None:
    # They are the user's word and no file's rows, so their origin is the study itself.
    rows = [(0, each.lemma, each.label, meaning, each.gloss) for each, meaning in meanings.items()]
    batch.stage_rows(MEANINGS, 0, "lemma label meaning gloss", sorted(rows, key=lambda row: row[:3]))


def _take_out(batch: Batch, labels: str) -> None:
    """Make staged choices of these labels unclassified, keep their ratings as other cells, and drop the rest."""
    db = batch.db
    is_label = f"(lemma, {{}}) IN (SELECT lemma, label FROM {labels})"
    if "best_pattern" in batch.staged:
        is_chosen = is_label.format("pattern_id")
        db.execute(f"UPDATE new_best_pattern SET pattern_id = 'unclassified', exploitation = NULL WHERE {is_chosen}")
        batch.may_repeat.add("best_pattern")
    if "rating" in batch.staged and db.value(f"SELECT EXISTS (FROM new_rating SEMI JOIN {labels} USING (lemma))"):
        batch.stage("extra_value", as_other_cells("new_rating", labels, "origin, line,"))
    naming = staged_mentions(batch) + [("new_pattern", "pattern_id")] * ("pattern" in batch.staged)
    for table, column in naming:
        db.execute(f"DELETE FROM {table} WHERE {is_label.format(column)}")


def as_other_cells(ratings: str, labels: str, more_columns: str = "") -> str:
    """Return a query for the ratings of such labels as rows of extra_value. They rate no pattern, but are kept."""
    return rf"""
        SELECT {more_columns} lemma, kwic_id, annotator, 'rating of ' || pattern_id AS name,
            regexp_replace(score::VARCHAR, '\.0$', '') AS value
        FROM {ratings} WHERE (lemma, pattern_id) IN (SELECT lemma, label FROM {labels})"""


def questions(db: Database, mark: Mark = str) -> list[str]:
    """Return a question for each wording that only looks like "none of the above", with the commands that answer it."""
    # The view's expressions take long to compile, and can match only where there are words.
    has_words = "implicature IS NOT NULL OR NOT regexp_full_match(pattern_id, '[0-9.]+')"
    if not db.value(f"SELECT count(*) FROM pattern WHERE definition IS NULL AND ({has_words})"):
        return []
    lemmas_of = defaultdict(list)
    doubtful = db.execute("SELECT *, detail.looks_unclassified(gloss) FROM detail.doubtful_label ORDER BY ALL")
    for lemma, label, gloss, is_by_gloss in doubtful.fetchall():
        wording = label
        if is_by_gloss:
            is_easy_to_type = len(gloss) > 3 and set(gloss).isdisjoint('"$`!\\\n')
            wording = gloss if is_easy_to_type else f"{lemma}:{label}"
        lemmas_of[wording].append(f"{mark(lemma)} {label}")
    found = []
    for wording, places in list(lemmas_of.items())[:5]:
        yes, no = (command_line(db.path, "load", option, wording) for option in ("--unclassified", "--real-pattern"))
        found.append(
            f"Does {shown(wording)} ({listed(places, 3)}) mean that no pattern fits? If so, run `{yes}`; "
            f"until then it counts as a pattern, and its lines as covered. If it is a real pattern, run `{no}`."
        )
    if len(lemmas_of) > 5:
        found.append(f"The same may be asked of {len(lemmas_of) - 5:,} more, which detail.doubtful_label lists.")
    return found
