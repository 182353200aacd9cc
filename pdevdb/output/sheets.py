"""Blank rating workbooks: whose they are, and which KWICs and scale they have."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from pdevdb.common.choices import several
from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.common.progress import track
from pdevdb.output.sheet_layout import Entry, Sheet
from pdevdb.output.workbook import new_workbook
from pdevdb.reading.options import Scale, given_scale, scale_text, stored_scale
from pdevdb.store import Database, Rows
from pdevdb.store.lookup import find_lemma


def write_sheets(
    db: Database,
    annotators: Sequence[str],
    folder: Path = Path("sheets"),
    *,
    lemmas: Sequence[str] = (),
    scale: str | None = None,
    lines: int | None = None,
    overwrite: bool = False,
) -> Rows:
    """Write a workbook for each annotator. `lines` draws that many KWICs a lemma, the same for everyone."""
    files = _name_files(annotators, folder)
    entries, limits = _entries(db, several(lemmas), lines), _choose_scale(db, scale)
    made_up = db.value("SELECT made_up FROM study")
    with ExitStack() as together:  # No file is moved into place until all are written.
        scratch = [together.enter_context(new_file(path, overwrite=overwrite)) for path in files.values()]
        for annotator, path in track(zip(files, scratch, strict=True), "Writing sheets", len(files)):
            with new_workbook(path) as workbook:
                sheet = Sheet(workbook, annotator, limits, made_up)
                for number, entry in enumerate(entries, 1):
                    sheet.add(number, entry)
    counts = {
        "lemmas": len(entries),
        "kwics": sum(len(entry.kwics) for entry in entries),
        "ratings": sum(len(entry.kwics) * len(entry.patterns) for entry in entries),
    }
    names = {"annotator": list(files), "file": [str(path) for path in files.values()]}
    return db.rows(names | {name: [count] * len(files) for name, count in counts.items()})


def _name_files(annotators: Sequence[str], folder: Path) -> dict[str, Path]:
    names = list(dict.fromkeys(name.strip() for name in annotators))
    if not names or "" in names:
        raise PdevdbError("A sheet needs an annotator", "Give their ids, as in `pdevdb sheet AB CD`.")
    files = {name: folder / "ratings-{}.xlsx".format(re.sub(r"[^\w.-]", "_", name)) for name in names}
    if len({path.name.lower() for path in files.values()}) < len(files):
        raise PdevdbError("Two annotators' ids differ only in letter case or punctuation", "Give them distinct ids.")
    return files


def _choose_scale(db: Database, scale: str | None) -> Scale:
    stored = stored_scale(db)
    chosen = given_scale(scale) or stored
    if not chosen:
        raise PdevdbError("The study has no rating scale yet", "Give one, as in --scale 1-7.")
    if stored and chosen != stored:
        raise PdevdbError(f"The study's scale is {scale_text(stored)}, and a study has only one", "Leave out --scale.")
    return chosen


def _entries(db: Database, lemmas: Sequence[str], lines: int | None) -> list[Entry]:
    if lines is not None and lines < 1:
        raise PdevdbError("A sheet needs at least one KWIC", "Give --lines a number from 1.")
    lemmas = [find_lemma(db, lemma) for lemma in lemmas]
    records = db.execute(
        """
        WITH drawn AS (  -- md5 is the same in every version, and a larger draw extends a smaller one.
            FROM kwic WHERE text IS NOT NULL AND (len($1::VARCHAR[]) = 0 OR list_contains($1::VARCHAR[], lemma))
            QUALIFY $2::BIGINT IS NULL OR row_number() OVER (PARTITION BY lemma ORDER BY md5(lemma || kwic_id)) <= $2
        )
        SELECT lemma, patterns, kwics
        FROM (SELECT lemma, list(drawn ORDER BY natural_key(kwic_id)) AS kwics FROM drawn GROUP BY lemma)
        JOIN (
            SELECT lemma, list(pattern ORDER BY natural_key(pattern_id)) AS patterns
            FROM pattern WHERE lemma IN (SELECT lemma FROM drawn) GROUP BY lemma
        ) USING (lemma)
        ORDER BY lemma
        """,
        list(lemmas),
        lines,
    ).fetchall()
    entries = [Entry(*record) for record in records]
    lacking = sorted(set(lemmas) - {entry.lemma for entry in entries})
    if lacking or not entries:
        cause = f"The study lacks patterns or KWICs for {', '.join(lacking)}" if lacking else "There is nothing to rate"
        raise PdevdbError(cause, "Load both the patterns and a concordance of each lemma.")
    return entries
