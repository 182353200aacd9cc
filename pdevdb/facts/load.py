"""`load` and `check`. A check is a load into temporary copies of the tables, so the two cannot disagree."""

from collections.abc import Iterable
from pathlib import Path

from pdevdb.facts.integrity import JUDGMENT_CHECK, SLOTS
from pdevdb.facts.rounds import ensure_rounds
from pdevdb.facts.writer import revision_of
from pdevdb.reading.faults import LoadError
from pdevdb.reading.options import LoadOptions, language_code
from pdevdb.reading.outcome import Outcome
from pdevdb.reading.sources import (
    FACT_TABLES,
    Source,
    facts_digest,
    find_sources,
    not_yet_loaded,
    record,
    were_corrected,
)
from pdevdb.store import Database, mark_current, refresh
from pdevdb.store.language import language_of


def load(
    db: Database,
    paths: Iterable[str | Path],
    options: LoadOptions | None = None,
) -> Outcome:
    """Add files and folders to the study, or raise a LoadError with every fault and change nothing."""
    options = options or LoadOptions()
    sources, pending, before = _survey(db, paths, options)
    skipped = {source.location for source in sources} - {source.location for source in pending}
    notes = ["Later corrections by --replace still stand."] if skipped and were_corrected(db, skipped) else []
    same_language = not options.language or language_code(options.language) == language_of(db)
    if not pending and same_language and (sources or not options.acts_without_files):
        return Outcome(n_current=len(sources), notes=notes)

    with db.atomic():
        from pdevdb.facts.intake import take_in
        from pdevdb.facts.lint import warnings

        is_first = not db.value("SELECT count(*) FROM lemma")
        with revision_of(db) as revision:
            outcome = take_in(db, pending, options)
            if outcome.refusal:
                raise LoadError(outcome.faults, f"Nothing was loaded. {outcome.refusal}")
            ensure_rounds(db, None)
            revision.close("load", ", ".join(source.path.name for source in pending), in_blocks=True)
            if is_first:  # Every fact has then passed the loader's own checks.
                mark_current(db, JUDGMENT_CHECK, {})
        refresh(db, SLOTS)
        with db.writing(only=["source"]):
            record(db, pending, options, before, corrects=options.replace and bool(outcome.updated))
        outcome.warnings = warnings(db, thorough=False)
    outcome.notes += notes
    outcome.n_current = len(sources) - len(pending)
    return outcome


def check(db: Database, paths: Iterable[str | Path], options: LoadOptions | None = None) -> Outcome:
    """Find what a load would refuse, and lint the study as it would then be. Nothing is written."""
    from pdevdb.facts.intake import take_in
    from pdevdb.facts.lint import warnings
    from pdevdb.facts.slots import fill_slots

    options = options or LoadOptions()
    sources, pending, _ = _survey(db, paths, options)
    db.connection.begin()
    try:
        for table in FACT_TABLES:
            db.execute(f"CREATE TEMP TABLE {table} AS FROM {table}")  # It hides the stored table of that name.
        outcome = take_in(db, pending, options)
        db.execute("DELETE FROM slot; DELETE FROM slot_label")
        fill_slots(db, None)
        outcome.warnings += warnings(db, thorough=True)
    finally:
        db.connection.rollback()
    outcome.n_current = len(sources) - len(pending)
    return outcome


def _survey(
    db: Database, paths: Iterable[str | Path], options: LoadOptions
) -> tuple[list[Source], list[Source], str | None]:
    """All the files, those still to be read, and a digest of the facts if any came from a file."""
    sources = find_sources(paths, options, db.path)
    digest = facts_digest(db) if sources and db.value("SELECT count(*) FROM source") else None
    return sources, not_yet_loaded(db, sources, options, digest), digest
