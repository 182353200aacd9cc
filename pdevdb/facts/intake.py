"""One load from end to end: read each file into staged rows, refuse what is unsound, and merge the rest."""

from pdevdb.common.progress import working
from pdevdb.common.wording import counted, listed
from pdevdb.facts.loading import Loading
from pdevdb.facts.sources import LoadedFiles
from pdevdb.facts.storing import store
from pdevdb.facts.tables import NOUNS
from pdevdb.facts.tracing import record_files
from pdevdb.facts.undo import last_standing
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import readable_name, shown
from pdevdb.reading.files import read_files
from pdevdb.reading.labels import questions
from pdevdb.reading.options import LoadOptions
from pdevdb.reading.outcome import Outcome
from pdevdb.reading.sources import Source
from pdevdb.store import Database


def take_in(db: Database, sources: list[Source], options: LoadOptions, loaded: LoadedFiles) -> Outcome:
    """Write all that is sound as one revision, within the caller's transaction. The outcome has the faults."""
    batch = Batch(db, options)
    read_files(batch, sources)
    with working("Loading"):
        loading = Loading(batch, sources, loaded)
        store(loading)
        summary = listed(
            [readable_name(source.path.name) for source in sources] or options.about_files() or ["settings"], 5
        )
        loading.revision.record("load", summary, options.why, in_blocks=True)
        record_files(loading, last_standing(db))
    _say_which_are_untraced(loading)
    loading.revision.drop_copies()
    batch.drop()
    outcome = batch.outcome
    outcome.notes += questions(db)
    if NOUNS["extra_value"] in outcome.added and batch.extra_columns:
        names = listed([shown(name) for name in batch.extra_columns], 8)
        batch.note(
            f"Kept as other cells, and not read as ratings or tags: {names}. --column gives a column its meaning."
        )
    outcome.faults = batch.all_faults()
    outcome.n_read = sum(bool(source.read_as) for source in sources)
    if outcome.faults and not (options.skip_invalid or outcome.refusal):
        n_faults = counted(batch.n_faults, "fault")
        outcome.refusal = f"Found {n_faults}. Mend the files, or add --skip-invalid to load the other rows."
    elif sources and not outcome.n_read and not db.value("SELECT count(*) FROM lemma"):
        outcome.refusal = " ".join(["No file holds data that can be read.", *outcome.notes])
    return outcome


def _say_which_are_untraced(loading: Loading) -> None:
    files = [file for file in loading.files.values() if file.earlier and file.earlier.kind]
    names = [readable_name(file.source.path.name) for file in files if file.earlier and not file.earlier.is_traced]
    if names:
        loading.batch.note(
            f"An earlier pdevdb loaded {listed(names, 3)} without noting the rows, so any that are gone from there "
            "stay in the study. `pdevdb sql --write` can delete them."
        )
