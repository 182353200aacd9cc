import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from hypothesis import settings
from typer.testing import CliRunner

from pdevdb.cli import app
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, opening
from pdevdb.text.encoder import Encoder
from pdevdb.text.parser import Parser

SHARED = Path(__file__).resolve().parents[2] / "shared"
OPEN = Database.__enter__
SLOW_FIXTURES = {"shared", "browser", "firefox", "encoder", "parser", "rscript"}

os.environ["PDEVDB_ENCODER"] = "small"  # The default is a larger download, and slower.

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Leave to `make test-slow` whatever needs real data, a browser, a language model or R."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and reference tools, which is not part of the repository."""
    if not SHARED.is_dir():
        pytest.skip("needs the real data and reference tools in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def made_up_study(shared, tmp_path_factory):
    """A folder with a random study of the paper's size; vectors for its semlabels are in ../vectors.txt."""
    folder = tmp_path_factory.mktemp("made_up") / "study"
    command = [sys.executable, shared / "tools/make_study.py", folder, "--vectors", folder.parent / "vectors.txt"]
    subprocess.run(command, check=True)
    return folder


@pytest.fixture(scope="session", autouse=True)
def ready_made_studies(tmp_path_factory):
    """Let new studies start as copies of an empty one, since creating the views takes longer than most tests."""
    empty = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    # Small blocks make a small study's file a fifth of the size.
    duckdb.connect(empty, config=opening._STORAGE | {"default_block_size": 16384}).close()
    with Database(empty, create=True) as database, database.writing():
        pass

    def open_copy(database):
        is_new = database._may_create and not database.path.exists() and database.path.parent.is_dir()
        if not is_new:
            return OPEN(database)
        shutil.copyfile(empty, database.path)
        database._connect(writable=True)
        database._ensure_format(was_missing=False)
        database._is_new = True  # It is kept only if a write succeeds.
        return database

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "__enter__", open_copy)
        yield


@pytest.fixture
def real_creation(monkeypatch):
    """Create studies as users do, for a test of their creation."""
    monkeypatch.setattr(Database, "__enter__", OPEN)


@pytest.fixture
def db(tmp_path):
    """An empty study, open."""
    with Database(tmp_path / "study.duckdb", create=True) as database:
        yield database


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in a scratch folder and check its exit code. The result has .stdout and .stderr."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, code=0):
        result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return command


@pytest.fixture(scope="session")
def rscript():
    path = os.environ.get("PDEVDB_RSCRIPT")
    if not path:
        pytest.skip("needs PDEVDB_RSCRIPT, the path of an Rscript with data.table and duckdb")
    return path


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    """The file that `pdevdb demo` makes. Copy it before writing to it."""
    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    subprocess.run([sys.executable, "-m", "pdevdb", "demo", "--db", path], check=True, capture_output=True)
    return path


@pytest.fixture(scope="session")
def encoder():
    try:
        return Encoder()
    except PdevdbError as error:
        pytest.skip(f"needs the default encoder: {error}")


@pytest.fixture(scope="session")
def parser():
    try:
        return Parser()
    except PdevdbError as error:
        pytest.skip(f"needs spaCy's English model: {error}")


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("needs Chromium on the PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def tabs():
    """The open tabs, by their options. Starting one costs as much as most tests."""
    return {}


@pytest.fixture
def open_page(browser, tabs):
    """Open an HTML file, offline. The test fails on any console message, script error or request."""
    faults, listening = [], []

    def open_file(path, fragment="", viewport=None, **options):
        address = path.as_uri()
        if repr(options) not in tabs:
            tabs[repr(options)] = browser.new_page(offline=True, **options)
        page = tabs[repr(options)]
        page.goto("about:blank")
        page.set_viewport_size(viewport or {"width": 1366, "height": 768})
        listeners = {
            "console": lambda message: faults.append(message.text),
            "pageerror": lambda error: faults.append(error),
            "request": lambda request: request.url == address or faults.append(request.url),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            listening.append((page, event, listener))
        page.goto(address + fragment)
        return page

    yield open_file
    for page, event, listener in listening:
        page.remove_listener(event, listener)
    for page in {page for page, _, _ in listening}:
        page.goto("about:blank")  # Or it would go on drawing.
    assert faults == []
