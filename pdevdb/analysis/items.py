"""The rated items with their appropriateness, as a temporary table of the rows of sql/numbered_item.sql."""

from pdevdb.analysis.included import RATINGS
from pdevdb.store import Database


def all_items(db: Database) -> str:
    """Return the name of the whole study's table. The stages of one transaction make it once."""
    return db.shared(_number_all, reads=RATINGS)


def due_items(db: Database, first: str, last: str) -> str:
    """Return the name of a table for the due lemmas, which run from `first` to `last`."""
    db.execute(
        """
        CREATE OR REPLACE TEMP TABLE due_item AS
        WITH due_sum AS (FROM detail.rating_sum SEMI JOIN due_lemma USING (lemma) WHERE lemma BETWEEN $1 AND $2)
        FROM detail.numbered_item('due_sum')
        """,
        first,
        last,
    )
    return "due_item"


def _number_all(db: Database) -> str:
    db.execute("CREATE OR REPLACE TEMP TABLE rated_item AS FROM detail.numbered_item('detail.rating_sum')")
    return "rated_item"
