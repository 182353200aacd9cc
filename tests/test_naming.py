"""The terminal names a pattern by its label and meaning, and takes the label back. The study is made up."""

import json
import re
import shlex
from pathlib import Path

import pytest

from pdevdb.analysis.diagnosis.names import names_of

MEANINGS = {"go%2:38:00::": "move along", "go%2:38:01::": "travel", "go%2:30:02::": "stop working"}
FIRST, SECOND, THIRD = MEANINGS


@pytest.fixture
def study(run):
    """Ann and Bob find that the first two patterns fit lines 0 to 7, and prefer different ones. None fits line 12."""
    patterns = [f"go,{pattern},[[Human | Vehicle]] go [NO OBJ],{meaning}" for pattern, meaning in MEANINGS.items()]
    Path("patterns.csv").write_text("\n".join(["lemma,pattern,definition,implicature", *patterns]))
    rows = [f"lemma,kwic_id,annotator,text,{','.join(f'Pattern {pattern}' for pattern in MEANINGS)},best"]
    for who, liked in {"Ann": f"7,6,1,{FIRST}", "Bob": f"6,7,1,{SECOND}"}.items():
        rows += [f"go,{kwic},{who},They GO to town {kwic}.,{liked}" for kwic in range(8)]
        rows += [f"go,{kwic},{who},Fuse {kwic} may GO.,1,1,7,{THIRD}" for kwic in range(8, 12)]
        rows.append(f"go,12,{who},It will GO sour.,2,1,1,u")
    Path("ratings.csv").write_text("\n".join(rows))
    Path("more.csv").write_text("lemma,kwic_id,text\ngo,20,They GO to town again.\n")
    run("load", "patterns.csv", "ratings.csv", "more.csv", "--scale", "1-7")


@pytest.mark.slow
def test_no_command_prints_a_sense_key(study, run):
    Path("vectors.txt").write_text("2 2\nhuman 1 0\nvehicle 0 1\n")
    naming = [
        "analyze --no-report",
        "show go",
        "rivals",
        "merge",
        "diagnose --show uncovered",
        "agreement --by pattern",
        "consensus",
        "distances --vectors vectors.txt",
        "forecast --encoder none",
        "group --encoder none",
        "group --show pairs",
        "group --show groups",
        "classify predict --lemma go",
        "classify predict --lemma go --percent",
        "classify predict more.csv",
        "publish go",
    ]
    for command in naming:
        printed = run(*command.split()).output
        assert "%2:" not in printed, command
        assert "2:38:0" in printed or "2:30:02" in printed, command
        assert any(meaning in printed for meaning in MEANINGS.values()), command
    assert "encoder (" not in run("classify", "doubts", "--encoder", "none").stderr
    assert "It has 2:30:02 (stop working), 2:38:00 (move along)" in run("rivals", "go", 1, 2, code=1).stderr
    assert json.loads(run("consensus", "--format", "json").stdout)[0]["pattern_id"] in MEANINGS

    [advised] = re.findall(r"To make it: `pdevdb (.*)`", run("analyze", "--no-report").stdout)
    for command in (advised, "edit history", "edit undo", "edit retire go 2:30:02"):
        printed = run(*shlex.split(command)).output
        assert "%2:" not in printed, command
        assert "2:38:01 into 2:38:00" in printed or "retired 2:30:02" in printed, command


def test_a_meaning_starts_after_the_whole_subject_and_a_label_is_no_other_patterns_id(db):
    implicatures = {
        "1": "[[Human]] | {crew | team} sets sail",
        "2": "{crew} | [[Vehicle]] sets sail",
        "3": "{the tide} turns",
        "2:38:00": "moves",
        "go%2:38:00::": "travels",
    }
    with db.writing():
        db.insert("lemma", {"lemma": ["go"]})
        columns = {"lemma": ["go"] * 5, "pattern_id": [*implicatures], "implicature": [*implicatures.values()]}
        db.insert("pattern", columns)
    assert [*map(names_of(db, "go").whole, implicatures)] == [
        "1 (sets sail)",
        "2 (sets sail)",
        "3 (the tide turns)",
        "2:38:00 (moves)",
        "go%2:38:00:: (travels)",
    ]
