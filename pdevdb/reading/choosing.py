"""Which function reads each kind of table, and each file that is not a table."""

from collections.abc import Callable
from pathlib import Path

from pdevdb.reading.batch import Batch
from pdevdb.reading.cells import Cells
from pdevdb.reading.kinds import RECORDS, Kind
from pdevdb.reading.labels import read_label_meanings
from pdevdb.reading.readers import (
    concordance,
    conllu,
    dictionary,
    entries,
    gradeup,
    judgments,
    ontology,
    phitag,
    ratings,
    records,
    results,
    senseval,
    settings,
    wordnet,
    workbooks,
    wug,
)
from pdevdb.reading.sources import Source

TableReader = Callable[[Cells], None]
FileReader = Callable[[Batch, Source], None]

# By the name of a kind in kinds.KINDS.
_TABLE_READERS: dict[str, TableReader] = {
    "study": settings.read_study,
    "phitag-uses": phitag.read_uses,
    "phitag-senses": phitag.read_senses,
    "phitag-instances": phitag.read_instances,
    "phitag-judgments": phitag.read_judgments,
    "wug-uses": wug.read_uses,
    "wug-senses": wug.read_senses,
    "wug-choices": wug.read_choices,
    "wug-judgments": wug.read_judgments,
    "gradeup": gradeup.read_gradeup,
    "entailment": judgments.read_entailment,
    "ratings": ratings.read_ratings,
    "wide-ratings": ratings.read_wide_ratings,
    "sheet": ratings.read_sheet,
    "decisions": workbooks.read_decisions,
    "extras": judgments.read_extras,
    "concordance": concordance.read_concordance,
    "sentences": concordance.read_sentences,
    "best": judgments.read_best,
    "taggers": judgments.read_taggers,
    "wordnet-senses": wordnet.read_senses,
    "patterns": dictionary.read_patterns,
    "features": judgments.read_kwics,
    "kwics": judgments.read_kwics,
    "examples": dictionary.read_examples,
    "ontology": ontology.read_types,
    **dict.fromkeys(RECORDS, records.read_records),
    "labels": read_label_meanings,
    "aliases": ontology.read_aliases,
    "annotators": settings.read_annotators,
}
# By the kind that --as names.
_DECLARED_READERS: dict[str | None, FileReader] = {
    "entries": entries.read_entries,
    "key": senseval.read_key,
}
# By a file's name or suffix.
_FILE_READERS: dict[str, FileReader] = {
    "data.verb": wordnet.read_database,
    "index.verb": wordnet.read_index,
    ".json": ontology.read_json,
    ".conllu": conllu.read_conllu,
    ".conll": conllu.read_conllu,
    ".conllup": conllu.read_conllu,
    ".key": senseval.read_key,
}


def table_reader(kind: Kind) -> TableReader:
    return results.refuse if kind.is_saved_result else _TABLE_READERS[kind.name]


def file_reader(path: Path, declared_kind: str | None) -> FileReader | None:
    """Return the reader of a file that is not a table; None if it may be one."""
    suffix = ".key" if path.name.lower().endswith(".key.txt") else path.suffix.lower()
    by_name = _FILE_READERS.get(path.name.lower()) or _FILE_READERS.get(suffix)
    return _DECLARED_READERS.get(declared_kind, by_name)
