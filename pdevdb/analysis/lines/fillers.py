"""The stage that finds the words which fill each slot in a pattern's lines.

A pattern's lines are its examples and the tagged KWICs that nobody rated. Choices made on rated KWICs are never used:
two patterns chosen for one line would share its words, and the distance would restate the rivalry it is tested
against. In a lemma without other tagged lines, each KWIC goes to the pattern whose meaning it is nearest.
"""

import re
from collections import Counter

from pdevdb.analysis.lines.kwics import LineRecord, parsed_targets
from pdevdb.analysis.lines.meanings import Meanings, stored_vectors
from pdevdb.common.errors import PdevdbError
from pdevdb.reading.batch import by_column
from pdevdb.store import Database
from pdevdb.text.grammar import arguments
from pdevdb.text.tree import Token

_LINES_PER_PATTERN = 100
_SLOTS = ("subject", "object", "indirect_object", "adverbial")
_PERSONAL = re.compile("i|me|we|us|you|he|him|she|her|(my|your|him|her)self|ourselves|whom?")


def compute(db: Database) -> None:
    counts = Counter[tuple[str, str, str, str]]()
    for line, tree, verb in parsed_targets(db, _lines(db), None):
        fillers = {(argument.slot, _word(tree.tokens[argument.token])) for argument in arguments(tree, verb)}
        for slot, word in fillers:
            if word and slot in _SLOTS:
                counts[line["lemma"], line["pattern_id"], slot, word] += 1
    if not counts:
        raise PdevdbError(
            "No pattern of a verb has a line with an argument in it", "Load a concordance, or entries with examples."
        )
    rows = [(*key, n_lines) for key, n_lines in counts.items()]
    db.insert("detail.slot_filler", by_column("lemma pattern_id slot word n_lines", rows))


def _lines(db: Database) -> list[LineRecord]:
    tagged = db.records(
        """
        SELECT lemma, pattern_id, text, target_start, target_end
        FROM (SELECT DISTINCT lemma, kwic_id, pattern_id FROM detail.included_best_pattern WHERE exploitation IS NULL)
        SEMI JOIN pattern USING (lemma, pattern_id) ANTI JOIN rating USING (lemma, kwic_id)
        JOIN kwic USING (lemma, kwic_id) WHERE text IS NOT NULL AND is_verb(lemma)
        QUALIFY row_number() OVER (PARTITION BY lemma, pattern_id ORDER BY md5(text), kwic_id) <= ? ORDER BY ALL
        """,
        _LINES_PER_PATTERN,
    )
    examples = db.records("""
        SELECT lemma, pattern_id, text, NULL AS target_start, NULL AS target_end, synonyms
        FROM pattern_example LEFT JOIN wordnet_sense USING (lemma, pattern_id)
        WHERE is_verb(lemma) AND lemma IN (SELECT lemma FROM detail.pattern_pair) ORDER BY ALL
    """)
    verbs = db.value("SELECT list(DISTINCT lemma) FROM kwic WHERE is_verb(lemma)") or []
    untagged_verbs = set(verbs) - {line["lemma"] for line in tagged}
    return tagged + examples + _guessed_lines(db, untagged_verbs)


def _guessed_lines(db: Database, lemmas: set[str]) -> list[LineRecord]:
    """Return the lemmas' KWICs, each with the pattern whose meaning it is nearest."""
    meanings = Meanings(db, *stored_vectors(db))
    guessed = []
    for lemma, lines, chances in meanings.guess_patterns(db, lemmas):
        patterns = meanings.pattern_ids[meanings.entries[lemma]]
        for line, nearest in zip(lines, chances.argmax(axis=1), strict=True):
            guessed.append(line | {"pattern_id": patterns[nearest]})
    return guessed


def _word(token: Token) -> str | None:
    """Return what a filler counts as. A pronoun such as `it` says nothing about its slot."""
    if token.pos == "PRON":
        return "person" if _PERSONAL.fullmatch(token.form.lower()) else None
    return token.lemma
