"""Slots and semlabels, which are read off the definitions and kept in step with them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pdevdb.common.errors import PdevdbError
from pdevdb.common.lemmas import headword
from pdevdb.notation import Definition, NotationError, parse_definition
from pdevdb.reading.batch import Batch, RowFault, by_column
from pdevdb.reading.limits import MAX_PATTERNS
from pdevdb.reading.options import LoadOptions
from pdevdb.store import Database
from pdevdb.store.language import language_of
from pdevdb.text.language import lemmatise

_WORDNET_FIELDS = (("definition", "definition"), ("implicature", "gloss"))


def compute(db: Database) -> None:
    """Read all definitions again, after SQL or another tool has changed some."""
    batch = Batch(db, LoadOptions())
    Definitions(batch, language_of(db)).store_slots(anew=True)
    if faults := batch.all_faults():
        raise PdevdbError(f"The definition of {faults[0].cause}", "Mend it with `pdevdb sql --write`.")


class Definitions:
    """Parses each definition once, in the study's language."""

    def __init__(self, batch: Batch, language: str) -> None:
        self._batch, self._db, self._language = batch, batch.db, language
        self._parsed: dict[tuple[str, str], Definition] = {}
        self._stored_faults: list[RowFault] = []
        self._lemmatise = partial(lemmatise, language)

    def parse_staged(self) -> None:
        """Withdraw the staged patterns that cannot be read, and flag idioms and phrasal verbs."""
        query = f"""SELECT origin, line, lemma, definition FROM new_pattern WHERE definition IS NOT NULL
            QUALIFY count(DISTINCT pattern_id) OVER (PARTITION BY lemma) <= {MAX_PATTERNS}"""  # Refused, so not parsed.
        rows = self._db.execute(query).fetchall() if "pattern" in self._batch.staged else []
        faults, flags = self._parse_all(rows)
        same_row = "new.origin = given.origin AND new.line = given.line"
        if faults:
            self._batch.report_rows(faults)
            with self._db.registered("given", by_column("origin line", [fault[:2] for fault in faults])):
                for table in {"pattern", "pattern_example", "extra_value"} & self._batch.staged:
                    self._db.execute(f"DELETE FROM new_{table} AS new USING given WHERE {same_row}")
        if flags:
            with self._db.registered("given", by_column("origin line flag", flags)):
                self._db.execute(f"UPDATE new_pattern AS new SET flag = given.flag FROM given WHERE {same_row}")

    def _parse_all(self, rows: list[tuple[int, int, str, str]]) -> tuple[list[RowFault], list[tuple[int, int, str]]]:
        faults: list[RowFault] = []
        flags = []
        for origin, line, lemma, text in rows:
            try:
                parsed = self._parsed[lemma, text] = self._parse(lemma, text)
            except NotationError as error:
                faults.append((origin, line, "definition", _cause(error, text), error.remedy))
                continue
            if parsed.flag:
                flags.append((origin, line, parsed.flag))
        return faults, flags

    def store_slots(self, *, anew: bool) -> None:
        """Make the slots of the staged patterns and of any that lack theirs, or `anew` of all."""
        db = self._db
        renewed = " UNION ALL ".join(
            f"SELECT lemma, pattern_id FROM new_{table} WHERE definition IS NOT NULL"
            for table in {"pattern", "wordnet_sense"} & self._batch.staged
        )
        if db.value("SELECT EXISTS (FROM slot) OR EXISTS (FROM slot_label)"):
            if anew or renewed:
                db.execute("DELETE FROM slot" + ("" if anew else f" WHERE (lemma, pattern_id) IN ({renewed})"))
            db.execute("DELETE FROM slot_label WHERE (lemma, pattern_id) NOT IN (SELECT lemma, pattern_id FROM slot)")
        wanted = db.execute("""
            SELECT lemma, pattern_id, definition FROM pattern ANTI JOIN slot USING (lemma, pattern_id)
            WHERE definition IS NOT NULL""").fetchall()
        aliases = dict(db.execute(_FINAL_LABELS).fetchall())
        for table, columns in self._slot_tables(wanted, aliases).items():
            db.insert(table, columns)
        self._batch.report_rows(self._stored_faults)

    def _slot_tables(
        self, wanted: list[tuple[str, str, str]], aliases: dict[str, str]
    ) -> dict[str, dict[str, Sequence[object]]]:
        slots = [
            (lemma, pattern_id, position, *slot)
            for lemma, pattern_id, text in wanted
            if (parsed := self._parsed.get((lemma, text)) or self._parse_stored(lemma, pattern_id, text))
            for position, slot in enumerate(parsed.slots, 1)
        ]
        labels = dict.fromkeys(
            (lemma, pattern_id, name, aliases.get(label, label), kind)
            for lemma, pattern_id, _, name, members, *_ in slots
            for label, kind in members
        )
        tables = {}
        if slots:
            tables["slot"] = by_column("lemma pattern_id position slot labels optional marker determiner text", slots)
            del tables["slot"]["labels"]
        if labels:
            tables["slot_label"] = by_column("lemma pattern_id slot label kind", list(labels))
        return tables

    def _parse(self, lemma: str, text: str) -> Definition:
        return parse_definition(text, headword(lemma), self._language, self._lemmatise)

    def _parse_stored(self, lemma: str, pattern_id: str, text: str) -> Definition | None:
        try:
            return self._parse(lemma, text)
        except NotationError as error:
            cause = f"pattern {pattern_id} of {lemma} in the study cannot be read as {self._language!r}: "
            self._stored_faults.append((0, 0, None, cause + _cause(error, text), f"Check --language. {error.remedy}"))
            return None


# An alias may point to another alias. Circles were refused when the aliases were read.
_FINAL_LABELS = """
    WITH RECURSIVE chain AS (
        SELECT alias, label FROM label_alias
        UNION SELECT chain.alias, next.label FROM chain JOIN label_alias AS next ON next.alias = chain.label
    ) FROM chain WHERE label NOT IN (SELECT alias FROM label_alias)"""


def _cause(error: NotationError, text: str) -> str:
    before, after = text[: error.position], text[error.position :]
    excerpt = f"{'...' * (len(before) > 40)}{before[-40:]}>>>{after[:40]}{'...' * (len(after) > 40)}"
    return f"{error.cause}, at character {error.position + 1}: " + re.sub(r"\s", " ", excerpt)


@contextmanager
def wordnet_set_aside(batch: Batch) -> Iterator[None]:
    """WordNet's frames and glosses only fill gaps, so they give way to a study's own, whichever was loaded first."""
    db = batch.db
    same = "pattern.lemma = sense.lemma AND pattern.pattern_id = sense.pattern_id"
    staged = {"pattern", "wordnet_sense"} & batch.staged
    if "wordnet_sense" not in staged and not (staged and db.value("SELECT EXISTS (FROM wordnet_sense)")):
        yield
        return
    for ours, theirs in _WORDNET_FIELDS:
        # Where the new text is the same as WordNet's, nothing needs to give way.
        texts = " UNION ALL ".join(
            f"SELECT lemma, pattern_id, {ours if table == 'pattern' else theirs} AS text FROM new_{table}"
            for table in staged
        )
        db.execute(f"""
            UPDATE pattern SET {ours} = NULL FROM (
                SELECT DISTINCT lemma, pattern_id, {theirs}
                FROM wordnet_sense JOIN ({texts}) USING (lemma, pattern_id) WHERE text <> {theirs}
            ) AS sense WHERE {same} AND pattern.{ours} = sense.{theirs}""")
    yield
    db.execute(f"""
        UPDATE pattern
        SET definition = coalesce(pattern.definition, sense.definition), implicature = coalesce(implicature, gloss)
        FROM wordnet_sense AS sense WHERE {same} AND (pattern.definition IS NULL OR implicature IS NULL)""")
