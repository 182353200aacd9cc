"""What a load does with definitions: it refuses those that cannot be read, and fills gaps from WordNet."""

from collections.abc import Iterator
from contextlib import contextmanager

from pdevdb.facts.slots import cause_of, parse
from pdevdb.notation import NotationError
from pdevdb.reading.batch import Batch, RowFault, by_column
from pdevdb.reading.limits import MAX_PATTERNS

_WORDNET_FIELDS = (("definition", "definition"), ("implicature", "gloss"))
_SAME_ROW = "new.origin = given.origin AND new.line = given.line"


def parse_staged(batch: Batch, language: str) -> None:
    """Withdraw the staged patterns that cannot be read, and flag idioms and phrasal verbs."""
    if "pattern" not in batch.staged:
        return
    db = batch.db
    query = f"""SELECT origin, line, lemma, definition FROM new_pattern WHERE definition IS NOT NULL
        QUALIFY count(DISTINCT pattern_id) OVER (PARTITION BY lemma) <= {MAX_PATTERNS}"""  # Larger ones are refused.
    faults: list[RowFault] = []
    flags = []
    for origin, line, lemma, text in db.execute(query).fetchall():
        try:
            flag = parse(lemma, text, language).flag
        except NotationError as error:
            faults.append((origin, line, "definition", cause_of(error, text), error.remedy))
            continue
        if flag:
            flags.append((origin, line, flag))
    if faults:
        batch.report_rows(faults)
        with db.registered("given", by_column("origin line", [fault[:2] for fault in faults])):
            for table in {"pattern", "pattern_example", "extra_value"} & batch.staged:
                db.execute(f"DELETE FROM new_{table} AS new USING given WHERE {_SAME_ROW}")
    if flags:
        with db.registered("given", by_column("origin line flag", flags)):
            db.execute(f"UPDATE new_pattern AS new SET flag = given.flag FROM given WHERE {_SAME_ROW}")


def parse_stored(batch: Batch, language: str) -> None:
    """Report the study's definitions that cannot be read in its new language."""
    query = "SELECT lemma, pattern_id, definition FROM pattern WHERE definition IS NOT NULL"
    for lemma, pattern_id, text in batch.db.execute(query).fetchall():
        try:
            parse(lemma, text, language)
        except NotationError as error:
            cause = f"pattern {pattern_id} of {lemma} in the study cannot be read as {language!r}: "
            batch.fault(0, None, None, cause + cause_of(error, text), f"Check --language. {error.remedy}")
            batch.outcome.refusal = "The language was not changed."


@contextmanager
def wordnet_set_aside(batch: Batch) -> Iterator[None]:
    """WordNet's frames and glosses only fill gaps, so they give way to a study's own, whichever was loaded first."""
    db = batch.db
    same = "pattern.lemma = sense.lemma AND pattern.pattern_id = sense.pattern_id"
    staged = {"pattern", "wordnet_sense"} & batch.staged
    if "wordnet_sense" not in staged and not (staged and db.value("SELECT EXISTS (FROM wordnet_sense)")):
        yield
        return
    for ours, theirs in _WORDNET_FIELDS:
        # Where the new text is the same as WordNet's, nothing needs to give way.
        texts = " UNION ALL ".join(
            f"SELECT lemma, pattern_id, {ours if table == 'pattern' else theirs} AS text FROM new_{table}"
            for table in staged
        )
        db.execute(f"""
            UPDATE pattern SET {ours} = NULL FROM (
                SELECT DISTINCT lemma, pattern_id, {theirs}
                FROM wordnet_sense JOIN ({texts}) USING (lemma, pattern_id) WHERE text <> {theirs}
            ) AS sense WHERE {same} AND pattern.{ours} = sense.{theirs}""")
    yield
    db.execute(f"""
        UPDATE pattern
        SET definition = coalesce(pattern.definition, sense.definition), implicature = coalesce(implicature, gloss)
        FROM wordnet_sense AS sense WHERE {same} AND (
            pattern.definition IS NULL AND sense.definition IS NOT NULL OR implicature IS NULL AND gloss IS NOT NULL
        )""")
