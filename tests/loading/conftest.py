import pytest

from pdevdb import facts
from pdevdb.facts.tables import REVISED_TABLES
from pdevdb.store import Database


class Workbench:
    """A study in a scratch folder, with short ways to write files, load them and look at the result."""

    def __init__(self, folder, db):
        self.folder, self.db = folder, db

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def paths(self, files):
        return [self.write(*file) for file in files.items()] if isinstance(files, dict) else files

    def load(self, files, **options):
        return facts.load(self.db, self.paths(files), facts.LoadOptions(**options))

    def check(self, files=(), **options):
        return facts.check(self.db, self.paths(files), facts.LoadOptions(**options))

    def faults(self, files, **options):
        """The faults of a load that must fail. `check` must find the same, and neither may change the study."""
        before = self.facts()
        checked = self.check(files, **options)
        with pytest.raises(facts.LoadError) as refused:
            self.load(files, **options)
        assert checked.refusal and checked.faults == refused.value.faults
        assert self.facts() == before
        return checked.faults

    def fault(self, files, **options):
        [only] = self.faults(files, **options)
        return only

    def rows(self, query):
        return self.db.execute(query).fetchall()

    def column(self, query):
        return [row[0] for row in self.rows(query)]

    def facts(self):
        return {table: self.rows(f"FROM {table} ORDER BY ALL") for table in (*REVISED_TABLES, "slot", "slot_label")}

    def targets(self):
        return self.column("SELECT text[target_start + 1:target_end] FROM kwic ORDER BY natural_key(kwic_id)")


@pytest.fixture(scope="session")
def empty_study(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "study.duckdb"
    with Database(path, create=True) as db, db.writing():
        pass
    return path.read_bytes()


@pytest.fixture
def new_bench(tmp_path_factory, empty_study, request):
    def make():
        folder = tmp_path_factory.mktemp("bench")
        (folder / "study.duckdb").write_bytes(empty_study)
        db = Database(folder / "study.duckdb").__enter__()
        request.addfinalizer(lambda: db.__exit__(None, None, None))
        return Workbench(folder, db)

    return make


@pytest.fixture
def bench(new_bench):
    return new_bench()
