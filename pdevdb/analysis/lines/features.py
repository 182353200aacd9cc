"""The stage that reads finiteness and argument opacity off a parse, where nobody annotated them."""

from pdevdb.analysis.lines.kwics import parsed_targets
from pdevdb.common.wording import counted
from pdevdb.reading.batch import by_column
from pdevdb.store import Database
from pdevdb.text.grammar import is_finite, opacity


def compute(db: Database, *, parser: str, **_: object) -> str:
    lines = db.records("""
        FROM kwic LEFT JOIN kwic_feature USING (lemma, kwic_id)
        WHERE text IS NOT NULL AND is_verb(lemma) AND (finite IS NULL OR opacity IS NULL) ORDER BY lemma, kwic_id
    """)
    rows = [
        (line["lemma"], line["kwic_id"], is_finite(tree, verb), opacity(tree, verb) or "none")
        for line, tree, verb in parsed_targets(db, lines, parser)
    ]
    if rows:
        db.insert("detail.automatic_feature", by_column("lemma kwic_id finite opacity", rows))
    note = f"A parser gave automatic features to {counted(len(rows), 'KWIC')} that lacked them."
    n_missed = len(lines) - len(rows)
    return f"{note} The verb was not found in {n_missed:,} more." if n_missed else note
