"""One load from end to end: read each file into staged rows, refuse what is unsound, and merge the rest."""

from pdevdb.common.progress import working
from pdevdb.common.wording import counted, listed
from pdevdb.facts.storing import store
from pdevdb.facts.tables import NOUNS
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import shown
from pdevdb.reading.files import read_files
from pdevdb.reading.labels import questions
from pdevdb.reading.options import LoadOptions
from pdevdb.reading.outcome import Outcome
from pdevdb.reading.sources import Source
from pdevdb.store import Database


def take_in(db: Database, sources: list[Source], options: LoadOptions) -> Outcome:
    """Write all that is sound, within the caller's transaction. The outcome lists the faults."""
    batch = Batch(db, options)
    read_files(batch, sources)
    with working("Loading"):
        store(batch)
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
