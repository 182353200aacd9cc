import shutil
from pathlib import Path

import pytest

from pdevdb import facts
from pdevdb.facts.query import run_sql
from pdevdb.facts.tables import REVISED_TABLES
from pdevdb.store import Database

PATTERNS = """lemma,pattern,definition,implicature
file,1,[[Human]] file [[Document]] (in [[Container]]),[[Human]] puts [[Document]] away in good order
file,2,[[Human]] file [[Claim]] (with [[Institution]]),[[Human]] formally hands in [[Claim]]
file,3,[[Human]] file [[Body Part | Artifact]],[[Human]] smooths a surface with a rough tool
"""
RATINGS = """Scale: 1-5
lemma,kwic_id,annotator,text,Pattern 1,Pattern 2,Pattern 3,best
file,1,Ann,She FILED the letters.,5,2,1,1
file,1,Bo,She FILED the letters.,4,3,1,1
file,2,Ann,He FILED a complaint.,2,5,1,2
file,2,Bo,He FILED a complaint.,4,4,2,"1, 2"
file,3,Ann,She FILED her nails.,1,1,5,3
file,3,Bo,She FILED her nails.,1,2,4,u
"""


class Desk:
    """An open study with a folder of files, and short ways to load them and look at the result."""

    patterns, ratings = PATTERNS, RATINGS

    def __init__(self, db):
        self.db = db
        self.folder = db.path.parent / "files"
        self.folder.mkdir(exist_ok=True)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def load(self, files=None, **options):
        """Write the files and load them; or, with none, load the whole folder."""
        paths = [self.write(*file) for file in files.items()] if files else [self.folder]
        return facts.load(self.db, paths, facts.LoadOptions(**options))

    def refusal(self, files, **options):
        """The message of a load that must fail and change nothing. `check` must find the same faults."""
        before = self.facts()
        with pytest.raises(facts.LoadError) as refused:
            self.load(files, **options)
        checked = facts.check(self.db, [self.folder / name for name in files], facts.LoadOptions(**options))
        assert checked.faults == refused.value.faults
        assert self.facts() == before
        return str(refused.value)

    def sql(self, query):
        run_sql(self.db, query, write=True)

    def rows(self, query):
        return self.db.execute(query).fetchall()

    def column(self, query):
        return [row[0] for row in self.rows(query)]

    def facts(self):
        return {table: self.rows(f"FROM {table} ORDER BY ALL") for table in (*REVISED_TABLES, "slot", "slot_label")}

    def scores(self, annotator, table="rating"):
        """An annotator's ratings by pattern, as a digit for each KWIC."""
        query = f"""SELECT pattern_id, string_agg(score::INTEGER, '' ORDER BY kwic_id) FROM {table}
            WHERE annotator = '{annotator}' GROUP BY ALL"""
        return dict(self.rows(query))

    def tags(self, annotator):
        return self.column(f"""SELECT kwic_id || ':' || pattern_id FROM best_pattern
            WHERE annotator = '{annotator}' ORDER BY ALL""")


@pytest.fixture(scope="session")
def loaded_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loaded")
    with Database(folder / "study.duckdb", create=True) as db:
        Desk(db).load({"patterns.csv": PATTERNS, "ratings.csv": RATINGS})
    return folder.rename(f"{folder}-moved")  # So its copies are the same files, moved together with their study.


@pytest.fixture
def desk(loaded_folder, tmp_path):
    """A study with one entry of three patterns, which Ann and Bo have rated on three KWICs."""
    shutil.copytree(loaded_folder, tmp_path, dirs_exist_ok=True)
    with Database(Path(tmp_path, "study.duckdb")) as db:
        yield Desk(db)


@pytest.fixture
def empty_desk(db):
    return Desk(db)
