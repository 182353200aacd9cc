"""A made-up concordance, the real command as a server, and tabs of one browser."""

import itertools
import shutil
import subprocess
import sys

import pytest

from pdevdb import Study

SUBJECTS = ["Ann", "The boy", "My aunt", "A sailor", "The clerk", "Our guide", "The twins", "A stranger", "She", "He"]
OBJECTS = [
    "a picture",
    "a map",
    "a portrait",
    "a circle",
    "the curtain",
    "the blind",
    "a crowd",
    "an audience",
    "money",
]
TIMES = ["today", "last week", "at noon"]


@pytest.fixture(autouse=True)
def lexical_model(monkeypatch):
    monkeypatch.setenv("PDEVDB_ENCODER", "none")


@pytest.fixture(scope="session")
def concordance(tmp_path_factory):
    """270 lines of draw, with the ids k0 to k269, and no patterns."""
    folder = tmp_path_factory.mktemp("draw")
    sentences = [f"{who} DREW {what} {when}." for who, what, when in itertools.product(SUBJECTS, OBJECTS, TIMES)]
    rows = [f"draw,k{number},{sentence}" for number, sentence in enumerate(sentences)]
    (folder / "lines.csv").write_text("\n".join(["lemma,kwic_id,text", *rows]))
    Study(folder / "pdev.duckdb").load(folder / "lines.csv")
    return folder / "pdev.duckdb"


@pytest.fixture(scope="session")
def entry(concordance, tmp_path_factory):
    """The same, with twelve patterns. The last two have no wording."""
    study = Study(shutil.copy(concordance, tmp_path_factory.mktemp("entry")))
    rows = "SELECT 'draw', n::VARCHAR, if(n < 11, 'meaning ' || n, NULL) FROM range(1, 13) AS numbers(n)"
    study.sql(f"INSERT INTO pattern (lemma, pattern_id, implicature) {rows}", write=True)
    return study.path


@pytest.fixture
def empty_study(concordance, tmp_path):
    return Study(shutil.copy(concordance, tmp_path))


@pytest.fixture
def study(entry, tmp_path):
    return Study(shutil.copy(entry, tmp_path))


@pytest.fixture
def stored():
    """Return an annotator's tags in the file, as in {"k1": "2.f"}."""

    def read(study, annotator="lexicographer"):
        query = "SELECT kwic_id, concat_ws('.', pattern_id, exploitation[1]) FROM best_pattern"
        return dict(study.sql(f"{query} WHERE annotator = '{annotator}'").values)

    return read


@pytest.fixture
def serve(tmp_path):
    """Start `pdevdb tag` in the scratch folder. The process has the `address` that it printed."""
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "pdevdb", "tag", *arguments, "--no-browser"]
        process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
        processes.append(process)
        process.address = process.stdout.readline().strip()
        assert process.address.startswith("http://127.0.0.1:")
        return process

    yield start
    for process in processes:
        process.kill()
        process.communicate()


class Tab:
    def __init__(self, page):
        self.page = page

    def expect(self, selector):
        from playwright.sync_api import expect

        return expect(self.page.locator(selector))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def write(self, text):
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def line(self):
        """Return the id and the text of the line in hand."""
        return self.page.evaluate("[current.dataset.id, current.textContent]")

    def wait_for(self, condition):
        """`expect` would look only once a second, after a while."""
        self.page.wait_for_function(f"() => {condition}", polling=50)

    def wait_until_open(self):
        self.wait_for("document.querySelector('#current mark')?.checkVisibility()")

    def wait_until_saved(self):
        self.wait_for("document.querySelector('#status').textContent === '✓ Saved'")


@pytest.fixture
def open_tab(browser):
    """Open an address in a new tab. The test fails on a script error, a breach of the policy, or an outside request."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    faults = []

    def open_address(address):
        origin = address.rsplit("/", 2)[0]
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("console", lambda note: note.text.startswith("Failed to load resource") or faults.append(note.text))
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.goto(address)
        tab = Tab(page)
        tab.wait_until_open()
        return tab

    yield open_address
    context.close()
    assert faults == []
