"""What a study holds: the files it came from, how far its annotators are, and which results are current."""

from pathlib import Path

from pdevdb.common.wording import counted
from pdevdb.reading.options import scale_text
from pdevdb.reading.sources import Source
from pdevdb.store import Database, Rows, current_stages

_COUNTED = {"lemma": "lemma", "pattern": "pattern", "kwic": "KWIC", "rating": "rating", "annotator": "annotator"}
_PROGRESS = """
    SELECT
        2, 'progress', annotator,
        CASE WHEN done = asked THEN 'finished' WHEN done + begun = 0 THEN 'nothing returned' ELSE 'unfinished' END,
        concat_ws(
            '; ',
            format('{}: {:,} of {:,} KWICs', if(is_decision, 'decisions', 'round ' || round), done, asked),
            nullif(begun, 0) || ' more begun',
            if(n_lemmas > 1 AND len(unfinished) BETWEEN 1 AND 3, 'left in ' || array_to_string(unfinished, ', '), NULL)
        ),
        written_at
    FROM (
        SELECT
            annotator, round, is_decision, max(written_at) AS written_at, count(*) AS n_lemmas,
            sum(n_kwics)::BIGINT AS asked, sum(n_done)::BIGINT AS done, sum(n_begun) AS begun,
            list(lemma ORDER BY lemma) FILTER (n_done < n_kwics) AS unfinished
        FROM detail.progress GROUP BY ALL
    )"""


def status(db: Database) -> Rows:
    """A row for each file that was loaded, each annotator's progress, each excluded one and each stored result."""
    paths = [Path(path) for (path,) in db.execute("SELECT DISTINCT path FROM source").fetchall()]
    checksums = {str(path): Source(path, named=True).checksum for path in paths if path.is_file()}
    return db.sql(
        f"""SELECT * EXCLUDE (part) FROM (
            SELECT
                1 AS part,
                'file' AS item,
                path AS name,
                CASE WHEN now IS NULL THEN 'moved or deleted' WHEN now = checksum THEN 'current'
                    ELSE 'changed since' END AS state,
                concat_ws(
                    '; ', kind, format('rows: {{:,}}', n_rows), 'faults left out: ' || nullif(n_faults, 0),
                    nullif(array_to_string(options, ' '), '')
                ) AS detail,
                loaded_at AS time_utc
            FROM source LEFT JOIN (SELECT unnest($1::VARCHAR[]) AS path, unnest($2::VARCHAR[]) AS now) USING (path)
            WHERE kind IS NOT NULL AND replaced_in IS NULL
            UNION ALL
            {_PROGRESS}
            UNION ALL
            SELECT 3, 'annotator', annotator, 'excluded', NULL, NULL FROM annotator WHERE excluded
            UNION ALL
            SELECT
                4,
                'result',
                stage,
                if(stage IN $3::VARCHAR[], 'current', 'stale') AS state,
                if(state = 'current', note, NULL),
                date_trunc('second', computed_at)
            FROM result
        ) ORDER BY part, if(part = 2, NULL, time_utc), name, detail""",
        *(list(checksums), list(checksums.values()), list(current_stages(db))),
    )


def contents(db: Database) -> str:
    """One sentence on the study's size, language and scale."""
    counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in _COUNTED)
    [(language, low, high, *sizes)] = db.sql(f"SELECT language, scale_min, scale_max, {counts} FROM study").fetchall()
    scale = "" if low is None else f"; scale {scale_text((low, high))}"
    return f"{db.path} has {', '.join(map(counted, sizes, _COUNTED.values()))}; language {language}{scale}."
