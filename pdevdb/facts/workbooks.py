"""What a workbook shows of the study, and may therefore have kept while the study changed or was yet to be loaded."""

from pdevdb.common.wording import listed
from pdevdb.facts.loading import Loading
from pdevdb.facts.merge import tally
from pdevdb.facts.slots import parse
from pdevdb.notation import NotationError
from pdevdb.reading.batch import by_column
from pdevdb.reading.markup import tidied


def keep_corrected_lines(loading: Loading) -> None:
    """A workbook that shows a KWIC as it once read, or but for its spaces or marks, is in no conflict."""
    batch = loading.batch
    origins = sorted({origin for origin, _ in batch.shown})
    if not origins or "kwic" not in batch.staged:
        return
    earlier = f"""SELECT {loading.revision.shapes["kwic"].unpacked} FROM detail.change
        WHERE table_name = 'kwic' AND NOT is_added AND cells IS NOT NULL"""
    loading.db.execute(f"""
        UPDATE new_kwic AS new SET text = today.text, target_start = today.target_start, target_end = today.target_end
        FROM kwic AS today
        WHERE list_contains({origins}, new.origin) AND new.lemma = today.lemma AND new.kwic_id = today.kwic_id
            AND new.text <> today.text AND (new.lemma, new.kwic_id, {_spaced("new.text")}) IN (
                SELECT lemma, kwic_id, {_spaced("text")} FROM (FROM kwic UNION ALL BY NAME {earlier})
            )
    """)


def _spaced(text: str) -> str:
    """Return SQL for a line without what reading a workbook may lose: its spacing, and marks such as <b>."""
    return rf"regexp_replace({tidied(text)}, '\s+', ' ', 'g')"


def adopt_wordings(loading: Loading, language: str) -> None:
    """Give a lemma that has no patterns yet those of a workbook, so that no other numbering can take their ids."""
    batch, db = loading.batch, loading.db
    shown = {lemma: seen.wording for (_, lemma), seen in reversed(batch.shown.items()) if seen.wording}
    if not shown:
        return
    for table in [*batch.stored_and_staged("pattern"), *batch.stored_and_staged("wordnet_sense")]:
        for (lemma,) in db.execute(f"SELECT DISTINCT lemma FROM {table}").fetchall():
            shown.pop(lemma, None)
    rows = []
    for lemma, entry in shown.items():
        for pattern_id, (definition, implicature) in entry.items():
            try:
                flag = parse(lemma, definition, language).flag if definition else None
                rows.append((lemma, pattern_id, definition, implicature, flag))
            except NotationError:  # It was written in a study of another language.
                rows.append((lemma, pattern_id, None, implicature, None))
    if rows:
        db.insert("pattern", by_column("lemma pattern_id definition implicature flag", rows))
        tally(batch.outcome.added, "pattern", len(rows))
        batch.note(f"The study had no patterns of {listed(sorted(shown), 5)}, so it takes them from the headings.")
