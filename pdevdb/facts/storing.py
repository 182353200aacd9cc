"""The order in which staged rows are checked against one another and put into the study."""

from pdevdb.facts import names
from pdevdb.facts.definitions import parse_staged, parse_stored, wordnet_set_aside
from pdevdb.facts.labels import unclassify_stored
from pdevdb.facts.merge import merge, tally
from pdevdb.facts.tables import FACT_TABLES, NOUNS
from pdevdb.reading.batch import Batch
from pdevdb.reading.options import scale_text, stored_scale
from pdevdb.reading.readers.ontology import refuse_circles
from pdevdb.store.language import language_of

_DICTIONARY = {"pattern", "wordnet_sense", "label_alias"}  # What the slots depend on.


def store(batch: Batch) -> None:
    """Store all that is staged."""
    stored_language = language_of(batch.db)
    is_new_language = batch.language not in (None, stored_language)
    language = batch.language or stored_language
    unclassify_stored(batch)
    refuse_circles(batch)
    named, n_faults = names.gather(batch), batch.n_faults
    names.refuse_unsound(batch, named)
    parse_staged(batch, language)
    if batch.n_faults > n_faults:  # Some names may have been on withdrawn rows only.
        named = names.gather(batch)
    with wordnet_set_aside(batch):
        _merge_all(batch, batch.staged & _DICTIONARY)
        names.add_missing(batch, {table: named.pop(table) for table in named.keys() & _DICTIONARY})
    _merge_all(batch, batch.staged - _DICTIONARY)
    names.add_missing(batch, named)
    if is_new_language:
        parse_stored(batch, language)
    _store_settings(batch, is_new_language)
    added = batch.outcome.added
    batch.outcome.added = {noun: added[noun] for noun in NOUNS.values() if noun in added}


def _merge_all(batch: Batch, tables: set[str]) -> None:
    for target in FACT_TABLES:
        if target.table in tables:
            merge(batch, target)


def _store_settings(batch: Batch, is_new_language: bool) -> None:
    db, scale, stored = batch.db, batch.scale, stored_scale(batch.db)
    is_new_scale = bool(scale and stored and scale != stored)
    if scale and stored and is_new_scale:
        cause = f"the study's scale is {scale_text(stored)}, not {scale_text(scale)}"
        if db.value("SELECT count(*) FROM rating WHERE score NOT BETWEEN ? AND ?", *scale):
            batch.fault(0, None, None, f"{cause}, and it has ratings outside that", "Start another study with --db.")
            batch.outcome.refusal = "The scale cannot be changed."
        elif not batch.options.replace:
            batch.fault(0, None, None, cause, "If the study's scale is wrong, add --replace.")
            batch.outcome.refusal = "The scale was not changed."
    tally(batch.outcome.updated, "setting", is_new_language + is_new_scale)
    db.execute(
        """UPDATE study SET language = coalesce(?, language), scale_min = coalesce(?, scale_min),
            scale_max = coalesce(?, scale_max), made_up = made_up OR ?""",
        *(batch.language, *(scale or (None, None)), batch.made_up),
    )
