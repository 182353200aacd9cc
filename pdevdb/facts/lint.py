"""What may be a mistake in a study, though it can be loaded."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import islice

from pdevdb.common.wording import counted
from pdevdb.reading.faults import Fault, shown
from pdevdb.reading.limits import MAX_LISTED
from pdevdb.store import Database

Findings = Iterator[tuple[str, str]]  # A cause and its remedy.

_AFTER_LOAD = 5  # Findings of each kind that a load prints.
_ALIAS = "If they are one type, correct the definitions, or map one to the other with --aliases."
# The definitions that people wrote. WordNet's frames are all alike, and know only somebody and something.
_OWN = "(SELECT * FROM pattern ANTI JOIN wordnet_sense USING (lemma, pattern_id, definition))"
_TYPES = f"""(
    SELECT label, count(DISTINCT (lemma, pattern_id)) AS n, min(lemma || ' ' || pattern_id) AS first_use,
        label IN (SELECT type FROM semantic_type) AS is_known
    FROM slot_label SEMI JOIN {_OWN} USING (lemma, pattern_id) WHERE kind = 'type' GROUP BY label)"""


def warnings(db: Database, *, thorough: bool) -> list[Fault]:
    """Return all findings; or, after a load, a few of those which suggest that two files' ids do not match."""
    checks: list[Callable[[Database], Findings]] = [_undefined_patterns, _unrated_choices, _unknown_kwics]
    if thorough:
        checks += [_grid_gaps, _identical_patterns, _similar_types, _unknown_types]
    found: list[tuple[str, str]] = []
    for check in checks:
        findings = check(db)
        found += islice(findings, MAX_LISTED if thorough else _AFTER_LOAD)
        n_more = sum(1 for _ in findings)
        if n_more:
            found.append((f"{n_more:,} more like those", "" if thorough else "`pdevdb check` lists them."))
    return [Fault(None, None, None, cause, remedy) for cause, remedy in found]


def _some(noun: str, ids: list[str]) -> str:
    """Return words such as `patterns 1, 2 and 7 more`, with up to eight ids."""
    plural = "s" if len(ids) > 1 else ""
    rest = f" and {len(ids) - 8:,} more" if len(ids) > 8 else ""
    return f"{noun}{plural} {', '.join(ids[:8])}{rest}"


def _undefined_patterns(db: Database) -> Findings:
    rows = db.execute("""
        SELECT lemma, list(pattern_id ORDER BY natural_key(pattern_id)) FROM pattern
        WHERE coalesce(definition, implicature) IS NULL
            AND EXISTS (FROM pattern WHERE coalesce(definition, implicature) IS NOT NULL)
        GROUP BY lemma ORDER BY lemma""")
    for lemma, ids in rows.fetchall():
        cause = f"the dictionary lacks the judged {_some('pattern', ids)} of {lemma}"
        yield cause, "Load the definitions, or correct the ids. A pattern with no definition has no distances."


def _unrated_choices(db: Database) -> Findings:
    """Without a dictionary, the rated patterns are all that shows a slip in a best pattern."""
    if db.value("SELECT EXISTS (FROM pattern WHERE coalesce(definition, implicature) IS NOT NULL)"):
        return
    rows = db.execute("""
        SELECT lemma, list(pattern_id ORDER BY natural_key(pattern_id)) FROM pattern
        SEMI JOIN best_pattern USING (lemma, pattern_id) ANTI JOIN rating USING (lemma, pattern_id)
        SEMI JOIN rating USING (lemma) GROUP BY lemma ORDER BY lemma""")
    for lemma, ids in rows.fetchall():
        cause = f"someone chose {_some('pattern', ids)} of {lemma} as the best, which nobody rated"
        yield cause, "Check the ids. The tag u says that no pattern fits."


def _unknown_kwics(db: Database) -> Findings:
    rows = db.execute("""
        SELECT lemma, list(kwic_id ORDER BY natural_key(kwic_id)) FROM kwic
        SEMI JOIN kwic_feature USING (lemma, kwic_id)
        WHERE text IS NULL AND EXISTS (FROM kwic WHERE text IS NOT NULL) GROUP BY lemma ORDER BY lemma""")
    for lemma, ids in rows.fetchall():
        cause = f"there are features but no text for {_some('KWIC', ids)} of {lemma}"
        yield cause, "Check that the features use the same ids as the ratings."


def _grid_gaps(db: Database) -> Findings:
    """An annotator of a lemma is expected to rate each of its rated KWICs against each of its patterns."""
    rows = db.execute("""
        WITH kwics AS (SELECT DISTINCT lemma, kwic_id FROM rating),
        patterns AS (SELECT DISTINCT lemma, pattern_id FROM rating),
        short AS (
            FROM (SELECT lemma, annotator, count(*) AS n FROM rating GROUP BY ALL)
            JOIN (SELECT lemma, count(*) AS n_kwics FROM kwics GROUP BY ALL) USING (lemma)
            JOIN (SELECT lemma, count(*) AS n_patterns FROM patterns GROUP BY ALL) USING (lemma)
            WHERE n < n_kwics * n_patterns AND annotator IN (SELECT annotator FROM annotator WHERE NOT excluded)
        )
        SELECT lemma, annotator, count(*), any_value(n_kwics * n_patterns), min((kwic_id, pattern_id))
        FROM short JOIN kwics USING (lemma) JOIN patterns USING (lemma)
        ANTI JOIN rating USING (lemma, kwic_id, pattern_id, annotator) GROUP BY ALL ORDER BY ALL""")
    remedy = "Fill them in if they were missed. Appropriateness uses the ratings that there are."
    for lemma, annotator, n_missing, n_cells, (kwic, pattern) in rows.fetchall():
        gap = f"{annotator} is missing {n_missing:,} of {n_cells:,} ratings, such as KWIC {kwic}, pattern {pattern}"
        yield f"the rating grid of {lemma} has gaps: {gap}", remedy
    rows = db.execute("""
        SELECT lemma, list(pattern_id ORDER BY natural_key(pattern_id)) FROM pattern
        SEMI JOIN rating USING (lemma) ANTI JOIN rating USING (lemma, pattern_id) GROUP BY lemma ORDER BY lemma""")
    for lemma, ids in rows.fetchall():
        yield f"the rating grid of {lemma} has gaps: nobody rated {_some('pattern', ids)}", remedy


def _identical_patterns(db: Database) -> Findings:
    rows = db.execute(f"""
        SELECT lemma, list(pattern_id ORDER BY natural_key(pattern_id)), count(DISTINCT implicature) > 1
        FROM {_OWN}
        JOIN (
            SELECT lemma, pattern_id, list_sort(list((slot, optional, marker, determiner))) AS slots
            FROM slot GROUP BY ALL
        ) USING (lemma, pattern_id)
        LEFT JOIN (
            SELECT lemma, pattern_id, list_sort(list((slot, label, kind))) AS labels FROM slot_label GROUP BY ALL
        ) USING (lemma, pattern_id)
        GROUP BY lemma, flag, slots, labels HAVING count(*) > 1 ORDER BY ALL""")
    for lemma, ids, meanings_differ in rows.fetchall():
        cause = f"{_some('pattern', ids)} of {lemma} are identical{' but for their implicatures' * meanings_differ}"
        yield cause, "Merge them, or add to the definitions what tells them apart."


def _similar_types(db: Database) -> Findings:
    """The same but for spacing, a plural, one slip of the hand, or words cut short (phys obj)."""
    rows = db.execute(f"""
        WITH types AS MATERIALIZED {_TYPES}, listed AS (
            SELECT label, n, first_use, is_known FROM types
            UNION ALL SELECT type, 0, NULL, true FROM semantic_type WHERE type NOT IN (SELECT label FROM types)
        )
        SELECT a.label, a.n, a.first_use, b.label, b.n
        FROM (SELECT *, string_split(label, '_') AS words FROM listed WHERE NOT is_known) AS a
        JOIN (SELECT *, string_split(label, '_') AS words FROM listed) AS b
            ON a.label[1] = b.label[1]
            AND (b.is_known OR (a.n, length(a.label), a.label) < (b.n, length(b.label), b.label))
        WHERE rtrim(replace(a.label, '_', ''), 's') = rtrim(replace(b.label, '_', ''), 's')
            OR (length(a.label) > 4 AND length(b.label) > 4 AND damerau_levenshtein(a.label, b.label) = 1)
            OR (len(a.words) > 1 AND len(a.words) = len(b.words) AND list_bool_and([
                prefix(a.words[n], b.words[n]) OR prefix(b.words[n], a.words[n]) FOR n IN range(1, len(a.words) + 1)]))
        ORDER BY ALL""")
    for label, n, first_use, other, n_other in rows.fetchall():
        one = f"{shown(label)} ({counted(n, 'pattern')}, such as {first_use})"
        yield f"the type {one} is a near-duplicate of {shown(other)} ({counted(n_other, 'pattern')})", _ALIAS


def _unknown_types(db: Database) -> Findings:
    known = [name for (name,) in db.execute("SELECT type FROM semantic_type").fetchall()]
    query = f"SELECT label, n, first_use FROM {_TYPES} WHERE NOT is_known ORDER BY label"
    for label, n, first_use in db.execute(query).fetchall() if known else ():
        hint = "".join(f"; the nearest there is {shown(near)}" for near in get_close_matches(label, known, 1))
        cause = (
            f"the type {shown(label)} ({counted(n, 'pattern')}, such as {first_use}) is unknown to the ontology{hint}"
        )
        yield cause, "Add it to the ontology, correct it, or map it to a known type with --aliases."
