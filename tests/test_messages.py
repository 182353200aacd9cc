"""What commands say about themselves and about stale results."""

import re
import shutil
from pathlib import Path

import pytest
import typer

from pdevdb import PdevdbError, Study
from pdevdb.cli import app
from pdevdb.cli.shell import TASKS
from pdevdb.common.wording import command_line
from pdevdb.text.language import lemmatise


@pytest.fixture
def stale(demo_file, run):
    """The demo, with every result on ratings outdated."""
    shutil.copy(demo_file, "pdev.duckdb")
    run("exclude", "SimA")


@pytest.mark.parametrize("table", ["coefficient", "verdict", "detail.kwic_coverage"])
def test_a_stale_result_is_not_taken_for_an_empty_one(stale, run, table):
    assert "Stale" in run("sql", f"FROM {table}").stderr
    assert "out of date" in run("export", "a.csv", "--table", table, code=1).stderr


def test_a_view_of_facts_alone_is_never_stale(stale, run):
    assert "Stale" not in run("sql", "FROM pair_rivalry").stderr


def test_suggested_commands_name_the_studys_file(demo_file, run):
    shutil.copy(demo_file, "my study.duckdb")
    assert '`pdevdb rivals scrap --db "my study.duckdb"`' in run("show", "scrap", "--db", "my study.duckdb").stdout


def test_help_names_no_python_type_and_cuts_no_summary_short(run):
    top = typer.main.get_command(app).commands
    commands = [[], *([name] for name in top)]
    commands += [[group, name] for group in ("classify", "edit") for name in top[group].commands]
    for words in commands:
        page = run(*words, "--help").stdout
        assert not re.search(r"<\w|\{\w|\[\[|None|[a-z,`]\.\.\.$", page, re.MULTILINE), page


def test_a_word_that_a_shell_would_read_is_quoted():
    assert command_line(Path("pdev.duckdb"), "load", Path("R&D")) == 'pdevdb load "R&D"'


def test_lemmas_of_croatian_and_of_a_language_without_a_word_list():
    assert [lemmatise(language, "Knjigama") for language in ("hr", "xx")] == ["knjiga", "knjigama"]


def test_the_api_refuses_options_for_files_without_a_file(demo_file):
    with pytest.raises(PdevdbError, match="no file is given"):
        Study(demo_file).analyze(language="it")


def test_help_lists_every_command_under_one_task():
    listed = [name for names in TASKS.values() for name in names]
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)
