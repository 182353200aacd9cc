"""The tutorial's commands run in order on its files, and print each line that it quotes."""

import re
import shlex
import shutil
import webbrowser
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[1] / "docs"


def test_the_tutorial_leads_to_a_published_entry(run, tmp_path, monkeypatch):
    shutil.copytree(DOCS / "tutorial", tmp_path, dirs_exist_ok=True)
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    text = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\$ pdevdb (.*)\n((?:[^$`].*\n)*)", text, re.MULTILINE)
    assert len(steps) == text.count("$ pdevdb") > 0
    for command, quoted in steps:
        printed = " ".join(run(*shlex.split(command)).output.split())
        for line in quoted.splitlines():
            assert " ".join(line.split()) in printed
    assert opened == [(tmp_path / "pdev-report.html").resolve().as_uri()]
    assert "enters" in (tmp_path / "book.html").read_text(encoding="utf-8")
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
