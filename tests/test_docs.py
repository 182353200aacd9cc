"""The docs' examples run, and the generated pages are current."""

import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def beside_demo(demo_file, tmp_path, monkeypatch):
    shutil.copy(demo_file, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("query", blocks("docs/sql.md", "sql"), ids=lambda query: query[:40])
def test_each_recipe_gives_rows(run, demo_file, query):
    assert len(run("sql", query, "--db", demo_file, "--format", "csv").stdout.splitlines()) > 1


@pytest.mark.slow
@pytest.mark.parametrize("code", blocks("docs/python-and-r.md", "python"), ids=["api", "duckdb"])
def test_python_examples(beside_demo, capsys, code):
    exec(code, {})
    assert "launch" in capsys.readouterr().out


def test_r_example(beside_demo, rscript):
    [code] = blocks("docs/python-and-r.md", "r")
    assert "entailment" in subprocess.check_output([rscript, "-"], input=code, text=True)


@pytest.mark.slow
def test_the_readmes_commands_on_the_demo(beside_demo, run):
    lines = [line for block in blocks("README.md", "sh") for line in block.splitlines() if "demo.duckdb" in line]
    assert len(lines) > 3
    for line in lines:
        assert run(*shlex.split(line, comments=True)[1:]).stdout


def test_generated_pages_are_current():
    for path, text in runpy.run_path(ROOT / "docs/generate.py")["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    for target, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8")
