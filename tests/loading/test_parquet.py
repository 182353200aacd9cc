"""Parquet files as pandas, R and DuckDB write them."""

import duckdb

HEADER = ["lemma", "kwic_id", "pattern", "annotator", "score"]
TAGS = "SELECT lemma, kwic_id, annotator, pattern_id FROM best_pattern ORDER BY ALL"


def parquet(bench, query, name="t.parquet"):
    path = bench.write(name, b"")
    duckdb.sql(query).to_parquet(str(path))
    return [path]


def test_parquet_with_floats_for_whole_numbers(bench):
    path = bench.folder / "r.parquet"
    rows = "VALUES ('go', '1.10', 1::DOUBLE, 'A', 4::DOUBLE), ('go', '2', 1, 'A', 'nan'), ('go', '3', 1, 'A', {})"
    query = f"FROM ({rows}) AS t({', '.join(HEADER)})"
    duckdb.sql(query.format(9)).to_parquet(str(path))
    assert bench.fault([path], scale="1-5").line == 4
    duckdb.sql(query.format("NULL")).to_parquet(str(path))
    bench.load([path], scale="1-5")
    assert bench.rows("FROM rating") == [("go", "1.10", "1", "A", 4)]


def test_decimals_bytes_and_pandas_row_names(bench):
    query = "SELECT encode('fêter') AS lemma, 10.00 AS kwic_id, 1.50 AS best, 7 AS __index_level_0__"
    bench.load(parquet(bench, query))
    assert bench.rows(TAGS) == [("fêter", "10", "lexicographer", "1.5")]
    assert bench.rows("FROM extra_value") == []


def test_a_table_split_into_folders_keeps_the_columns_that_name_them(bench):
    rows = "FROM (VALUES ('go', '1.10', 'Ann B', 1), ('go', '02', 'Žo', 2)) AS t(lemma, kwic_id, annotator, best)"
    duckdb.sql(rows).to_parquet(str(bench.folder / "tags"), partition_by=["annotator", "kwic_id"])
    bench.write("tags/_SUCCESS", b"")
    bench.load([bench.folder / "tags"])
    assert bench.rows(TAGS) == [("go", "02", "Žo", "2"), ("go", "1.10", "Ann B", "1")]


def test_other_folders_with_an_equals_sign_mean_nothing(bench):
    for name in ("run=3/study/t.parquet", "lemma=all/t.parquet"):
        bench.load(parquet(bench, "SELECT 'go' AS lemma, 1 AS kwic_id, 2 AS best", name))
    assert bench.rows(TAGS) == [("go", "1", "lexicographer", "2")]
    assert bench.rows("FROM extra_value") == []


def test_lists_are_refused_only_where_they_are_needed(bench):
    assert bench.fault(parquet(bench, "SELECT 'go' AS lemma, 1 AS kwic_id, [1, 3] AS best")).column == "best"
    bench.load(parquet(bench, "SELECT 'go' AS lemma, 1 AS kwic_id, 2 AS best, ['we', 'go'] AS tokens"))
    assert bench.rows(TAGS) == [("go", "1", "lexicographer", "2")]
