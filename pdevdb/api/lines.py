"""A lemma's concordance, and its word sketch."""

from collections.abc import Sequence
from functools import partial

from pdevdb.analysis.diagnosis.names import names_of
from pdevdb.api.answer import Answer
from pdevdb.api.records import typed_rows
from pdevdb.classify import next_lines
from pdevdb.classify.concordance import concordance, grouped, sorted_by_side
from pdevdb.classify.parses import parse_missing, parse_tagged_lines
from pdevdb.common.choices import check_choice, several
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted
from pdevdb.output.pages.briefs import named_rows
from pdevdb.output.pages.concordance import concordance_page
from pdevdb.store import Database
from pdevdb.store.lookup import find_lemma, find_pattern

_OTHER_TAGS = {"u": "unclassified", "x": "not_this_verb"}
_NOT_PATTERNS = "These groups are constructions, not patterns: one may hold several meanings, or only part of one."


def lines(
    db: Database,
    lemma: str,
    *,
    patterns: Sequence[str] = (),
    untagged: bool = False,
    sort: str | None = None,
    group: bool = False,
    next: int | None = None,
    top: int | None = None,
    encoder: str | None = None,
) -> Answer:
    """A lemma's lines, aligned on the verb. `sort` is left or right, and `group` adds each line's construction.

    `next` takes that many untagged lines, those most worth tagging first, as `encoder` sees them.
    """
    check_choice("side to sort by", sort, ["left", "right"])
    _check_counts(next=next, top=top)
    lemma = lemma_with_lines(db, lemma)
    tags = [_tag(db, lemma, name) for name in several(patterns)]
    if next and tags:
        raise PdevdbError("--next chooses among the untagged lines", "Leave out --pattern or --next.")
    if encoder and not next:
        raise PdevdbError("Only --next uses an encoder", "Add --next N, or leave out --encoder.")
    records = concordance(db, lemma, tags, untagged=untagged)
    notes = []
    if next:
        by_id = {record["kwic_id"]: record for record in records}
        records = [by_id[kwic_id] for kwic_id in next_lines(db, lemma, next, encoder=encoder)]
        notes.append("These lines are chosen to teach most. They are no random sample, so do not count shares in them.")
    if sort:
        records = sorted_by_side(records, sort)
    if group:
        records = grouped(db, lemma, records)
        notes.append(_NOT_PATTERNS)
    shown = records[:top]
    if not records:
        notes = [f"{lemma} has no {'untagged' if untagged or next else 'such'} lines."]
    elif len(shown) < len(records):
        notes.append(f"These are the first {len(shown):,} of {counted(len(records), 'line')}.")
    is_exploited = any(record["exploitation"] for record in shown)
    tag_columns = ["pattern_id", *["exploitation"] * is_exploited]
    columns = ["lemma", "kwic_id", *tag_columns, *["construction"] * group, "left", "node", "right"]
    page = partial(concordance_page, shown, names_of(db, lemma))
    return Answer(typed_rows(db, shown, dict.fromkeys(columns, "VARCHAR")), notes, page)


def sketch(db: Database, lemma: str, *, top: int = 5, untagged: bool = False) -> Answer:
    """Each pattern's most typical collocates in each relation: frequent with it, and rare with the verb's others.

    With `untagged`, or before any line has a pattern, it gives the commonest collocates of the untagged lines.
    """
    _check_counts(top=top)
    lemma = lemma_with_lines(db, lemma)
    untagged = untagged or not db.value("SELECT count(*) FROM detail.tagged_line WHERE lemma = ?", lemma)
    waiting = "FROM detail.located_line ANTI JOIN detail.line_tag USING (lemma, kwic_id) WHERE lemma = ?"
    n_untagged = db.value(f"SELECT count(*) {waiting}", lemma)
    notes = []
    if untagged:
        parse_missing(db, "detail.line_parse", waiting, lemma)
        notes.append(f"This sketch is of {counted(n_untagged, 'untagged line')}, and so of no one pattern.")
    else:
        parse_tagged_lines(db, lemma)
        if n_untagged:
            notes.append(f"It leaves out {counted(n_untagged, 'untagged line')}, which --untagged sketches.")
    rows = db.sql(
        """
        SELECT pattern_id, relation, max(n_relation_lines) AS n_lines,
            list(format('{} ({})', collocate, n_lines) ORDER BY n_lines * share DESC, collocate)[:$2]
                .array_to_string(', ') AS collocates
        FROM detail.pattern_collocate WHERE lemma = $1 AND (pattern_id IS NULL) = $3
        GROUP BY pattern_id, relation
        -- Relations far rarer than the pattern's commonest are mostly the parser's slips.
        QUALIFY 10 * max(n_relation_lines) >= max(max(n_relation_lines)) OVER (PARTITION BY pattern_id)
        ORDER BY natural_key(pattern_id), max(n_relation_lines) DESC, relation
        """,
        lemma,
        top,
        untagged,
    )
    by_use = rows.select("*, max(n_lines) OVER (PARTITION BY pattern_id) AS n_uses")
    by_use = by_use.order("n_uses DESC, natural_key(pattern_id), n_lines DESC, relation").select("* EXCLUDE (n_uses)")
    return Answer(rows, notes, brief=partial(named_rows, db, by_use, lemma))


def lemma_with_lines(db: Database, typed: str) -> str:
    """Return the lemma as the study spells it, or refuse one that has no line with a text."""
    lemma = find_lemma(db, typed)
    if not db.value("SELECT count(text) FROM kwic WHERE lemma = ?", lemma):
        command = command_line(db.path, "load", "CORPUS.txt", "--as", "corpus", "--lemma", lemma)
        raise PdevdbError(f"The study has no lines of {lemma} with a text", f"Load a concordance, or run: {command}")
    return lemma


def _tag(db: Database, lemma: str, name: str) -> str:
    for letter, tag in _OTHER_TAGS.items():
        if name in (letter, tag):
            return tag
    return find_pattern(db, lemma, name)


def _check_counts(**counts: int | None) -> None:
    for option, count in counts.items():
        if count is not None and count < 1:
            raise PdevdbError(f"--{option} cannot be {count}", "Give 1 or more.")
