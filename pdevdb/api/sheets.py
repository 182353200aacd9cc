"""Workbooks for annotators and adjudicators."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

from pdevdb.api.answer import Answer
from pdevdb.common.choices import several
from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.common.progress import track
from pdevdb.common.wording import command_line, listed
from pdevdb.facts.requests import Request, location, record_requests
from pdevdb.output.sheets import asking
from pdevdb.output.sheets.asking import Ask, Scope
from pdevdb.output.sheets.entries import Entry, read_entries
from pdevdb.output.sheets.files import beside_returned, name_files, refuse_erasing_answers
from pdevdb.output.sheets.layout import Workbook, rated_patterns
from pdevdb.output.sheets.rounds import choose_rounds
from pdevdb.reading.limits import MAX_ID
from pdevdb.reading.options import LoadOptions, Scale, given_scale, scale_text, stored_scale
from pdevdb.store import Database
from pdevdb.store.lookup import find_lemma

_ROWS = """SELECT unnest(
    ?::STRUCT(annotator VARCHAR, file VARCHAR, lemmas BIGINT, kwics BIGINT, ratings BIGINT, round VARCHAR)[],
    recursive := true
)"""


def sheet(
    db: Database,
    *annotators: str,
    folder: str | PathLike[str] = "sheets",
    lemmas: Sequence[str] = (),
    scale: str | None = None,
    lines: int | None = None,
    round: str | None = None,
    tags: bool = False,
    changed: bool = False,
    settle: bool = False,
    adjudicate: bool = False,
    overwrite: bool = False,
) -> Answer:
    """Write a blank workbook for each annotator, and list them. `lines` draws that many KWICs a lemma.

    They ask for every rating, or only for `tags`; for what edits have `changed`; for what would `settle` the tentative
    verdicts; or, to `adjudicate`, for a decision on each disputed line.
    """
    if changed + settle + adjudicate > 1:
        raise PdevdbError("--changed, --settle and --adjudicate ask for different workbooks", "Give one of them.")
    if round is not None and (settle or adjudicate):
        raise PdevdbError("--settle and --adjudicate are about the latest round", "Leave out --round.")
    if lines is not None and lines < 1:
        raise PdevdbError("A sheet needs at least one KWIC", "Give --lines a number from 1.")
    names = _names(annotators, may_be_none=changed or settle)
    scope = Scope(names, [find_lemma(db, lemma) for lemma in several(lemmas)], lines, tags)

    notes: list[str] = []
    if changed:
        asks, reason = asking.changes(db, scope), "no edit has outdated their judgments of a KWIC that has a text"
    elif settle:
        asks, reason = asking.to_settle(db, scope, notes), "no tentative verdict waits for them to judge a loaded KWIC"
    elif adjudicate:
        asks, reason = asking.disputes(db, scope), "no undecided KWIC that has a text is disputed"
    else:
        asks, reason = asking.every_line(db, scope), ""
    busy = {ask.annotator for ask in asks}
    idle = [name for name in names if name not in busy]
    if idle or not asks:
        notes.append(f"There is nothing to ask of {listed(idle or ['anyone'], 5)}: {reason}.")
    if not asks:
        return Answer(db.sql(_ROWS, []), notes, page=list)

    rounds = choose_rounds(db, asks, LoadOptions(round=round).round, notes)
    stem = "decisions" if adjudicate else "ratings"
    files = name_files(list(dict.fromkeys(ask.annotator for ask in asks)), Path(folder), stem)
    if (changed or settle) and not overwrite:
        files = beside_returned(db, files)
    written = _write(db, asks, rounds, files, scale, overwrite, notes)
    notes.append(f"When they are filled in, wholly or in part: {command_line(db.path, 'load', Path(folder))}")
    return Answer(db.sql(_ROWS, written), notes)


def _names(annotators: Sequence[str], *, may_be_none: bool) -> list[str]:
    names = list(dict.fromkeys(unicodedata.normalize("NFC", name).strip() for name in annotators))
    if "" in names or not (names or may_be_none):
        raise PdevdbError("A sheet needs an annotator", "Give their ids, as in `pdevdb sheet AB CD`.")
    for name in names:
        if not name.isprintable() or len(name) > MAX_ID:
            raise PdevdbError(f"{name[:40]!r} cannot be an annotator's id", "Give a short one, such as their initials.")
    return names


def _write(
    db: Database,
    asks: Sequence[Ask],
    rounds: dict[str, str],
    files: dict[str, Path],
    given: str | None,
    overwrite: bool,
    notes: list[str],
) -> list[dict[str, object]]:
    """Write all the workbooks or none, and return a record for each."""
    by_person = defaultdict(list)
    for ask in asks:
        by_person[ask.annotator].append(ask)
    entries = read_entries(db, asks)
    n_ratings = {name: sum(_n_ratings(ask, entries[ask.lemma]) for ask in own) for name, own in by_person.items()}
    scale = _choose_scale(db, given) if any(n_ratings.values()) else None
    made_up = db.value("SELECT made_up FROM study")

    with ExitStack() as together:  # No file is moved into place until all are written.
        scratch = {name: together.enter_context(new_file(path, overwrite=overwrite)) for name, path in files.items()}
        refuse_erasing_answers(db, list(files.values()))
        for name in track(files, "Writing sheets", len(files)):
            workbook = Workbook(by_person[name], scale if n_ratings[name] else None, made_up)
            for ask in by_person[name]:
                workbook.add(ask, entries[ask.lemma], rounds[ask.lemma])
            workbook.save(scratch[name])
        _record(db, asks, files, rounds, entries, notes)
    return [
        {
            "annotator": name,
            "file": str(files[name]),
            "lemmas": len(own),
            "kwics": sum(len(ask.kwic_ids) for ask in own),
            "ratings": n_ratings[name],
            "round": ", ".join(sorted({rounds[ask.lemma] for ask in own})),
        }
        for name, own in by_person.items()
    ]


def _record(
    db: Database,
    asks: Sequence[Ask],
    files: dict[str, Path],
    rounds: dict[str, str],
    entries: dict[str, Entry],
    notes: list[str],
) -> None:
    paths = {name: location(path) for name, path in files.items()}
    requests = []
    for ask in asks:
        where = paths[ask.annotator], ask.lemma, rounds[ask.lemma]
        requests.append(Request(*where, ask.annotator, ask.task, ask.kwic_ids, len(entries[ask.lemma].patterns)))
    try:
        record_requests(db, requests)
    except PdevdbError as error:  # Workbooks can be made from a study that can only be read.
        notes.append(f"{error.cause}, so `status` will not know that these workbooks were written.")


def _n_ratings(ask: Ask, entry: Entry) -> int:
    if ask.task == "changes":
        return sum(map(len, ask.to_rate.values()))
    return len(ask.kwic_ids) * len(rated_patterns(ask, entry))


def _choose_scale(db: Database, given: str | None) -> Scale:
    stored = stored_scale(db)
    chosen = given_scale(given) or stored
    if not chosen:
        raise PdevdbError("The study has no rating scale yet", "Give one, as in --scale 1-7, or ask only for --tags.")
    if stored and chosen != stored:
        raise PdevdbError(f"The study's scale is {scale_text(stored)}, and a study has only one", "Leave out --scale.")
    return chosen
