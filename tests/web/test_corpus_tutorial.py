"""The corpus tutorial's commands run in order and print what it quotes, and its keys work on the page."""

import re
import shlex
import shutil
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
TEXT = (DOCS / "tutorial-corpus.md").read_text(encoding="utf-8")


def work_on_the_page(tab):
    rows = re.findall(r"^\| (\d) \| `(.*)` \| (.*) \|$", TEXT, re.MULTILINE)
    for _, meaning, _ in rows:
        tab.press("n")
        tab.write(meaning)
    key_of = {word: key for key, _, words in rows for word in re.findall(r"\*(\w+)\*", words)}
    tab.press("/")
    tab.write("plot")
    tab.press("g", "2", "Escape")
    for _ in range(20):
        _, text = tab.line()
        tab.press(next(key for word, key in key_of.items() if word in text))
    tab.expect("#count").to_have_text("26 of 47 lines tagged")
    tab.expect("#accuracy").to_contain_text("Suggestions are about")
    tab.press("g")
    tab.expect(".heading >> nth=0").to_contain_text("verb")
    tab.expect("#about").to_contain_text("not patterns")
    tab.press("d")
    tab.expect(".draft b").to_contain_text(["Draft"] * 3)
    tab.press("t", "1", "Enter")
    tab.expect(".draft").to_have_count(2)
    tab.wait_until_saved()


def test_the_tutorial_leads_to_a_published_entry(run, tmp_path, monkeypatch, parser, serve, open_tab):
    monkeypatch.setattr("spacy.load", lambda *_, **__: parser._pipeline)
    shutil.copytree(DOCS / "tutorial-corpus", tmp_path, dirs_exist_ok=True)
    steps = re.findall(r"^\$ pdevdb (.*)\n((?:[^$`].*\n)*)", TEXT, re.MULTILINE)
    assert len(steps) == TEXT.count("$ pdevdb") > 0
    for command, quoted in steps:
        name, *arguments = shlex.split(command)
        if name == "tag":
            server = serve(*arguments)
            work_on_the_page(open_tab(server.address))
            server.kill()
            server.wait()
            continue
        printed = " ".join(run(name, *arguments).output.split())
        for line in quoted.splitlines():
            assert " ".join(line.split()) in printed
    published = (tmp_path / "hatch.html").read_text(encoding="utf-8")
    assert "devises a secret plan" in published
    assert "Bird" in published
    assert "made-up data" in published
