"""Slots and semlabels, which are read off the definitions."""

import re
from functools import lru_cache, partial

from pdevdb.common.errors import PdevdbError
from pdevdb.common.lemmas import headword
from pdevdb.facts.tables import of_lemmas
from pdevdb.notation import Definition, NotationError, parse_definition
from pdevdb.notation.model import CACHE_SIZE
from pdevdb.reading.batch import by_column
from pdevdb.store import Database
from pdevdb.store.language import language_of
from pdevdb.text.language import lemmatise

# An alias may point to another alias. Circles were refused when the aliases were read.
_FINAL_LABELS = """
    WITH RECURSIVE chain AS (
        SELECT alias, label FROM label_alias
        UNION SELECT chain.alias, next.label FROM chain JOIN label_alias AS next ON next.alias = chain.label
    ) FROM chain WHERE label NOT IN (SELECT alias FROM label_alias)"""


@lru_cache(CACHE_SIZE)  # A load parses each definition to check it, and again for its slots.
def parse(lemma: str, text: str, language: str) -> Definition:
    return parse_definition(text, headword(lemma), language, partial(lemmatise, language))


def cause_of(error: NotationError, text: str) -> str:
    """Return what is wrong with a definition, with >>> at the place."""
    before, after = text[: error.position], text[error.position :]
    excerpt = f"{'...' * (len(before) > 40)}{before[-40:]}>>>{after[:40]}{'...' * (len(after) > 40)}"
    return f"{error.cause}, at character {error.position + 1}: " + re.sub(r"\s", " ", excerpt)


def parse_or_refuse(lemma: str, pattern_id: str, text: str, language: str) -> Definition:
    try:
        return parse(lemma, text, language)
    except NotationError as error:
        cause = f"The definition of pattern {pattern_id} of {lemma} cannot be read: {cause_of(error, text)}"
        raise PdevdbError(cause, error.remedy) from None


def fill_slots(db: Database, lemmas: str | None) -> None:
    """Add the slots and semlabels of the lemmas in the table named, or of all."""
    language = language_of(db)
    aliases = dict(db.execute(_FINAL_LABELS).fetchall())
    defined = f"SELECT lemma, pattern_id, definition FROM pattern WHERE definition IS NOT NULL AND {of_lemmas(lemmas)}"
    slots = []
    labels = {}  # A dict keeps their order.
    for lemma, pattern_id, text in db.execute(defined).fetchall():
        for position, slot in enumerate(parse_or_refuse(lemma, pattern_id, text, language).slots, 1):
            slots.append(
                (lemma, pattern_id, position, slot.name, slot.optional, slot.marker, slot.determiner, slot.text)
            )
            for label, kind in slot.labels:
                labels[lemma, pattern_id, slot.name, aliases.get(label, label), kind] = True
    parse.cache_clear()  # This was their last use.
    if slots:
        db.insert("slot", by_column("lemma pattern_id position slot optional marker determiner text", slots))
    if labels:
        db.insert("slot_label", by_column("lemma pattern_id slot label kind", list(labels)))
