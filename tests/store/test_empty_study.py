import gzip
import runpy

import duckdb

from pdevdb import resources

CONTENTS = [
    "SELECT table_name, sql, comment, estimated_size FROM duckdb_tables()",
    "SELECT view_name, sql, comment FROM duckdb_views() WHERE NOT internal",
    "SELECT table_name, column_name, comment FROM duckdb_columns() WHERE NOT internal",
    "SELECT function_name, macro_definition, comment FROM duckdb_functions() WHERE NOT internal",
    "FROM pdevdb_format",
    "FROM study",
]


def test_the_empty_study_is_what_the_sql_files_make(tmp_path):
    shipped, built = tmp_path / "shipped.duckdb", tmp_path / "built.duckdb"
    shipped.write_bytes(gzip.decompress(resources.EMPTY_STUDY.read_bytes()))
    runpy.run_path(resources.SCHEMA / "build.py")["build"](built)
    with duckdb.connect(shipped) as one, duckdb.connect(built) as other:
        for query in CONTENTS:
            found, expected = (each.execute(f"{query} ORDER BY ALL").fetchall() for each in (one, other))
            assert found == expected != [], "run `make docs`"
