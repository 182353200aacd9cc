"""GradeUp, long ratings, best patterns, features and entailment."""

import os
import subprocess
import sys

import pytest

FIGURE_2 = """X;LikAV;LikEK;LikSC;WSDAV;WSDEK;WSDSC;KWIC
abolish:Sent_1.1:Pattern_1;7;2;4;2;1.f;unclassified;The BBC said it ABOLISHED the rule
abolish:Sent_1.1:Pattern_2;5;;NA;2;1.f;unclassified;The BBC said it ABOLISHED the rule
"""


def test_gradeup(bench):
    bench.load({"g.csv": FIGURE_2})
    assert bench.rows("SELECT pattern_id, annotator, score FROM rating ORDER BY ALL") == [
        *(("1", "AV", 7), ("1", "EK", 2), ("1", "SC", 4), ("2", "AV", 5))
    ]
    assert bench.rows("SELECT annotator, pattern_id, exploitation FROM best_pattern ORDER BY ALL") == [
        *(("AV", "2", None), ("EK", "1", "figurative"), ("SC", "unclassified", None))
    ]
    assert bench.rows("SELECT lemma, pattern_id FROM pattern") == [("abolish", "1"), ("abolish", "2")]
    assert bench.rows("SELECT scale_min, scale_max FROM study") == [(1, 7)]
    assert bench.targets() == ["ABOLISHED"]


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title, lambda header: header.removeprefix("X")])
def test_gradeups_header_in_any_letter_case(new_bench, recase):
    header, rows = FIGURE_2.split("\n", 1)
    clean, other = new_bench(), new_bench()
    clean.load({"g.csv": FIGURE_2})
    other.load({"g.csv": f"{recase(header)}\n{rows}"})
    assert other.facts() == clean.facts()


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
@pytest.mark.parametrize("is_one_load", [True, False])
def test_a_header_in_one_case_names_the_annotators_as_other_files_do(bench, recase, is_one_load):
    header = recase("X;LikAnn;LikMcKay;WSDAnn;Likelihood")
    ratings = {"g.csv": f"{header}\ngo:Sent_1.1:Pattern_1;3;5;1;2\n"}
    pairs = {"e.csv": "lemma,pattern_a,pattern_b,annotator,entailment\ngo,1,2,Ann,1\ngo,1,2,McKay,0\n"}
    for files in [pairs | ratings] if is_one_load else [pairs, ratings]:
        bench.load(files)
    assert bench.rows("SELECT annotator, score FROM rating ORDER BY ALL") == [("Ann", 3), ("McKay", 5)]
    assert bench.column("SELECT annotator FROM best_pattern") == ["Ann"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "ids", [["JointID"], ["JointID", "Lemma", "SentID", "PatternID"], ["Lemma", "SentID", "PatternID"]]
)
def test_the_releases_full_shape(bench, ids):
    """29 lemmas and 228 patterns, with 50 KWICs and as many unrated second readings: 22,800 rows of 43 columns."""
    raters = ["AV", "EK", "SC"]
    header = [
        *ids,
        "KWIC",
        *(f"{prefix}{who}" for prefix in ("Lik", "WSDNum", "WSDNote", "Understand") for who in raters),
    ]
    header += [f"Flag{n}" for n in range(43 - len(header))]
    rows = [header]
    for lemma, size in enumerate([8] * 25 + [7] * 4):
        for kwic in (f"{n}.{reading}" for n in range(1, 51) for reading in (1, 2)):
            judged = ["5", "6", "7", "1", "2", "unclassified", "", "", "", "1"] if kwic.endswith(".1") else ["NA"] * 6
            for pattern in range(1, size + 1):
                known = {
                    "JointID": f"v{lemma}:Sent_{kwic}:Pattern_{pattern}",
                    "Lemma": f"v{lemma}",
                    "SentID": kwic,
                    "PatternID": pattern,
                }
                rows.append(([known[name] for name in ids] + ['He ""SAW"" it; so', *judged] + [""] * 43)[:43])
    outcome = bench.load({"release.csv": "".join(";".join(f'"{cell}"' for cell in row) + "\n" for row in rows)})
    assert (len(rows), {len(row) for row in rows}) == (22_801, {43})
    assert outcome.added == {
        **{"lemma": 29, "pattern": 228, "KWIC": 1_450, "annotator": 3, "rating": 34_200},
        **{"best-pattern choice": 4_350, "other cell": 11_400},
    }
    assert "11,400 rows" in outcome.notes[0]
    assert set(bench.targets()) == {"SAW"}


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (";7;", ";8;", 2, "'8' is not a whole number from 1 to 7"),
        (";5;", ";4.5;", 3, "whole number"),
        (":Pattern_2", "_2", 3, "is not an id like"),
        ("NA;2", "NA;1", 3, "best pattern for abolish, KWIC 1.1, annotator AV is '1' here, but '2' on line 2"),
        ("Pattern_2", "Pattern_1", 3, "is 5 here, but 7 on line 2"),
        ("4;2;", "4;1,2;", 2, "decimal comma"),
    ],
)
def test_faults_in_gradeup(bench, old, new, line, words):
    fault = bench.fault({"g.csv": FIGURE_2.replace(old, new)})
    assert fault.line == line and words in fault.cause


def test_the_target_is_the_capitalised_word_most_like_the_lemma(bench):
    texts = ["ACTION: the UK ACTS, I think", "they re-ACT", "no capitals", "the USA and the UK"]
    bench.load(
        {"g.csv": "X;LikA;KWIC\n" + "".join(f"act:Sent_{n}.1:Pattern_1;1;{text}\n" for n, text in enumerate(texts))}
    )
    assert bench.targets() == ["ACTS", "ACT", None, None]


LONG = "lemma,kwic_id,pattern,annotator,score,text,genre\ngo,1,1,A,2,The BBC goes,news\ngo,1,2,A,,The BBC goes,\n"


def test_the_scale_never_comes_from_the_values(bench):
    assert "--scale" in bench.fault({"r.csv": LONG}).remedy
    bench.load({"r.csv": LONG}, scale="-2-2")
    assert bench.rows("SELECT scale_min, scale_max, score FROM study, rating") == [(-2, 2, 2)]
    assert bench.rows("SELECT text, target_start FROM kwic") == [("The BBC goes", None)]
    assert bench.rows("FROM extra_value") == [("go", "1", "1", None, "A", "genre", "news")]


@pytest.mark.slow
def test_a_study_has_one_scale(bench):
    bench.load({"r.csv": LONG}, scale="1-5")
    assert "its scale is 1 to 7, but the study's is 1 to 5" in bench.fault({"g.csv": FIGURE_2}).cause
    assert "its scale is 1 to 7" in bench.fault({"g.csv": FIGURE_2}, replace=True).cause
    assert (
        "outside"
        in bench.faults({"b.csv": LONG.replace("A,2", "B,4")}, scale="3-5", replace=True, skip_invalid=True)[0].cause
    )
    bench.load({"r.csv": LONG}, scale="1-4", replace=True)
    assert bench.rows("SELECT scale_max FROM study") == [(4,)]


def test_lemma_and_annotator_may_be_given_as_options(bench):
    files = {"r.csv": "kwic_id,pattern,score\n1,1,3\n"}
    assert "--lemma" in bench.fault(files, scale="1-5").remedy
    bench.load(files, scale="1-5", lemma="go", annotator="O'Neil")
    assert bench.rows("FROM rating") == [("go", "1", "1", "O'Neil", 3)]


@pytest.mark.slow
def test_several_best_patterns_are_one_choice(bench):
    header = "lemma,kwic_id,annotator,pattern\n"
    bench.load({"b.csv": header + "go,1,A,1\ngo,2,A,x\ngo,1,A,2.c\n"}, kind="best")
    assert bench.column("SELECT pattern_id FROM best_pattern ORDER BY ALL") == ["1", "2", "not_this_verb"]
    fewer = {"fewer.csv": header + "go,1,A,1\n"}
    assert "'1' here, but '1 and 2 as coercion' in the study" in bench.fault(fewer, kind="best").cause
    bench.load(fewer, kind="best", replace=True)
    assert bench.column("SELECT pattern_id FROM best_pattern ORDER BY ALL") == ["1", "not_this_verb"]


def test_a_pattern_is_chosen_once(bench):
    assert "twice" in bench.fault({"b.csv": "lemma,kwic_id,best\ngo,1,2\ngo,1,2.f\n"}).cause


def test_features(bench):
    rows = "lemma,kwic_id,finite,opacity\ngo,1,YES,Opaque subject\ngo,2,0,\ngo,3,,NA\n"
    bench.load({"f.csv": rows})
    assert bench.rows("SELECT finite, opacity FROM kwic_feature") == [(True, "subject"), (False, "none"), (None, None)]
    assert [fault.column for fault in bench.faults({"f.csv": rows + "go,4,maybe,verb\n"})] == ["finite", "opacity"]


def test_entailment_pairs_are_stored_in_natural_order(bench):
    header = "lemma,pattern_a,pattern_b,annotator,mutual_entailment\n"
    bench.load({"e.csv": header + "go,10,2,A,1\ngo,1.10,1.9,A,0.5\ngo,2,10,A,1\ngo,3,4,A,\n"})
    assert bench.rows("SELECT #2, #3, #5 FROM entailment ORDER BY ALL") == [("1.9", "1.10", 0.5), ("2", "10", 1)]
    faults = bench.faults({"e.csv": header + "go,1,1,A,1\ngo,1,2,A,2\ngo,2,10,A,0\n"})
    assert [fault.line for fault in faults] == [2, 3, 4]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Go,3,1,Ann,1", "'Go'"),
        ("go,3,1,ann,1", "'ann'"),
        ("go,3,1.0,Ann,1", "'1.0'"),
        ("\uff47o,3,1,Ann,1", "'\uff47o'"),
        ("go,3,1,\uff21nn,1", "'\uff21nn'"),
        ("go,3,\uff11,Ann,1", "'\uff11'"),
    ],
)
def test_a_second_spelling_does_not_split_a_name_in_two(bench, row, words):
    rows = f"lemma,kwic_id,pattern,annotator,score\ngo,1,1,Ann,1\ngo,2,1,Ann,1\n{row}\n"
    fault = bench.fault({"r.csv": rows}, scale="1-5")
    assert fault.line == 4 and f"{words} is also written" in fault.cause


def kwic_files(first, second, texts=("", "")):
    ratings = "".join(f"go,{first},1,{annotator},3,{texts[0]}\n" for annotator in "ABC")
    return {
        "r.csv": f"Scale: 1-5\nlemma,kwic_id,pattern,annotator,score,text\n{ratings}",
        "f.csv": f"lemma,kwic_id,finite,text\nsow,{second},no,\ngo,{second},yes,{texts[1]}\n",
    }


@pytest.mark.slow
@pytest.mark.parametrize(("first", "second"), [("1", "01"), ("1", "1.0"), ("001", "1"), ("1.1", "01.1"), ("0", "0.0")])
@pytest.mark.parametrize("is_one_load", [True, False])
def test_files_that_write_a_kwics_id_in_two_ways(bench, first, second, is_one_load):
    files = kwic_files(first, second)
    if not is_one_load:
        bench.load({"r.csv": files.pop("r.csv")})
    fault = bench.fault(files)
    assert (fault.line, fault.cause) == (3, f"the KWIC '{second}' is also written '{first}'")
    bench.load(files, skip_invalid=True)
    assert bench.rows("SELECT lemma, kwic_id FROM kwic ORDER BY ALL") == [("go", first), ("sow", second)]


@pytest.mark.parametrize(
    "files",
    [
        kwic_files("1.1", "1.10"),
        kwic_files("1.1", "1.01"),
        kwic_files("01", "10"),
        kwic_files("0a", "0A"),
        kwic_files("1", "01", texts=("We go", "They went")),
        {"f.csv": "lemma,kwic_id,finite\ngo,1,yes\ngo,01,no\n"},
    ],
)
def test_kwics_with_like_ids_may_be_two(bench, files):
    bench.load(files)
    assert bench.column("SELECT count(*) FROM kwic WHERE lemma = 'go'") == [2]


def test_a_column_that_starts_with_lik_is_not_always_an_annotators(bench):
    bench.load({"g.csv": "X;LikES;likelihood;LikCommentES\ngo:Sent_1.1:Pattern_1;3;0.5;sure\n"})
    assert bench.column("SELECT annotator FROM rating") == ["ES"]
    assert bench.column("SELECT name FROM extra_value ORDER BY ALL") == ["LikCommentES", "likelihood"]
    assert "score" in bench.fault({"r.csv": LONG.replace("score", "Likert_value")}).cause


def test_capitals_do_not_move_a_target_that_is_known(bench):
    bench.load({"k.csv": "lemma,kwic_id,text,target_start,target_end\norder,1,ORDER: we order it,10,15\n"})
    bench.load({"r.csv": "lemma,kwic_id,pattern,annotator,score,text\norder,1,1,A,3,ORDER: we order it\n"}, scale="1-5")
    assert bench.targets() == ["order"]


def test_ids_that_a_spreadsheet_rewrote_as_numbers(bench):
    faults = bench.faults({"f.csv": "lemma;kwic_id;finite\ngo;1,1;yes\ngo;1.23E+11;no\n"})
    assert [(fault.line, fault.column) for fault in faults] == [(2, "kwic_id"), (3, "kwic_id")]


def test_a_no_break_space_is_a_space(bench):
    bench.load({"r.csv": LONG.replace("The BBC", "The\xa0BBC", 1)}, scale="1-5")
    assert bench.column("SELECT text FROM kwic") == ["The BBC goes"]


@pytest.mark.slow
def test_a_row_with_two_second_spellings_gives_the_same_fault_in_every_process(bench):
    path = bench.write("r.csv", "lemma,kwic_id,pattern,annotator,score\ngo,1,1,Ann,1\ngo,2,1,Ann,1\nGo,3,1,ann,1\n")
    command = [sys.executable, "-m", "pdevdb", "check", path, "--scale", "1-5", "--db", bench.folder / "new.duckdb"]
    for seed in "123":
        faults = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, text=True)
        assert "the lemma 'Go' is also written 'go'" in faults.stdout
