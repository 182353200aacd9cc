"""Publishing entries."""

from functools import partial
from os import PathLike
from pathlib import Path

from pdevdb.analysis.diagnosis.names import labelled_texts
from pdevdb.api.answer import Answer
from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.output.pages.briefs import named_rows
from pdevdb.output.publishing import writer_for
from pdevdb.output.publishing.dictionary import read_dictionary
from pdevdb.store import Database, refresh
from pdevdb.store.lookup import find_lemma

_IS_WANTED = "(len($1::VARCHAR[]) = 0 OR lemma IN $1::VARCHAR[])"


def publish(
    db: Database,
    *lemmas: str,
    out: str | PathLike[str] | None = None,
    title: str | None = None,
    id_map: str | PathLike[str] | None = None,
    overwrite: bool = False,
) -> Answer:
    """Write these entries, or all, as .html, .txt or DMLex .json, and return a row for each pattern.

    Without `out`, nothing is written, and the rows are the examples that would be published.
    """
    wanted = [find_lemma(db, lemma) for lemma in lemmas]
    _require_patterns(db, wanted)
    if out is None:
        if id_map:
            raise PdevdbError("The map of ids goes with published entries", "Add --out FILE.")
        return _examples(db, wanted)

    path = Path(out)
    write = writer_for(path)
    with new_file(path, overwrite=overwrite) as scratch:
        _gather(db, wanted)
        dictionary = read_dictionary(db, title or "Pattern dictionary")
        scratch.write_text(write(dictionary), encoding="utf-8", newline="\n")
        if id_map:
            said_of_map = _write_map(db, Path(id_map), overwrite)

    n_patterns = counted(db.value("SELECT count(*) FROM published"), "pattern")
    written = [f"Wrote {n_patterns} of {counted(len(dictionary.entries), 'lemma')} to {path}."]
    if id_map:
        written.append(said_of_map)
    rows = db.sql("FROM published ORDER BY lemma, natural_key(pattern_id)")
    return Answer(rows, labelled_texts(db, _notes(db)), page=lambda: written)


def _write_map(db: Database, path: Path, overwrite: bool) -> str:
    """Save the published lemmas' map of ids, and return a sentence on it."""
    from pdevdb.output.row_files import check_row_file, save_rows

    check_row_file(path)
    rows = "FROM detail.pattern_map SEMI JOIN published USING (lemma)"
    in_order = db.sql(f"{rows} ORDER BY lemma, natural_key(old_id), before_revision")
    save_rows(in_order, path, name="pattern_map", overwrite=overwrite)
    if db.value(f"SELECT EXISTS ({rows})"):
        return f"The map from old pattern ids to new is in {path}."
    return f"All the old pattern ids still stand, so the map in {path} is empty."


def _examples(db: Database, lemmas: list[str]) -> Answer:
    rows = db.sql(
        f"""SELECT lemma, pattern_id, origin, kwic_id, text FROM detail.entry_example
        WHERE {_IS_WANTED} ORDER BY lemma, natural_key(pattern_id), place""",
        lemmas,
    )
    pin = command_line(db.path, "edit", "pin", "LEMMA", "PATTERN", "KWIC_ID")
    note = f"`{pin}` adds a line of your choice. --out FILE writes the entries."
    return Answer(rows, [note], brief=partial(named_rows, db, rows))


def _gather(db: Database, lemmas: list[str]) -> None:
    """Fill the temporary tables `published` and `published_example` for the lemmas, with current shares."""
    with db.atomic():
        refresh(db, JUDGMENT_CHECK)
        db.retire_outdated()
        query = f"SELECT list(DISTINCT lemma) FROM detail.counted_share WHERE NOT all_tagged AND {_IS_WANTED}"
        partly_tagged = db.value(query, lemmas)
        if partly_tagged:
            from pdevdb.classify.suggestions import estimate_shares

            estimate_shares(db, partly_tagged)
    sources = {"published_example": "detail.entry_example", "published": "detail.entry_with('published_example')"}
    for table, source in sources.items():
        db.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM {source} WHERE {_IS_WANTED}", lemmas)


def _require_patterns(db: Database, lemmas: list[str]) -> None:
    with_patterns = db.value(f"SELECT list(DISTINCT lemma) FROM pattern WHERE {_IS_WANTED}", lemmas) or []
    empty = sorted(set(lemmas) - set(with_patterns))
    if empty or not with_patterns:
        cause = f"There are no patterns to publish{f' for {listed(empty, 5)}' if empty else ''}"
        raise PdevdbError(cause, "Load some, or write one with `pdevdb edit add`.")


def _notes(db: Database) -> list[str]:
    """Say what a lexicographer would want to look at before the file goes out."""
    notes = []
    unworded = db.value("""
        SELECT list(lemma || ' ' || pattern_id ORDER BY lemma, natural_key(pattern_id))
        FROM published WHERE definition IS NULL AND implicature IS NULL
    """)
    if unworded:
        notes.append(f"Without a definition or implicature: {listed(unworded, 5)}. `pdevdb edit reword` gives one.")
    outdated = db.value("""
        SELECT list(DISTINCT lemma ORDER BY lemma) FROM detail.needs_rating SEMI JOIN published USING (lemma)
        WHERE reason IN ('new', 'retired')
    """)
    if outdated:
        notes.append(
            f"Patterns of {listed(outdated, 5)} were added or retired after the lines were judged, so the shares "
            f"may be out of date. `{command_line(db.path, 'sheet', '--changed')}` asks about those lines again."
        )
    estimated = db.value("SELECT list(DISTINCT lemma ORDER BY lemma) FROM published WHERE basis = 'estimated'")
    if estimated:
        notes.append(f"Only some lines of {listed(estimated, 5)} are tagged, so those shares are estimates.")
    if db.value("SELECT count(*) FROM published WHERE len(examples) > 0"):
        notes.append("`pdevdb publish` without --out lists the examples, and marks those that are only suggested.")
    return notes
