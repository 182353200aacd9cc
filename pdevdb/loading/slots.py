"""Slots and semlabels, which are read off the definitions and kept in step with them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from pdevdb.loading.batch import Batch, select_rows
from pdevdb.notation import Definition, NotationError, parse_definition

_WORDNET_FIELDS = (("definition", "definition"), ("implicature", "gloss"))


class Definitions:
    """Parses each definition once, in the study's language."""

    def __init__(self, batch: Batch, language: str) -> None:
        self._batch, self._db, self._language = batch, batch.db, language
        self._parsed: dict[tuple[str, str], Definition] = {}
        self._lemmatise = lru_cache(maxsize=None)(self._lemma_of)

    def refuse_unreadable(self) -> None:
        """Withdraw the staged patterns whose notation cannot be read, and flag the idioms and phrasal verbs."""
        query = "SELECT origin, line, lemma, definition FROM new_pattern WHERE definition IS NOT NULL"
        faults, flags = [], []
        for origin, line, lemma, text in self._db.execute(query).fetchall():
            try:
                parsed = self._parsed[lemma, text] = self._parse(lemma, text)
            except NotationError as error:
                faults.append((origin, line, "definition", _cause(error, text), error.remedy))
                continue
            if parsed.flag:
                flags.append((origin, line, parsed.flag))
        same_row = "new_pattern.origin = given.origin::INTEGER AND new_pattern.line = given.line::INTEGER"
        if faults:
            self._batch.report_rows(faults)
            rows, text = select_rows("origin line", [fault[:2] for fault in faults])
            for table in {"pattern", "pattern_example", "extra_value"} & self._batch.staged:
                delete = f"DELETE FROM new_{table} AS new_pattern USING ({rows}) AS given WHERE {same_row}"
                self._db.execute(delete, text)
        if flags:
            rows, text = select_rows("origin line flag", flags)
            self._db.execute(f"UPDATE new_pattern SET flag = given.flag FROM ({rows}) AS given WHERE {same_row}", text)

    def store_slots(self, *, anew: bool) -> None:
        """Fill in the slots of the staged patterns and of any that have none; or, `anew`, those of all."""
        db = self._db
        staged = " UNION ALL ".join(
            f"SELECT lemma, pattern_id FROM new_{table} WHERE definition IS NOT NULL"
            for table in {"pattern", "wordnet_sense"} & self._batch.staged
        )
        for table in ("slot", "slot_label") if anew or staged else ():
            db.execute(f"DELETE FROM {table}" + ("" if anew else f" WHERE (lemma, pattern_id) IN ({staged})"))
        wanted = db.execute("""
            SELECT lemma, pattern_id, definition FROM pattern ANTI JOIN slot USING (lemma, pattern_id)
            WHERE definition IS NOT NULL""").fetchall()
        if not wanted:
            return
        # A dictionary has few distinct slots, so each is sent once, and the patterns point to them.
        numbers: dict[object, int] = {}
        uses = [
            (lemma, pattern_id, [numbers.setdefault(slot, len(numbers)) for slot in parsed.slots])
            for lemma, pattern_id, text in wanted
            if (parsed := self._parsed.get((lemma, text)) or self._parse_stored(lemma, pattern_id, text))
        ]
        slots_query, slots = select_rows("slot labels optional marker determiner text", list(numbers))  # type: ignore[arg-type]
        uses_query, used = select_rows("lemma pattern_id numbers", uses)
        placed = self._batch.temporary(
            f"""SELECT * EXCLUDE (number) FROM (
                SELECT lemma, pattern_id, unnest(list) AS number, generate_subscripts(list, 1) AS position
                FROM (SELECT *, numbers::INTEGER[] AS list FROM ({uses_query}))
            ) JOIN (
                SELECT row_number() OVER () - 1 AS number, * REPLACE (from_json(labels, '[["VARCHAR"]]') AS labels)
                FROM ({slots_query})
            ) USING (number)""",
            *(used, slots),
        )
        db.execute(f"INSERT INTO slot BY NAME SELECT * EXCLUDE (labels) FROM {placed}")
        db.execute(f"""
            INSERT INTO slot_label BY NAME FROM (
                SELECT DISTINCT lemma, pattern_id, slot, coalesce(final.label, pair[1]) AS label, pair[2] AS kind
                FROM (SELECT *, unnest(labels) AS pair FROM {placed})
                LEFT JOIN ({_FINAL_LABELS}) AS final ON alias = pair[1]
            ) ANTI JOIN slot_label USING (lemma, pattern_id, slot, label, kind)""")

    def _parse(self, lemma: str, text: str) -> Definition:
        return parse_definition(text, lemma.removesuffix(".v").replace("_", " "), self._language, self._lemmatise)

    def _parse_stored(self, lemma: str, pattern_id: str, text: str) -> Definition | None:
        try:
            return self._parse(lemma, text)
        except NotationError as error:
            cause = f"pattern {pattern_id} of {lemma} in the study cannot be read as {self._language!r}: "
            self._batch.fault(0, None, None, cause + _cause(error, text), f"Check --language. {error.remedy}")
            return None

    def _lemma_of(self, word: str) -> str:
        import simplemma

        try:
            return simplemma.lemmatize(word, "hbs" if self._language == "hr" else self._language)
        except ValueError:  # It has no word list for the language.
            return word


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
    staged = [f"SELECT lemma, pattern_id FROM new_{name}" for name in {"pattern", "wordnet_sense"} & batch.staged]
    if not staged or not ("wordnet_sense" in batch.staged or db.value("SELECT count(*) FROM wordnet_sense")):
        yield
        return
    for ours, theirs in _WORDNET_FIELDS:
        # Where the file says the same as WordNet, there is nothing to give way.
        others = [f"SELECT lemma, pattern_id, {ours} AS text FROM new_pattern"] * ("pattern" in batch.staged)
        others += [f"SELECT lemma, pattern_id, {theirs} AS text FROM new_wordnet_sense"] * (
            "wordnet_sense" in batch.staged
        )
        db.execute(f"""
            UPDATE pattern SET {ours} = NULL FROM (
                SELECT DISTINCT lemma, pattern_id, {theirs} FROM wordnet_sense
                JOIN ({" UNION ALL ".join(others)}) USING (lemma, pattern_id) WHERE text <> {theirs}
            ) AS sense WHERE {same} AND pattern.{ours} = sense.{theirs}""")
    yield
    db.execute(f"""
        UPDATE pattern SET definition = coalesce(pattern.definition, sense.definition), implicature = coalesce(implicature, gloss)
        FROM wordnet_sense AS sense WHERE {same} AND (pattern.definition IS NULL OR implicature IS NULL)""")
