"""What a study holds: the files it came from, the annotators left out, and which results are current."""

from pathlib import Path

from pdevdb import __version__
from pdevdb.loading.faults import counted
from pdevdb.loading.options import scale_text
from pdevdb.loading.sources import Source
from pdevdb.store import Database, Rows

_COUNTED = {"lemma": "lemma", "pattern": "pattern", "kwic": "KWIC", "rating": "rating", "annotator": "annotator"}


def status(db: Database) -> Rows:
    """A row for each file that was loaded, each excluded annotator and each stored result."""
    sources = db.execute("SELECT path, checksum FROM source WHERE kind IS NOT NULL ORDER BY ALL").fetchall()
    files = {path: Source(Path(path), named=True) for path, _ in sources}
    states = [
        "moved or deleted"
        if not files[path].path.is_file()
        else "current"
        if files[path].checksum == checksum
        else "changed since"
        for path, checksum in sources
    ]
    return db.sql(
        """SELECT * EXCLUDE (part) FROM (
            SELECT 1 AS part, 'file' AS item, path AS name,
                $1::VARCHAR[][row_number() OVER (ORDER BY path, checksum)] AS state,
                concat_ws(
                    ', ', kind, format('{:,} rows', n_rows), if(n_faults > 0, format('{:,} faults left out', n_faults), NULL),
                    nullif(array_to_string(options, ' '), '')
                ) AS detail,
                loaded_at AS time_utc
            FROM source WHERE kind IS NOT NULL
            UNION ALL
            SELECT 2, 'annotator', annotator, 'excluded', NULL, NULL FROM annotator WHERE excluded
            UNION ALL
            SELECT 3, 'result', stage, if(stale OR stage IN $2::VARCHAR[] OR versions['pdevdb'] <> $3, 'stale', 'current'),
                if(stale, NULL, note), date_trunc('second', computed_at)
            FROM result
        ) ORDER BY part, time_utc, name""",
        *(states, list(db.outdated()), __version__),
    )


def contents(db: Database) -> str:
    """One sentence on the study's size, language and scale."""
    counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in _COUNTED)
    [(language, low, high, *sizes)] = db.execute(
        f"SELECT language, scale_min, scale_max, {counts} FROM study"
    ).fetchall()
    scale = "" if low is None else f"; scale {scale_text((low, high))}"
    return f"{db.path} has {', '.join(map(counted, sizes, _COUNTED.values()))}; language {language}{scale}."
