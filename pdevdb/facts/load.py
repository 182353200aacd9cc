"""`load` and `check`. A check is a load into a copy of the tables, so the two cannot disagree."""

from collections.abc import Iterable
from pathlib import Path

from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import JUDGMENT_CHECK, SLOTS
from pdevdb.facts.sources import LoadedFiles
from pdevdb.facts.trial import trial_copy
from pdevdb.reading.faults import Fault, LoadError
from pdevdb.reading.options import LoadOptions, language_code
from pdevdb.reading.outcome import Outcome
from pdevdb.reading.sources import Source, find_sources
from pdevdb.store import Database, is_current, mark_current, refresh
from pdevdb.store.language import language_of


def load(db: Database, paths: Iterable[str | Path], options: LoadOptions | None = None) -> Outcome:
    """Add files and folders to the study as one revision, or raise a LoadError with every fault and change nothing."""
    options = options or LoadOptions()
    loaded = LoadedFiles(db, options)
    given = [Path(path) for path in paths]
    sources = find_sources(given, options, db.path)
    pending = loaded.to_read(sources)
    notes = loaded.notes_on_skipped(_others(sources, pending)) + loaded.notes_on_deleted(given, sources)
    same_language = not options.language or language_code(options.language) == language_of(db)
    if not pending and same_language and (sources or not options.acts_without_files):
        return Outcome(n_current=len(sources), notes=notes)

    # These are slow to import, and a load that finds nothing new does without them.
    from pdevdb.facts.intake import take_in
    from pdevdb.facts.lint import warnings

    with db.atomic():
        is_first = not db.value("SELECT count(*) FROM lemma")
        with db.writing():
            outcome = take_in(db, pending, options, loaded)
            if outcome.refusal:
                raise LoadError(outcome.faults, f"Nothing was loaded. {outcome.refusal}")
        if is_first:  # Every fact has then passed the loader's own checks.
            mark_current(db, JUDGMENT_CHECK, {})
        refresh(db, SLOTS)
        outcome.warnings = warnings(db, thorough=False)
    outcome.notes += notes
    outcome.n_current = len(sources) - len(pending)
    return outcome


def check(db: Database, paths: Iterable[str | Path], options: LoadOptions | None = None) -> Outcome:
    """Find what a load would refuse, and lint the study as it would then be. Nothing is written."""
    from pdevdb.facts.intake import take_in
    from pdevdb.facts.lint import warnings

    options = options or LoadOptions()
    loaded = LoadedFiles(db, options)
    sources = find_sources(paths, options, db.path)
    pending = loaded.to_read(sources)
    has_slots = is_current(db, SLOTS)
    with trial_copy(db):
        outcome = take_in(db, pending, options, loaded)
        _renew_slots(db, outcome, everywhere=not has_slots)
        outcome.warnings += warnings(db, thorough=True)
    outcome.n_current = len(sources) - len(pending)
    return outcome


def _others(sources: list[Source], pending: list[Source]) -> list[Source]:
    locations = {source.location for source in pending}
    return [source for source in sources if source.location not in locations]


def _renew_slots(db: Database, outcome: Outcome, *, everywhere: bool) -> None:
    """Bring a trial copy's slots in step with its definitions. Its history has only the trial's own changes."""
    from pdevdb.facts.slots import fill_slots
    from pdevdb.facts.tables import of_lemmas

    everywhere |= db.value("SELECT count(*) > 0 FROM detail.change WHERE table_name IN ('study', 'label_alias')")
    lemmas = None if everywhere else "(FROM detail.change WHERE table_name = 'pattern')"
    db.execute(f"DELETE FROM slot WHERE {of_lemmas(lemmas)}; DELETE FROM slot_label WHERE {of_lemmas(lemmas)}")
    try:
        fill_slots(db, lemmas)
    except PdevdbError as error:
        if not outcome.refusal:
            outcome.faults.append(Fault(None, None, None, error.cause, error.remedy))
            outcome.refusal = "The study has a definition that cannot be read."
