"""Say which judgments were given on another wording than today's, and what edits have left to be rated."""

from collections import defaultdict
from collections.abc import Iterable

from pdevdb.common.wording import counted, listed
from pdevdb.facts.revision import lemma_query
from pdevdb.store import Database, quote_text


def needs_rating(db: Database, lemmas: Iterable[str]) -> dict[str, str]:
    """Return, for each lemma that has any, the patterns and lines that need judging, in words."""
    rows = db.execute(f"""
        SELECT lemma, pattern_id, reason, n_judgments FROM detail.needs_rating
        WHERE lemma IN ({lemma_query(lemmas)}) ORDER BY lemma, natural_key(pattern_id)
    """)
    needs = defaultdict(list)
    for lemma, pattern_id, reason, n_judgments in rows.fetchall():
        lost_tags = f"the lines of {counted(n_judgments, 'retired tag')}"
        needs[lemma].append(lost_tags if pattern_id is None else f"pattern {pattern_id} ({reason})")
    return {lemma: listed(parts) for lemma, parts in needs.items()}


def wording_notes(db: Database, lemma: str) -> list[str]:
    """Return the lemma's round if it has had others, and each old wording that its judgments were given on."""
    notes = []
    rounds = db.value("SELECT list(round ORDER BY position) FROM round WHERE lemma = ?", lemma) or []
    if len(rounds) > 1:
        n_kept = db.value("SELECT count(*) FROM detail.kept_judgment WHERE lemma = ? AND round = ?", lemma, rounds[-1])
        basis = f", which keeps {counted(n_kept, 'earlier judgment')} not given again" if n_kept else " alone"
        notes.append(f"These results are from round {rounds[-1]}{basis}. Earlier rounds: {listed(rounds[:-1])}.")
    if not db.value("SELECT count(*) FROM detail.wording WHERE lemma = ?", lemma):
        return notes
    carried = db.execute(
        """SELECT pattern_id, change, old_id, old_definition, old_implicature, count(score), count(*) - count(score)
        FROM detail.carried_judgment WHERE lemma = ?
        GROUP BY pattern_id, change, old_id, old_definition, old_implicature
        ORDER BY natural_key(pattern_id), natural_key(old_id), old_definition, old_implicature""",
        lemma,
    )
    for pattern_id, change, old_id, definition, implicature, n_ratings, n_choices in carried.fetchall():
        numbers = ((n_ratings, "rating"), (n_choices, "best-pattern choice"))
        judgments = listed([counted(number, noun) for number, noun in numbers if number])
        old_wording = " / ".join(filter(None, [definition, implicature])) or "no wording on record"
        notes.append(
            f"Pattern {pattern_id} was {change} since it was judged. "
            f"Carried over: {judgments}, given on the old wording of {old_id}: {old_wording}"
        )
    notes += [f"Needs rating since the edits: {needs}." for needs in needs_rating(db, [lemma]).values()]
    return notes


def carried_over_note(db: Database, lemma: str | None = None) -> list[str]:
    """Return a note that names the lemmas whose results rest on judgments of an older wording, if there are any."""
    is_wanted = f"lemma = {quote_text(lemma)}" if lemma else "true"
    if not db.value(f"SELECT count(*) FROM detail.wording WHERE {is_wanted}"):
        return []
    lemmas = db.value(f"SELECT list(DISTINCT lemma ORDER BY lemma) FROM detail.carried_judgment WHERE {is_wanted}")
    if not lemmas:
        return []
    return [
        f"The wording of {listed(lemmas, 5)} has changed since it was judged, so some judgments are only carried over. "
        "`pdevdb show LEMMA` and the view detail.carried_judgment give the old wording."
    ]
