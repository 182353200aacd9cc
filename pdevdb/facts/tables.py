"""The tables that hold facts.

To add one, create it in schema/ and list it in FACT_TABLES. That gives it history, undo, a place in exports, its
files as sources, and a merge on loading from `batch.stage(table, ...)`. Through its columns lemma, kwic_id, annotator,
pattern_id, pattern_a and pattern_b it also follows its patterns, and keeps what it names from being deleted.
"""

from collections.abc import Collection
from dataclasses import dataclass

from pdevdb.reading.batch import staged_name
from pdevdb.store import Database

NO_PATTERN = ("unclassified", "not_this_verb")  # What a tag may say in place of a pattern's id.


@dataclass(frozen=True)
class FactTable:
    table: str
    noun: str  # What messages call a row.
    key: str
    values: str = ""  # The other columns that a file can give.
    dependent: str = ""  # Those that describe the first value, and so are replaced along with it.
    prefer: str = ""  # An ORDER BY for rows that a merge of patterns gives one key. The first is kept.
    given: str = ""  # For judgments that belong to a round: the table that keeps them as they were given.
    # Whether the study notes which file gave each row, and drops the row when that file loses it.
    is_traced: bool = True

    @property
    def staged(self) -> str:
        return staged_name(self.table)

    @property
    def keys(self) -> str:
        return ", ".join(self.key.split())

    @property
    def is_choice(self) -> bool:
        """Whether the rows of one key are together one value: an annotator's best patterns for a KWIC."""
        return self.values == "choice"

    @property
    def ids(self) -> list[str]:
        """The columns that tell one row from all others."""
        return [*self.key.split(), "pattern_id"] if self.is_choice else self.key.split()

    @property
    def columns(self) -> list[str]:
        return [*self.ids, "exploitation"] if self.is_choice else [*self.ids, *self.values.split()]

    @property
    def pattern_columns(self) -> list[str]:
        """The columns that name one of today's patterns."""
        if "version" in self.ids or "round" in self.ids:
            return []
        return [name for name in ("pattern_id", "pattern_a", "pattern_b") if name in self.columns]

    def same_key(self, one: str, other: str) -> str:
        equals = "IS NOT DISTINCT FROM" if self.table.endswith("extra_value") else "="  # Only its key has NULLs.
        return " AND ".join(f"{one}.{column} {equals} {other}.{column}" for column in self.key.split())


FACT_TABLES = (
    FactTable("pattern", "pattern", "lemma pattern_id", "definition implicature percent flag", dependent="flag"),
    FactTable("pattern_example", "example", "lemma pattern_id text"),
    FactTable(
        "wordnet_sense",
        "WordNet sense",
        "lemma pattern_id",
        "synset sense_rank attested lexicographer_file synonyms hypernyms verb_group frames gloss definition"
        " causes see_also derivations",
    ),
    FactTable("semantic_type", "semantic type", "type", "parent"),
    FactTable("detail.label_meaning", "label meaning", "lemma label", "meaning gloss", is_traced=False),
    FactTable("label_alias", "label alias", "alias", "label"),
    FactTable(
        "kwic", "KWIC", "lemma kwic_id", "text target_start target_end reference", dependent="target_start target_end"
    ),
    FactTable("annotator", "annotator", "annotator", "excluded anonymous annotator_group", is_traced=False),
    FactTable(
        "rating",
        "rating",
        "lemma kwic_id pattern_id annotator",
        "score",
        prefer="score DESC",
        given="detail.given_rating",
    ),
    FactTable(
        "best_pattern",
        "best-pattern choice",
        "lemma kwic_id annotator",
        "choice",
        prefer="exploitation NULLS FIRST",
        given="detail.given_best_pattern",
    ),
    FactTable("kwic_feature", "KWIC feature row", "lemma kwic_id", "finite opacity"),
    FactTable(
        "entailment",
        "entailment judgment",
        "lemma pattern_a pattern_b annotator",
        "mutual_entailment",
        prefer="mutual_entailment DESC",
    ),
    FactTable(
        "extra_value",
        "other cell",
        "lemma kwic_id pattern_id pattern_b annotator name",
        "value",
        given="detail.given_extra_value",
    ),
    FactTable("adjudication", "decided tag", "lemma kwic_id", "pattern_id exploitation decided_by reason"),
    FactTable("detail.kept_apart", "pair decision", "lemma pattern_a pattern_b", "reason"),
    FactTable("detail.pinned_example", "pinned example", "lemma pattern_id kwic_id"),
    FactTable("round", "round", "lemma round", "position is_latest", is_traced=False),
    FactTable(
        "detail.wording",
        "earlier wording",
        "lemma version pattern_id",
        "definition implicature lineage pattern_now",
        is_traced=False,
    ),
    FactTable(
        "detail.given_rating",
        "earlier rating",
        "lemma round version kwic_id pattern_id annotator",
        "score",
        is_traced=False,
    ),
    FactTable(
        "detail.given_best_pattern",
        "earlier choice",
        "lemma round version kwic_id annotator",
        "choice",
        is_traced=False,
    ),
    FactTable(
        "detail.given_extra_value",
        "earlier cell",
        "lemma round kwic_id pattern_id pattern_b annotator name",
        "value",
        is_traced=False,
    ),
)
FACT_TABLE = {fact.table: fact for fact in FACT_TABLES}
NOUNS = {"study": "setting", "lemma": "lemma"} | {fact.table: fact.noun for fact in FACT_TABLES}
REVISED_TABLES = tuple(NOUNS)  # All that have a history.
BOOKKEEPING = ("round", "detail.wording")  # Only pdevdb writes these.

# The tables whose rows the others name, with their keys. A row is added for whatever is named.
NAMED_TABLES = {"pattern": "lemma, pattern_id", "kwic": "lemma, kwic_id", "annotator": "annotator", "lemma": "lemma"}


def mentions(named: str) -> list[tuple[FactTable, str]]:
    """Return each table and column that names a row of one of NAMED_TABLES, that table's own key included."""
    facts = [fact for fact in FACT_TABLES if fact.table not in BOOKKEEPING]
    if named == "pattern":
        return [(fact, column) for fact in facts for column in fact.pattern_columns]
    column = NAMED_TABLES[named].split()[-1]
    return [(fact, column) for fact in facts if column in fact.columns]


def with_rows(db: Database, tables: Collection[str] = REVISED_TABLES) -> set[str]:
    """Return those of the tables that are not empty. Even on an empty one, most queries take milliseconds."""
    first_rows = " UNION ALL ".join(f"(SELECT '{table}' FROM {table} LIMIT 1)" for table in tables)
    return {table for (table,) in db.execute(first_rows).fetchall()} if tables else set()


def of_lemmas(lemmas: str | None) -> str:
    """Return SQL that keeps the rows of the lemmas in the table named, or all rows."""
    return f"lemma IN (SELECT lemma FROM {lemmas})" if lemmas else "true"
