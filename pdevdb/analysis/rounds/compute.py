"""Diagnose every round by the rules that diagnose a lemma: in a scratch study, each round is a lemma of its own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pdevdb.analysis.diagnosis.stages import refresh_diagnosis
from pdevdb.store import Database, quote_text

_COMPARED = """
    CREATE OR REPLACE TEMP TABLE compared_round AS
    SELECT lemma, round, is_latest, row_number() OVER (ORDER BY lemma, position)::VARCHAR AS stand_in
    FROM round SEMI JOIN due_lemma USING (lemma)
    QUALIFY count(*) OVER (PARTITION BY lemma) > 1
"""
_FINDINGS = {
    "detail.round_figure": "FROM detail.lemma_figure()",
    "detail.round_rival": """
        SELECT lemma, pattern_a, pattern_b, n_both, n_both + n_only_a + n_only_b AS n_either, certainty
        FROM rival_pair WHERE competing""",
}


def compute(db: Database) -> None:
    if not db.value(_COMPARED):
        return
    with TemporaryDirectory() as folder, Database(Path(folder, "rounds.duckdb"), create=True) as scratch:
        file = quote_text(str(Path(folder, "rows.parquet")))
        with scratch.writing():
            scratch.execute("DELETE FROM study")
            for table, query in _facts().items():
                db.execute(f"COPY ({query}) TO {file}")
                scratch.execute(f"INSERT INTO {table} BY NAME FROM read_parquet({file})")
            refresh_diagnosis(scratch, **db.records("FROM detail.threshold")[0])
        for table, query in _FINDINGS.items():
            scratch.execute(f"COPY ({query}) TO {file}")
            db.execute(f"""
                INSERT INTO {table} BY NAME
                SELECT compared_round.lemma, round, found.* EXCLUDE (lemma)
                FROM read_parquet({file}) AS found JOIN compared_round ON stand_in = found.lemma
            """)


def _facts() -> dict[str, str]:
    """Return the query for each table of the scratch study."""
    judged = "ANTI JOIN detail.left_out_annotator USING (annotator)"
    ratings = _of_each_round("kwic_id, pattern_id, annotator, score", "rating", "detail.round_rating")
    choices = _of_each_round("kwic_id, pattern_id, annotator", "best_pattern", "detail.round_best_pattern")
    earlier_patterns = "(SELECT * REPLACE (id_in_round AS pattern_id) FROM detail.round_pattern)"
    patterns = _of_each_round("pattern_id, implicature", "pattern", earlier_patterns)
    return {
        "study": "SELECT scale_min, scale_max FROM study",
        "annotator": "SELECT annotator, anonymous FROM annotator WHERE anonymous",
        "pattern": f"SELECT lemma, pattern_id, max(implicature) AS implicature FROM ({patterns}) GROUP BY ALL",
        "rating": f"FROM ({ratings}) {judged}",
        "best_pattern": f"SELECT DISTINCT * FROM ({choices}) {judged}",
        "detail.label_meaning": """
            SELECT stand_in AS lemma, label, meaning, gloss FROM detail.label_meaning JOIN compared_round USING (lemma)
        """,
    }


def _of_each_round(columns: str, present: str, as_given: str) -> str:
    """Return a query for the latest round's rows as they now stand, and the earlier rounds' as they were given."""
    return f"""
        SELECT stand_in AS lemma, {columns} FROM {present} JOIN compared_round USING (lemma) WHERE is_latest
        UNION ALL
        SELECT stand_in, {columns} FROM {as_given} JOIN compared_round USING (lemma, round) WHERE NOT is_latest
    """
