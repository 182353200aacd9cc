"""The order in which staged rows are checked against one another and put into the study."""

from pdevdb.facts import checks, names, reloading, rounds
from pdevdb.facts.definitions import parse_staged, parse_stored, wordnet_set_aside
from pdevdb.facts.dropping import may_drop, settle_losses
from pdevdb.facts.kept import find_kept, renew_kept
from pdevdb.facts.labels import unclassify_stored
from pdevdb.facts.late_judgments import merge_judgments
from pdevdb.facts.loading import Loading
from pdevdb.facts.merge import merge, tally
from pdevdb.facts.placing import place_in_rounds
from pdevdb.facts.renumbered_files import follow_renumbering
from pdevdb.facts.tables import FACT_TABLE, FACT_TABLES, NOUNS, FactTable
from pdevdb.facts.tracing import keep_as_read
from pdevdb.facts.version_notes import say_which_are_outdated
from pdevdb.facts.versions import place_in_versions
from pdevdb.facts.workbooks import adopt_wordings, keep_corrected_lines
from pdevdb.reading.batch import Batch
from pdevdb.reading.options import scale_text, stored_scale
from pdevdb.reading.readers.ontology import refuse_circles
from pdevdb.store.language import language_of

_DICTIONARY = {"pattern", "wordnet_sense"}
_JUDGED = {table for fact in rounds.JUDGMENTS for table in (fact.table, fact.given)}


def store(loading: Loading) -> None:
    """Store all that is staged."""
    batch = loading.batch
    stored_language = language_of(batch.db)
    language = batch.language or stored_language
    unclassify_stored(batch)
    parse_staged(batch, language)
    adopt_wordings(loading, language)
    keep_corrected_lines(loading)
    kept = _compare_with_earlier_loads(loading)

    refuse_circles(batch)
    named, n_faults = names.gather(batch), batch.n_faults
    names.refuse_unsound(batch, named)
    if batch.n_faults > n_faults:  # Some names may have been on withdrawn rows only.
        named = names.gather(batch)
    with wordnet_set_aside(batch):
        _merge_all(batch, _DICTIONARY)
        names.add_missing(batch, {table: named.pop(table) for table in named.keys() & _DICTIONARY})
    _merge_all(batch, batch.staged - _DICTIONARY - _JUDGED)
    for fact in rounds.JUDGMENTS:
        merge_judgments(loading, fact)
    renew_kept(loading, kept)
    names.add_missing(batch, named)
    if loading.rewritten:  # Late judgments may name more.
        checks.complete(batch.db, loading.revision.lemmas)
    rounds.forget_lost_lemmas(batch.db, loading.revision.lemmas)

    if language != stored_language:
        parse_stored(batch, language)
    _store_settings(batch, language != stored_language)
    added = batch.outcome.added
    batch.outcome.added = {noun: added[noun] for noun in NOUNS.values() if noun in added}


def _compare_with_earlier_loads(loading: Loading) -> dict[FactTable, str]:
    """Give the rows their round and ids, leave only what is new or changed staged, and settle what files have lost.

    Return the judgments that later rounds had kept from these files' rounds.
    """
    droppers = [file.source_id for file in loading.files.values() if may_drop(loading, file)]
    had = reloading.rows_given_before(loading)
    follow_renumbering(loading, had.get(FACT_TABLE["pattern"]))
    place_in_rounds(loading)
    place_in_versions(loading, had)
    say_which_are_outdated(loading)
    reloading.forget_other_rounds(loading, had)
    keep_as_read(loading)

    lost: dict[FactTable, str] = {}
    for fact in FACT_TABLES:
        if fact.is_traced and fact not in rounds.JUDGMENTS:
            lost |= reloading.compare(loading, fact, had.get(fact))
    if loading.batch.options.replace:
        _end_reworded_versions(loading, lost.get(FACT_TABLE["pattern"]))
    for fact in rounds.JUDGMENTS:
        lost |= reloading.compare(loading, fact, had.get(fact))
    kept = find_kept(loading)
    settle_losses(loading, lost, droppers)
    return kept


def _end_reworded_versions(loading: Loading, lost_patterns: str | None) -> None:
    """Keep each entry as its annotators saw it, if the load is about to change it. Filling a gap is no change."""
    changing = [f"SELECT lemma FROM {lost_patterns}"] if lost_patterns else []
    if "pattern" in loading.batch.staged:
        changing.append("""
            SELECT lemma FROM new_pattern AS new JOIN pattern AS old USING (lemma, pattern_id)
            WHERE new.definition <> old.definition OR new.implicature <> old.implicature""")
    if changing:
        lemmas = loading.batch.temporary(" UNION ".join(changing))
        rounds.end_version(loading.db, lemmas, loading.revision.number)


def _merge_all(batch: Batch, tables: set[str]) -> None:
    for fact in FACT_TABLES:
        if fact.table in tables & batch.staged:
            merge(batch, fact)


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
