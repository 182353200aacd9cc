"""Find the version of its entry that a file means, when the entry has been edited since the file was made."""

from collections import defaultdict

from pdevdb.facts import rounds
from pdevdb.facts.loading import ORIGINS, Loading
from pdevdb.facts.placing import PLACED
from pdevdb.facts.renumbering import Entry, Wording, entries, find_moves
from pdevdb.facts.revision import lemma_query
from pdevdb.facts.tables import NO_PATTERN, FactTable
from pdevdb.reading.batch import by_column

# The versions in which some pattern had another id than it has today.
MOVED = "(SELECT DISTINCT lemma, version FROM detail.wording WHERE pattern_id IS DISTINCT FROM pattern_now)"
_ENOUGH = 3  # One wording under its new id shows that a file has that id. One or two scores may agree by chance.
_IN_EARLIER_ROUND = "(lemma, round) IN (SELECT lemma, round FROM round WHERE NOT is_latest)"


def place_in_versions(loading: Loading, had: dict[FactTable, str]) -> None:
    """`had` names, for each fact table, a table of the rows that the files gave when they were last loaded."""
    if had:
        _notice_new_ids(loading, had)
    if loading.renumbered:
        loading.db.execute(f"""
            UPDATE {PLACED} SET version = NULL WHERE lemma IN ({lemma_query(loading.renumbered)})
                AND (source_id, lemma) IN (SELECT source_id, lemma FROM new_pattern JOIN {ORIGINS} USING (origin))
        """)
    if loading.renumbered or "detail.wording" in loading.revision.had_rows:
        _notice_old_ids(loading)
    if any(seen.wording for seen in loading.batch.shown.values()):
        _match_headings(loading)
    if loading.has_earlier_rounds:
        _place_earlier_rounds(loading)
    loading.has_earlier_versions = loading.db.value(f"SELECT count(version) > 0 FROM {PLACED}")


def _notice_new_ids(loading: Loading, had: dict[FactTable, str]) -> None:
    """A file keeps the ids that it had, unless it now agrees with the study more than with its own last version."""
    doubtful = (
        f"(FROM {PLACED} SEMI JOIN {MOVED} USING (lemma, version) WHERE NOT coalesce({_IN_EARLIER_ROUND}, false))"
    )
    if not loading.db.value(f"SELECT count(*) FROM {doubtful}"):
        return
    votes = []
    for fact in loading.staged():
        if fact in had and fact.pattern_columns:
            weight = _ENOUGH if fact.table == "pattern" else 1
            rows = f"(FROM ({loading.with_source(fact)}) SEMI JOIN {doubtful} USING (source_id, lemma)) AS new"
            same = " AND ".join(f"new.{name} IS NOT DISTINCT FROM old.{name}" for name in fact.ids)
            same += "".join(
                f" AND coalesce(new.{name} = old.{name}, true)" for name in fact.columns if name not in fact.ids
            )
            votes.append(
                f"SELECT source_id, lemma, {weight} AS vote FROM {rows} SEMI JOIN {fact.table} AS old ON {same}"
            )
            same += " AND new.source_id = old.source_id"
            votes.append(
                f"SELECT source_id, lemma, -{weight} AS vote FROM {rows} SEMI JOIN {had[fact]} AS old ON {same}"
            )
    if votes:
        loading.db.execute(f"""
            UPDATE {PLACED} SET version = NULL WHERE (source_id, lemma) IN (
                SELECT source_id, lemma FROM ({" UNION ALL ".join(votes)}) GROUP BY ALL HAVING sum(vote) >= {_ENOUGH}
            )
        """)


def _notice_old_ids(loading: Loading) -> None:
    """A new file that uses an id which an edit has given up was made before that edit."""
    db = loading.db
    doubtful = f"(FROM {PLACED} WHERE version IS NULL AND lemma IN (SELECT lemma FROM {MOVED}))"
    uses = [
        f"SELECT DISTINCT source_id, lemma, {column} AS pattern_id {loading.with_source(fact)}"
        for fact in loading.staged()
        for column in fact.pattern_columns
    ]
    if not uses or not db.value(f"SELECT count(*) FROM {doubtful}"):
        return
    known = " UNION ".join(
        f"SELECT lemma, pattern_id FROM {name}" for name in loading.batch.stored_and_staged("pattern")
    )
    db.execute(f"""
        WITH used AS (
            FROM ({" UNION ".join(uses)}) SEMI JOIN {doubtful} USING (source_id, lemma)
            WHERE pattern_id NOT IN {NO_PATTERN}
                AND (lemma, pattern_id) IN (SELECT lemma, pattern_id FROM detail.wording)
        ), old_file AS (
            SELECT DISTINCT source_id, lemma FROM used ANTI JOIN ({known}) USING (lemma, pattern_id)
        ), best AS (
            SELECT source_id, lemma, version
            FROM used SEMI JOIN old_file USING (source_id, lemma) JOIN detail.wording USING (lemma, pattern_id)
            GROUP BY source_id, lemma, version
            QUALIFY row_number() OVER (PARTITION BY source_id, lemma ORDER BY count(*) DESC, version DESC) = 1
        )
        UPDATE {PLACED} AS placed SET version = best.version FROM best
        WHERE placed.source_id = best.source_id AND placed.lemma = best.lemma
    """)


def _match_headings(loading: Loading) -> None:
    """A workbook that says what wording it showed means the newest version that reads so."""
    db, batch = loading.db, loading.batch
    source_of = dict(db.execute(f"FROM {ORIGINS}").fetchall())
    shown: dict[tuple[int, str], dict[str, Wording]] = defaultdict(dict)
    stated = {}
    for (origin, lemma), seen in batch.shown.items():
        stated[source_of[origin], lemma] = seen.version
        for pattern_id, wording in seen.wording.items():
            shown[source_of[origin], lemma][pattern_id] = Wording(*wording)
    is_shown = f"lemma IN ({lemma_query({lemma for _, lemma in shown})})"
    today = entries(db, f"FROM pattern WHERE {is_shown}")
    if "pattern" in batch.staged:
        in_todays_ids = f"(source_id, lemma) IN (SELECT source_id, lemma FROM {PLACED} WHERE version IS NULL)"
        staged = f"FROM new_pattern JOIN {ORIGINS} USING (origin) WHERE {is_shown} AND {in_todays_ids}"
        for lemma, entry in entries(db, staged).items():
            today.setdefault(lemma, {}).update(entry)
    earlier: dict[str, dict[int, dict[str, Wording]]] = defaultdict(lambda: defaultdict(dict))
    rows = f"SELECT lemma, version, pattern_id, definition, implicature FROM detail.wording WHERE {is_shown}"
    for lemma, version, pattern_id, *parts in db.execute(f"{rows} ORDER BY version DESC").fetchall():
        earlier[lemma][version][pattern_id] = Wording(*parts)

    moved = set(db.execute(f"FROM {MOVED} WHERE {is_shown}").fetchall())
    found = []
    for source_id, lemma, version in db.execute(f"SELECT source_id, lemma, version FROM {PLACED}").fetchall():
        seen_entry = shown.get((source_id, lemma))
        if not seen_entry:
            continue
        present = today.get(lemma, {})
        # Patterns that read alike, or have no wording, can be told apart only by the version that the sheet states.
        if version is None and (lemma, stated[source_id, lemma]) in moved:
            version = stated[source_id, lemma]
        candidates = [(version, earlier[lemma].get(version, present)), (None, present), *earlier[lemma].items()]
        matches = [number for number, entry in candidates if _reads_as(seen_entry, entry)]
        if not matches and all(wording.fits(present[id]) for id, wording in seen_entry.items() if id in present):
            matches = [None] if not find_moves(seen_entry, present) else []
        if not matches:
            added = _add_version(loading, lemma, seen_entry, present)
            earlier[lemma][added] = seen_entry
            matches = [added]
        found.append((source_id, lemma, matches[0]))
    if found:
        with db.registered("given", by_column("source_id lemma version", found)):
            db.execute(f"""
                UPDATE {PLACED} AS placed SET version = given.version FROM given
                WHERE placed.source_id = given.source_id AND placed.lemma = given.lemma
            """)


def _reads_as(shown: Entry, entry: Entry) -> bool:
    return all(id in entry and wording.fits(entry[id]) for id, wording in shown.items())


def _add_version(loading: Loading, lemma: str, shown: Entry, today: Entry) -> int:
    """Keep a wording that the study never had, and return its number. Its patterns are found by their wording."""
    db = loading.db
    version: int = db.value("SELECT least(min(version), 0) - 1 FROM detail.wording WHERE lemma = ?", lemma)
    moves = find_moves(shown, today)
    rows = []
    for pattern_id, wording in shown.items():
        now = moves.get(pattern_id, None if pattern_id in moves.values() else pattern_id)
        filled = [part or usual for part, usual in zip(wording, today.get(now or "", wording), strict=True)]
        rows.append((lemma, version, pattern_id, *filled, f"{pattern_id}@{version}", now))
    db.insert("detail.wording", by_column("lemma version pattern_id definition implicature lineage pattern_now", rows))
    return version


def _place_earlier_rounds(loading: Loading) -> None:
    """Late judgments of an earlier round mean the version that it was judged on, unless their file says otherwise."""
    db = loading.db
    is_unplaced = f"version IS NULL AND {_IN_EARLIER_ROUND}"
    if not db.value(f"SELECT count(*) FROM {PLACED} WHERE {is_unplaced}"):
        return
    headed = [f"{origin} {lemma}" for (origin, lemma), seen in loading.batch.shown.items() if seen.wording]
    db.execute(
        f"""UPDATE {PLACED} AS placed SET version = (
            SELECT min(version) FROM detail.round_pattern AS seen
            WHERE seen.lemma = placed.lemma AND seen.round = placed.round AND seen.version > 0
        ) WHERE {is_unplaced} AND NOT EXISTS (
            FROM {ORIGINS} AS file WHERE file.source_id = placed.source_id
                AND list_contains(?::VARCHAR[], origin || ' ' || placed.lemma)
        )""",
        headed,
    )
    # The others were judged on today's version, which must be kept for them.
    lemmas = loading.batch.temporary(f"""
        SELECT DISTINCT lemma, present.version AS today
        FROM (SELECT lemma FROM {PLACED} WHERE {is_unplaced}) JOIN detail.present_version AS present USING (lemma)""")
    rounds.end_version(db, lemmas, loading.revision.number)
    db.execute(f"""
        UPDATE {PLACED} AS placed SET version = (SELECT today FROM {lemmas} WHERE {lemmas}.lemma = placed.lemma)
        WHERE {is_unplaced}
    """)
