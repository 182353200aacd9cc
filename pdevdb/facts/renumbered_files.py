"""A file that has given its patterns or KWICs other ids: the judgments follow them, or the load is refused."""

from pdevdb.common.wording import command_line, listed
from pdevdb.facts import checks, rounds
from pdevdb.facts.following import move_patterns
from pdevdb.facts.loading import ORIGINS, Loading, is_among_files
from pdevdb.facts.renumbering import Entry, as_arguments, entries, find_moves, is_sure
from pdevdb.facts.revision import lemma_query

_REFUSAL = "The patterns have other ids than in the study, and their judgments cannot follow them."


def follow_renumbering(loading: Loading, had: str | None) -> None:
    """`had` names a table of the patterns that the files gave when they were last loaded."""
    db = loading.db
    if "kwic" in loading.batch.staged and loading.batch.options.replace:
        _refuse_renumbered_kwics(loading)
    if "pattern" not in loading.batch.staged & loading.revision.had_rows:
        return
    copies = [file.source_id for file in loading.files.values() if file.like and not file.earlier]
    staged = f"FROM new_pattern JOIN {ORIGINS} USING (origin) WHERE NOT {is_among_files(copies)}"
    sources = dict(
        db.execute(f"""
            SELECT lemma, min(source_id) FROM ({staged}) AS new LEFT JOIN pattern AS old USING (lemma, pattern_id)
            WHERE lemma IN (SELECT lemma FROM pattern WHERE coalesce(definition, implicature) IS NOT NULL)
                AND (old.pattern_id IS NULL OR new.definition <> old.definition OR new.implicature <> old.implicature)
            GROUP BY lemma
        """).fetchall()
    )
    if not sources:
        return
    is_wanted = f"lemma IN ({lemma_query(sources)})"
    stored = entries(db, f"FROM pattern WHERE {is_wanted}")
    before = entries(db, f"FROM {had} WHERE {is_wanted}") if had else {}
    for lemma, new in entries(db, f"{staged} AND {is_wanted}").items():
        if lemma in before and not find_moves(before[lemma], new):
            continue  # Its ids are as they were. It is the study that was renumbered.
        # A pattern that the file never had is not moved to a new id by one that is like it.
        moves = {
            old_id: new_id
            for old_id, new_id in find_moves(stored[lemma], new).items()
            if new_id in stored[lemma] or old_id in new or old_id in before.get(lemma, ())
        }
        if moves:
            _renumber(loading, sources[lemma], lemma, moves, stored[lemma], new)


def _renumber(loading: Loading, source_id: int, lemma: str, moves: dict[str, str], old: Entry, new: Entry) -> None:
    db, batch = loading.db, loading.batch
    in_words = listed([f"{old_id} is now {new_id}" for old_id, new_id in sorted(moves.items())], 6)
    if not batch.options.replace:
        batch.note(f"The patterns of {lemma} are renumbered: {in_words}. With --replace, their judgments follow them.")
        return
    lemmas = f"({lemma_query([lemma])})"
    used = set(db.value(f"SELECT list(DISTINCT pattern_id) FROM ({checks.uses('pattern', lemmas)})") or ())
    displaced = [id for id in moves.values() if id in old and id not in moves]
    renumber = f"`{command_line(db.path, 'edit', 'renumber', lemma, *as_arguments(moves))}`"
    otherwise = "Then load the file again. If the patterns are only reworded, use `pdevdb edit reword`."
    if used.intersection(displaced):
        retire = f"`{command_line(db.path, 'edit', 'retire', lemma, *displaced)}`"
        cause = f"the patterns of {lemma} are renumbered ({in_words}), and the old {listed(displaced)} is gone"
        loading.fault(source_id, cause, f"Run {retire}, or `edit merge`, and {renumber}. {otherwise}")
        batch.outcome.refusal = _REFUSAL
    elif used.intersection(moves) and not is_sure(old, new, moves):
        cause = f"the patterns of {lemma} seem to be renumbered ({in_words}) and reworded at once"
        loading.fault(source_id, cause, f"Run {renumber}. {otherwise}")
        batch.outcome.refusal = _REFUSAL
    else:
        rounds.end_version(db, lemmas, loading.revision.number)
        move_patterns(db, lemma, dict.fromkeys(displaced) | moves)
        loading.renumbered.append(lemma)
        batch.outcome.updated["pattern id"] = batch.outcome.updated.get("pattern id", 0) + len(moves)
        batch.note(f"The patterns of {lemma} are renumbered: {in_words}. Their judgments have followed them.")


def _refuse_renumbered_kwics(loading: Loading) -> None:
    """A line that takes the id of another would take its judgments too, unless the load gives those anew."""
    batch = loading.batch
    moved = batch.temporary("""
        SELECT origin, line, new.lemma, new.kwic_id, min(other.kwic_id) AS old_id
        FROM new_kwic AS new JOIN kwic AS old USING (lemma, kwic_id)
        JOIN kwic AS other ON other.lemma = new.lemma AND other.text = new.text
        WHERE new.text <> old.text GROUP BY ALL""")
    if not batch.size(moved):
        return
    stranded = []
    for fact in rounds.JUDGMENTS:
        rows = f"SELECT lemma, kwic_id FROM {fact.table}"
        stranded.append(
            f"{rows} ANTI JOIN {fact.staged} USING (lemma, annotator)" if fact.table in batch.staged else rows
        )
    query = f"""SELECT origin, line, kwic_id, old_id FROM {moved}
        SEMI JOIN ({" UNION ALL ".join(stranded)}) USING (lemma, kwic_id)"""
    cause = "KWIC {} has the text that KWIC {} has in the study, so it would take the judgments of another line"
    remedy = (
        "Give the lines the ids that they had, or load the files of their judgments, renumbered too, with this one."
    )
    if batch.refuse(query, "kwic_id", cause, remedy):
        batch.outcome.refusal = "The KWICs have other ids than in the study, and their judgments cannot follow them."
