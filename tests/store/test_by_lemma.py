"""Results that go stale one lemma at a time, and fingerprints that outlive a change of schema or of DuckDB."""

import hashlib

import duckdb
import pytest

from pdevdb.store import Database, Stage, is_current, refresh

computed = []


def count_kwics(db, factor):
    computed.append(db.value("SELECT list(lemma ORDER BY lemma) FROM due_lemma"))
    db.execute(
        "INSERT INTO toy SELECT lemma, count(*) * ? FROM kwic SEMI JOIN due_lemma USING (lemma) GROUP BY lemma", factor
    )


def add_up(db):
    db.execute("INSERT INTO toy SELECT NULL, sum(n) FROM toy")


COUNT = Stage(
    "count",
    count_kwics,
    reads=("kwic", "study(language)"),
    writes=("toy[lemma is not null]",),
    defaults={"factor": 1},
    by_lemma=True,
)
TOTAL = Stage("total", add_up, reads=COUNT.writes, writes=("toy[lemma is null]",), needs=(COUNT,))


def values(db):
    return dict(db.execute("FROM toy").fetchall())


@pytest.fixture
def path(tmp_path):
    with Database(tmp_path / "study.duckdb", create=True) as db, db.writing():
        db.execute("CREATE TABLE toy (lemma VARCHAR, n INTEGER)")
        db.execute("INSERT INTO kwic (lemma, kwic_id) VALUES ('sail', '1'), ('seal', '1'), ('seal', '2')")
        refresh(db, TOTAL)
    computed.clear()
    return db.path


def by_another_tool(path, statement):
    with duckdb.connect(path) as connection:
        connection.execute(statement)


def test_a_change_to_one_lemma_leaves_the_others_rows(path):
    with Database(path) as db:
        with db.writing():
            db.execute("INSERT INTO kwic (lemma, kwic_id) VALUES ('sail', '2'), ('sail', '3'), ('sow', '1')")
        assert values(db) == {"seal": 2}
        assert not db.outdated()
        refresh(db, TOTAL)
        assert values(db) == {"sail": 3, "seal": 2, "sow": 1, None: 6}
    assert computed == [["sail", "sow"]]


def test_a_change_that_is_taken_back_brings_the_rows_back(path):
    with Database(path) as db:
        for statement in ("UPDATE kwic SET text = 'x' WHERE lemma = 'sail'", "UPDATE kwic SET text = NULL"):
            with db.writing():
                db.execute(statement)
        refresh(db, TOTAL)
        assert values(db) == {"sail": 1, "seal": 2, None: 3}


@pytest.mark.parametrize(
    ("change", "due", "expected"),
    [
        ("DELETE FROM kwic WHERE lemma = 'sail'", ["sail"], {"seal": 2, None: 2}),
        ("UPDATE toy SET n = 9 WHERE lemma = 'seal'", ["seal"], {"sail": 1, "seal": 2, None: 3}),
        ("UPDATE study SET language = 'it'", ["sail", "seal"], {"sail": 1, "seal": 2, None: 3}),
        ("UPDATE kwic SET lemma = 'sow' WHERE lemma = 'sail'", ["sail", "sow"], {"sow": 1, "seal": 2, None: 3}),
    ],
)
def test_another_tools_change_is_traced_to_its_lemmas(path, change, due, expected):
    by_another_tool(path, change)
    with Database(path) as db:
        assert db.outdated() == {"count", "total"}
        refresh(db, TOTAL)
        assert values(db) == expected
    assert computed == [due]


def test_a_new_setting_redoes_every_lemma(path):
    with Database(path) as db:
        refresh(db, COUNT, factor=10)
        assert values(db) == {"sail": 10, "seal": 20}


def test_a_new_column_outdates_nothing(path):
    by_another_tool(path, "ALTER TABLE kwic ADD COLUMN genre VARCHAR DEFAULT 'news'")
    with Database(path) as db:
        assert is_current(db, COUNT, TOTAL)


def test_a_duckdb_with_another_hash_outdates_nothing(path):
    by_another_tool(path, "UPDATE detail.digest SET quick = quick + 1")
    with Database(path) as db:
        assert is_current(db, COUNT, TOTAL)


def test_a_fingerprint_is_the_md5_of_the_row_as_json(path):
    # md5_number_lower reads the digest's last eight bytes, the lowest first.
    expected = int.from_bytes(hashlib.md5(b'["en"]').digest()[8:], "little")
    with Database(path) as db:
        assert db.fingerprints(["study(language)"]) == {"study(language)": str(expected)}


def test_reading_never_writes(path, run):
    by_another_tool(path, "DELETE FROM kwic WHERE lemma = 'sail'")
    before = path.read_bytes()
    assert "Stale, since another program changed the data: count, total" in run("sql", "SELECT 1", "--db", path).stderr
    run("status", "--db", path)
    assert path.read_bytes() == before
