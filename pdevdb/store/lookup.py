"""Find lemmas and patterns by their names as people type them."""

from collections.abc import Sequence

from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database

_MOST_NAMED = 12


def find_lemma(db: Database, typed: str) -> str:
    """The lemma meant: `Suffer` finds `suffer.v`. Of several such, the only one with judgments is taken."""
    if db.value("SELECT lemma FROM lemma WHERE lemma = ?", typed):
        return typed
    spellings = """
        WITH names AS (
            SELECT lemma, lower(nfc_normalize(lemma)) AS name, replace(name, '_', ' ') AS whole, headword(name) AS bare,
                lower(nfc_normalize(trim(?))) AS given, replace(given, '_', ' ') AS typed
            FROM lemma
        )
    """
    matches = db.execute(
        f"""{spellings}
        SELECT lemma FROM names
        WHERE typed IN (whole, bare) OR (is_verb(name) AND is_verb(given) AND headword(given) = bare)
        QUALIFY rank() OVER (ORDER BY whole = typed DESC, lemma IN (SELECT lemma FROM kwic) DESC) = 1
        ORDER BY lemma
        """,
        typed,
    ).fetchall()
    if len(matches) == 1:
        return str(matches[0][0])
    if matches:
        raise PdevdbError(f"{typed!r} could be {' or '.join(lemma for (lemma,) in matches)}", "Give one of them.")
    near = db.execute(
        f"""{spellings}
        SELECT lemma, jaro_winkler_similarity(strip_accents(bare), strip_accents(typed)) AS likeness
        FROM names WHERE likeness > 0.8 ORDER BY likeness DESC, lemma LIMIT 3
        """,
        typed,
    ).fetchall()
    remedy = (
        f"Did you mean {' or '.join(lemma for lemma, _ in near)}?" if near else 'List them: pdevdb sql "FROM lemma"'
    )
    raise PdevdbError(f"The study has no lemma {typed!r}", remedy)


def find_pattern(db: Database, lemma: str, typed: str) -> str:
    """Return the pattern meant. A WordNet sense key may be cut to its numbers: 2:32:01."""
    if not isinstance(typed, str):  # as a number, 1.10 would be 1.1
        raise PdevdbError(f"The pattern id {typed!r} is not text", f'Put it in quotes: "{typed}".')
    known = _patterns(db, lemma)
    matches = [typed] if typed in known else [pattern for pattern in known if _short(pattern) == _short(typed)]
    if len(matches) != 1:
        query = """
            WITH entry AS (FROM pattern WHERE lemma = ?)
            SELECT list(name ORDER BY natural_key(pattern_id)) FROM detail.pattern_names('entry')
        """
        names = db.value(query, lemma) or []
        listed = ", ".join(names[:_MOST_NAMED]) + (" and more" if len(names) > _MOST_NAMED else "")
        raise PdevdbError(f"{lemma} has no pattern {typed!r}", f"It has {listed or 'none'}.")
    return matches[0]


def find_patterns(db: Database, lemma: str, typed: Sequence[str]) -> list[str]:
    """Return two or more patterns of the lemma, in natural order."""
    found = {find_pattern(db, lemma, name) for name in typed}
    if len(found) < 2:
        raise PdevdbError("That is only one pattern", f"Name two different patterns of {lemma}.")
    return [pattern for pattern in _patterns(db, lemma) if pattern in found]


def _patterns(db: Database, lemma: str) -> list[str]:
    query = "SELECT pattern_id FROM pattern WHERE lemma = ? ORDER BY natural_key(pattern_id)"
    return [pattern for (pattern,) in db.execute(query, lemma).fetchall()]


def _short(pattern: str) -> str:
    return pattern.casefold().rpartition("%")[2].strip(": ")
