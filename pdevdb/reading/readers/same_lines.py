"""Lines without ids that the study has already, with more or less context."""

from collections import defaultdict
from typing import NamedTuple

from pdevdb.common.wording import counted
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.markup import without_marks
from pdevdb.text.overlap import Context, overlaps


class _Kwic(NamedTuple):
    kwic_id: str
    text: str
    start: int
    end: int
    reference: str | None
    tags: list[str]
    is_staged: bool  # by this load, so that its text cannot be replaced as well


def adopt_known_ids(batch: Batch, lines: str) -> None:
    """Give the table's lines the ids of the KWICs that they are, and their text, unless --replace is given.

    Two lines of one file are always two uses.
    """
    files = _new_lines(batch, lines)
    if not files:
        return
    known = _known_lines(batch, lines)
    adopted = []
    for (origin, lemma), new in files.items():
        pairs = _pairs(new, known[lemma])
        for line, same in pairs.items():
            kept = new[line] if batch.options.replace and not same.is_staged else same
            adopted.append((origin, lemma, new[line].kwic_id, same.kwic_id, *kept[1:5]))
            known[lemma][same.kwic_id] = kept._replace(kwic_id=same.kwic_id, is_staged=True)
        unpaired = {kwic.kwic_id: kwic for line, kwic in enumerate(new) if line not in pairs}
        known[lemma] = unpaired | known[lemma]
    if not adopted:
        return
    columns = by_column("origin lemma own_id known_id text start finish reference", adopted)
    with batch.db.registered("adopted", columns):
        batch.db.execute(f"""
            UPDATE {lines} AS line SET kwic_id = known_id, reference = adopted.reference::VARCHAR,
                "left" = text[:start], node = text[start + 1:finish], "right" = text[finish + 1:]
            FROM adopted WHERE (line.origin, line.lemma, line.kwic_id) = (adopted.origin, adopted.lemma, own_id)""")
    batch.note(f"Known by their context, and so not added again: {counted(len(adopted), 'line')} without ids.")


def keep_known_spacing(batch: Batch, lines: str) -> None:
    """Give a line with a stored KWIC's id its text, if only spaces differ, as around a node that was cut out.

    Marks such as <b> in the stored text, which reading has taken out of the line, go only with --replace.
    """
    stored = "concat(text[:target_start], chr(0), text[target_start + 1:])"
    if not batch.options.replace:
        stored = without_marks(stored)
    batch.db.execute(rf"""
        UPDATE {lines} AS line
        SET "left" = text[:target_start], node = text[target_start + 1:target_end], "right" = text[target_end + 1:]
        FROM detail.located_line AS known
        WHERE known.lemma = line.lemma AND known.kwic_id = line.given_id
            AND regexp_replace(concat("left", chr(0), node, "right"), '\s', '', 'g')
                = regexp_replace({stored}, '\s', '', 'g')""")


def _pairs(new: list[_Kwic], known: dict[str, _Kwic]) -> dict[int, _Kwic]:
    """Return the known KWIC of each new line that has one, by the line's place. No KWIC is given twice."""
    own_ids = {kwic.kwic_id for kwic in new}
    places = [place for place, kwic in enumerate(new) if kwic.kwic_id not in known]
    old = [kwic for kwic in known.values() if kwic.kwic_id not in own_ids]
    if not (places and old):
        return {}
    found = overlaps(
        [Context.of(new[place].text, new[place].start) for place in places],
        [Context.of(kwic.text, kwic.start) for kwic in old],
    )
    ranked = []
    for overlap in found:
        line, other = new[places[overlap.new]], old[overlap.old]
        if None in (line.reference, other.reference) or line.reference == other.reference:
            has_same_tag = not set(line.tags).isdisjoint(other.tags)  # which tells narrow lines apart
            ranked.append((-overlap.shared, not has_same_tag, places[overlap.new], other.kwic_id))
    pairs: dict[int, _Kwic] = {}
    taken = set()
    for *_, place, kwic_id in sorted(ranked):
        if place not in pairs and kwic_id not in taken:
            pairs[place] = known[kwic_id]
            taken.add(kwic_id)
    return pairs


def _new_lines(batch: Batch, lines: str) -> dict[tuple[int, str], list[_Kwic]]:
    """Return the lines without ids by file and lemma, for the lemmas that have lines from elsewhere too."""
    elsewhere = [f"SELECT lemma FROM {table}" for table in batch.stored_and_staged("kwic")]
    elsewhere.append(f"SELECT lemma FROM {lines} GROUP BY lemma HAVING min(origin) < max(origin)")
    rows = batch.db.execute(f"""
        SELECT origin, lemma, kwic_id, concat("left", node, "right"), length("left"), length("left" || node),
            reference, list(tag), true
        FROM {lines} WHERE given_id IS NULL AND lemma IN ({" UNION ".join(elsewhere)})
        GROUP BY ALL ORDER BY origin, lemma, min(line), kwic_id""")
    files = defaultdict(list)
    for origin, lemma, *kwic in rows.fetchall():
        files[origin, lemma].append(_Kwic(*kwic))
    return files


def _known_lines(batch: Batch, lines: str) -> dict[str, dict[str, _Kwic]]:
    tags = " UNION ".join(
        f"SELECT lemma, kwic_id, pattern_id FROM {t}" for t in batch.stored_and_staged("best_pattern")
    )
    known: dict[str, dict[str, _Kwic]] = defaultdict(dict)
    for table in batch.stored_and_staged("kwic"):
        rows = batch.db.execute(f"""
            SELECT lemma, kwic_id, text, target_start, target_end, reference, list(pattern_id)
            FROM {table} LEFT JOIN ({tags}) USING (lemma, kwic_id)
            WHERE lemma IN (SELECT lemma FROM {lines}) AND text IS NOT NULL AND target_start IS NOT NULL
            GROUP BY ALL ORDER BY ALL""")
        for lemma, *cells in rows.fetchall():
            kwic = _Kwic._make([*cells, table != "kwic"])
            known[lemma][kwic.kwic_id] = kwic
    return known
