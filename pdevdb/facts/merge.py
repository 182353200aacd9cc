"""Put staged rows into the study. An empty value never erases a known one, and two known values must agree."""

from itertools import takewhile
from operator import eq

from pdevdb.facts.tables import FactTable
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import shown

_ID_NAMES = {"kwic_id": "KWIC", "pattern_id": "pattern", "pattern_a": "pattern", "pattern_b": "with", "name": "column"}


def merge(batch: Batch, target: FactTable, noun: str | None = None) -> None:
    """Check the staged rows against one another and the study, and store the sound ones."""
    db, table, new = batch.db, target.table, target.staged
    has_repeats = table in batch.may_repeat and db.value(
        f"SELECT count(*) > count(DISTINCT hash({target.keys})) FROM {new}"
    )
    has_rows = db.value(f"SELECT EXISTS (FROM {table})")
    if has_repeats and target.is_choice:
        _refuse_double_tags(batch, target)
    if has_repeats:
        _refuse_disagreements(batch, target)
    if has_rows and not batch.options.replace:
        _refuse_conflicts(batch, target)

    rows = f"SELECT * EXCLUDE (origin, line) FROM {new}"
    if has_repeats and target.is_choice:
        rows = f"SELECT DISTINCT * FROM ({rows})"
    elif has_repeats:
        values = "".join(f", max({value}) AS {value}" for value in target.values.split())
        rows = f"SELECT {target.keys}{values} FROM {new} GROUP BY ALL ORDER BY min((origin, line))"
    n_updated = _update(batch, target, rows) if has_rows and target.values else 0
    unseen = f"ANTI JOIN {table} AS old ON {target.same_key('new', 'old')}" if has_rows else ""
    n_added = db.value(f"INSERT INTO {table} BY NAME SELECT new.* FROM ({rows}) AS new {unseen}")
    tally(batch.outcome.added, noun or target.noun, n_added - n_updated * target.is_choice)
    tally(batch.outcome.updated, noun or target.noun, n_updated)


def tally(counts: dict[str, int], noun: str, number: int) -> None:
    if number > 0:
        counts[noun] = counts.get(noun, 0) + number


def _compared(target: FactTable, *, staged: bool) -> str:
    """Rows with one value for each key. An annotator's best patterns for a KWIC are one choice, made on one line."""
    table = target.staged if staged else target.table
    if target.table == "annotator" and not staged:  # Anyone is included until something says otherwise.
        return "(FROM annotator WHERE excluded)"
    if not target.is_choice:
        return table
    choice = "array_to_string(list_sort(list_distinct(list(concat_ws(' as ', pattern_id, exploitation)))), ' and ')"
    return f"(SELECT {'origin, line, ' * staged}{target.keys}, {choice} AS choice FROM {table} GROUP BY ALL)"


def _refuse_double_tags(batch: Batch, target: FactTable) -> None:
    """One choice names a pattern twice, as in `2, 2.f`."""
    doubled = batch.temporary(f"""
        SELECT origin, line, {target.keys}, pattern_id FROM {target.staged}
        GROUP BY ALL HAVING count(DISTINCT coalesce(exploitation, '')) > 1""")
    cause = "annotator {} chose pattern {} twice for this KWIC, with different exploitations"
    if batch.size(doubled):
        batch.refuse(f"SELECT origin, line, annotator, pattern_id FROM {doubled}", None, cause, "Keep one of the two.")
        _withdraw(batch, target, doubled)


def _refuse_disagreements(batch: Batch, target: FactTable) -> None:
    """Two rows of this load say different things. Neither is taken, since nothing tells which is right."""
    new, values = _compared(target, staged=True), target.values.split()
    if not values:
        return
    differ = " OR ".join(f"min({value}) <> max({value})" for value in values)
    disputed = batch.temporary(f"SELECT {target.keys} FROM {new} GROUP BY ALL HAVING {differ}")
    if not batch.size(disputed):
        return
    rows = batch.temporary(f"SELECT new.* FROM {new} AS new SEMI JOIN {disputed} ON {target.same_key('new', disputed)}")
    n_before = batch.n_faults
    remedy = "Correct or delete one of the two. To correct an earlier file, load the later one alone with --replace."
    for value in values:
        if value in target.dependent.split() and batch.n_faults > n_before:
            continue  # It differs because the first value does.
        query = f"""
            SELECT origin, line, {value}, first.*, {target.keys} FROM (
                SELECT *, min({{'o': origin, 'l': line, 'v': {value}}}) OVER (PARTITION BY {target.keys}) AS first
                FROM {rows} WHERE {value} IS NOT NULL
            ) WHERE {value} <> first.v"""
        found = batch.listed(query)
        places = batch.places((row[3], row[4]) for row in found)
        faults = []
        for origin, line, here, other, other_line, there, *key in found:
            file = "" if other == origin else f" of {batch.origins[other].name}"
            cause = f"{_differs(target, value, key, here, there)} on line {places[other, other_line]}{file}"
            faults.append((origin, line, _column(value), cause, remedy))
        batch.report_rows(faults)
        batch.count_rest(query, len(found), remedy)
    _withdraw(batch, target, disputed)


def _refuse_conflicts(batch: Batch, target: FactTable) -> None:
    values = target.values.split()
    if not values:
        return
    conflicts = batch.temporary(f"""
        SELECT new.*, {", ".join(f"old.{value} AS old_{value}" for value in values)}
        FROM {_compared(target, staged=True)} AS new
        JOIN {_compared(target, staged=False)} AS old ON {target.same_key("new", "old")}
        WHERE {" OR ".join(f"new.{value} <> old.{value}" for value in values)}""")
    if not batch.size(conflicts):
        return
    n_before = batch.n_faults
    remedy = "That is a conflict: add --replace to take the file's value."
    if target.given:
        remedy += " If these judgments are of a new round, give --round NAME instead."
    for value in values:
        if value in target.dependent.split() and batch.n_faults > n_before:
            continue
        columns = f"origin, line, {value}, old_{value}, {target.keys}"
        query = f"SELECT {columns} FROM {conflicts} WHERE {value} <> old_{value}"
        found = batch.listed(query)
        batch.report_rows(
            [
                (origin, line, _column(value), f"{_differs(target, value, key, here, there)} in the study", remedy)
                for origin, line, here, there, *key in found
            ]
        )
        batch.count_rest(query, len(found), remedy)
    _withdraw(batch, target, conflicts)


def _withdraw(batch: Batch, target: FactTable, keys: str) -> None:
    batch.db.execute(f"DELETE FROM {target.staged} AS new USING {keys} WHERE {target.same_key('new', keys)}")


def _column(value: str) -> str | None:
    return None if value in ("choice", "value") else value


def key_in_words(target: FactTable, key: list[str | None]) -> str:
    """Return a key as in `abolish, KWIC 1.1, pattern 2, annotator AV`."""
    named = [(column, id) for column, id in zip(target.key.split(), key, strict=True) if id and column != "version"]
    return ", ".join(id if column == "lemma" else f"{_ID_NAMES.get(column, column)} {id}" for column, id in named)


def _differs(target: FactTable, value: str, key: list[str | None], here: object, there: object) -> str:
    """Such as `the score for abolish, KWIC 1.1, pattern 2, annotator AV is 5 here, but 7`."""
    ids = key_in_words(target, key)
    if isinstance(here, str) and isinstance(there, str):  # Show long texts from where they part.
        start = sum(takewhile(bool, map(eq, here, there))) - 30
        here, there = (f"...{text[start:]}" if start > 20 else text for text in (here, there))
    name = "best pattern" if value == "choice" else value.replace("_", " ")
    return f"the {name} for {ids} is {shown(here)} here, but {shown(there)}"


def _update(batch: Batch, target: FactTable, rows: str) -> int:
    """Fill in or replace the values of stored rows. A replaced choice of best patterns is deleted, to be added anew."""
    same_key, values = target.same_key("new", "old"), target.values.split()
    if target.is_choice:
        changed = f"""SELECT new.* FROM {_compared(target, staged=True)} AS new
            JOIN {_compared(target, staged=False)} AS old ON {same_key} AND new.choice <> old.choice"""
        query = f"DELETE FROM {target.table} AS old USING ({changed}) AS new WHERE {same_key}"
        return int(batch.db.value(query)) if batch.options.replace else 0
    settings = (
        f"{value} = if(new.{values[0]} <> old.{values[0]}, new.{value}, coalesce(new.{value}, old.{value}))"
        if value in target.dependent.split()
        else f"{value} = coalesce(new.{value}, old.{value})"
        for value in values
    )
    differ = " OR ".join(f"coalesce(new.{value}, old.{value}) IS DISTINCT FROM old.{value}" for value in values)
    query = (
        f"UPDATE {target.table} AS old SET {', '.join(settings)} FROM ({rows}) AS new WHERE {same_key} AND ({differ})"
    )
    return int(batch.db.value(query))
