"""Publishing entries."""

from os import PathLike
from pathlib import Path

from pdevdb.api.answer import Answer
from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.facts.integrity import JUDGMENT_CHECK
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
            from pdevdb.output.exports import export

            export(db, Path(id_map), table="pattern_map", overwrite=overwrite)

    n_patterns = counted(db.value("SELECT count(*) FROM published"), "pattern")
    written = [f"Wrote {n_patterns} of {counted(len(dictionary.entries), 'lemma')} to {path}."]
    if id_map:
        written.append(f"The map from old pattern ids to new is in {id_map}.")
    rows = db.sql("FROM published ORDER BY lemma, natural_key(pattern_id)")
    return Answer(rows, _notes(db), page=lambda: written)


def _examples(db: Database, lemmas: list[str]) -> Answer:
    rows = db.sql(
        f"""SELECT lemma, pattern_id, origin, kwic_id, text FROM detail.entry_example
        WHERE {_IS_WANTED} ORDER BY lemma, natural_key(pattern_id), place""",
        lemmas,
    )
    pin = command_line(db.path, "edit", "pin", "LEMMA", "PATTERN", "KWIC_ID")
    return Answer(rows, [f"`{pin}` adds a line of your choice. --out FILE writes the entries."])


def _gather(db: Database, lemmas: list[str]) -> None:
    """Put the lemmas' rows of the view `entry` into the temporary table `published`, with current shares."""
    with db.atomic():
        refresh(db, JUDGMENT_CHECK)
        db.retire_outdated()
        query = f"SELECT list(DISTINCT lemma) FROM detail.counted_share WHERE NOT all_tagged AND {_IS_WANTED}"
        partly_tagged = db.value(query, lemmas)
        if partly_tagged:
            from pdevdb.classify.suggestions import estimate_shares

            estimate_shares(db, partly_tagged)
    db.execute(f"CREATE OR REPLACE TEMP TABLE published AS FROM entry WHERE {_IS_WANTED}", lemmas)
    if not db.value("SELECT count(*) FROM published"):
        raise PdevdbError("There are no patterns to publish", "Load some, or write one with `pdevdb edit add`.")


def _notes(db: Database) -> list[str]:
    """Say what a lexicographer would want to look at before the file goes out."""
    notes = []
    unworded = db.value("""
        SELECT list(lemma || ' ' || pattern_id ORDER BY lemma, natural_key(pattern_id))
        FROM published WHERE definition IS NULL AND implicature IS NULL
    """)
    if unworded:
        notes.append(f"Without a definition or implicature: {listed(unworded, 5)}. `pdevdb edit reword` gives one.")
    estimated = db.value("SELECT list(DISTINCT lemma ORDER BY lemma) FROM published WHERE basis = 'estimated'")
    if estimated:
        notes.append(f"Only some lines of {listed(estimated, 5)} are tagged, so those shares are estimates.")
    if db.value("SELECT count(*) FROM published WHERE len(examples) > 0"):
        notes.append("`pdevdb publish` without --out lists the examples, and marks those that are only suggested.")
    return notes
