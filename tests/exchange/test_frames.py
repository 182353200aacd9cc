"""`Study.sql` shares equal texts, and still gives the frame that DuckDB would."""

import duckdb
import pandas as pd
import pytest

from pdevdb import Study


@pytest.mark.parametrize(
    "query",
    [
        "FROM kwic ORDER BY ALL",
        "FROM pattern LIMIT 0",
        "SELECT NULL::VARCHAR AS a, 1 AS a, '[1]'::JSON AS a",
        "SELECT text COLLATE nocase FROM unnest(['a', 'A', NULL, '', 'a']) AS texts(text)",
    ],
)
def test_the_frame_is_duckdbs_own(demo_file, query):
    with duckdb.connect(demo_file, read_only=True) as connection:
        expected = connection.sql(query).df()
    pd.testing.assert_frame_equal(Study(demo_file).sql(query), expected)


def test_equal_texts_are_one_object(demo_file):
    lemmas = Study(demo_file).sql("FROM rating").lemma
    assert len(set(map(id, lemmas))) == lemmas.nunique()
