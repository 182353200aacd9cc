"""Tables as survey, crowd, annotation and corpus tools write them."""

import csv
import gzip
import io
import os
import sys

import duckdb
import openpyxl
import pytest

from pdevdb.reading.file_names import lemma_named_by
from pdevdb.reading.readers.tags import parse_tags

RATINGS = "lemma,kwic_id,pattern,annotator,score\n"
CHOICES = "SELECT kwic_id, annotator, pattern_id FROM best_pattern ORDER BY ALL"


def as_csv(*rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def lines(bench):
    return bench.rows("SELECT text, text[target_start + 1:target_end] FROM kwic ORDER BY ALL")


@pytest.mark.slow
def test_concordancers_give_kwics_and_their_other_columns_no_kind(bench):
    files = {
        "quanteda.csv": '"","docname","from","to","pre","keyword","post","pattern"\n'
        '"1","a",2,3,"We","ran out","of tea","run out"\n',
        "antconc.txt": "File\tLeft Context\tHit\tRight Context\nb.txt\tTime\truns out\tfast\n",
        "cqpweb.tsv": "Context before\tQuery item\tContext after\nInk has\trun out\tagain\n",
    }
    bench.load(files, lemma="run_out")
    assert [target for _, target in lines(bench)] == ["run out", "runs out", "ran out"]
    assert bench.rows("FROM label_alias") == bench.rows("FROM best_pattern") == []


@pytest.mark.parametrize("header", ["doc,from,to,words", "kwic_id,type,parent", "alias,label,score"])
def test_no_kind_is_chosen_on_stray_columns(bench, header):
    bench.fault({"t.csv": f"{header}\n{','.join(['7'] * len(header.split(',')))}\n"})


def test_further_header_rows_are_no_data(bench):
    header = ["lemma", "kwic_id", "annotator", "best"]
    questions = ["The verb", "Which line?", "Who are\nyou?", "Your choice"]
    import_ids = [f'{{"ImportId":"QID{number}"}}' for number in range(4)]
    files = {
        "qualtrics.csv": as_csv(header, questions, import_ids, ["reap", 1, "Ida", 2]),
        "older.csv": as_csv(header, ["Lemma", "Line", "Name", "Best of 3 patterns"], ["reap", 2, "Ida", 1]),
        "monkey.csv": as_csv(header, ["", "", "Open-Ended Response", "Response"], ["reap", 3, "Ida", 1]),
        "data.csv": as_csv(header, ["verb", 4, "Annotator", 1]),
    }
    bench.load(files)
    assert bench.rows(CHOICES) == [("1", "Ida", "2"), ("2", "Ida", "1"), ("3", "Ida", "1"), ("4", "Annotator", "1")]
    faulty = {"faulty.csv": as_csv(header, questions, import_ids, ["reap", 5, "Ida", "1?"])}
    assert bench.fault(faulty).line == 5


LISTS = ["2#4", "2|4", "2; 4", "[2, 4]", "['2', '4']", '["2","4"]', "['2' '4']", "[2. 4.]", "{2,4}", "(2, 4)"]
LISTS += ['c("2", "4")', "c(2, 4)", '{"choices": ["2", "4"]}', "Pattern 2#Pattern 4"]


@pytest.mark.parametrize("cell", LISTS)
def test_each_way_to_write_a_list_gives_its_patterns(cell):
    assert parse_tags(cell) == [("2", None), ("4", None)]


@pytest.mark.parametrize(
    ("cell", "tags"),
    [
        *((empty, []) for empty in ("_", "[]", "character(0)", "<NA>", "no label")),
        *((unsure, None) for unsure in ("2:4", '[[0, 4, "2"]]', "['2?']", "cannot decide", "[2, 4")),
        *((whole, [(whole, None)]) for whole in ("reap#v#1", "reap#2", "#2", "cut (grain)", "2:35:00::")),
        ("2.f#u", [("2", "figurative"), ("unclassified", None)]),
    ],
)
def test_other_cells_of_tags(cell, tags):
    assert parse_tags(cell) == tags


def test_doccanos_labels_are_two_patterns_unless_the_entry_has_that_id(bench):
    files = {
        "all.csv": "id,text,label,Comments\n1,We REAP rye,2#4,\n2,I REAP it,cut#mow,\n",
        "entry.csv": "pattern,implicature\ncut#mow,to harvest\n",
    }
    bench.load(files, lemma="reap", annotator="Ida", columns=["kwic_id=id", "best=label"])
    assert bench.rows(CHOICES) == [("1", "Ida", "2"), ("1", "Ida", "4"), ("2", "Ida", "cut#mow")]


def test_sketch_engines_placeholder_is_no_label(bench):
    rows = "Reference,Left,KWIC,Right,Label\nd#1,We,reap,rye,3\nd#2,I,reaped,oats,_\n"
    bench.load({"c.csv": '"corpus","mine"\n' + rows}, lemma="reap", columns=["pattern=Label"])
    assert (
        bench.column("SELECT pattern_id FROM best_pattern") == bench.column("SELECT pattern_id FROM pattern") == ["3"]
    )
    assert len(lines(bench)) == 2


def test_sketch_engines_forms_all_give_the_same_kwic(bench):
    sentence = "<s> Tea , too , <coll>ran</coll> <coll>out</coll> today . </s>"
    files = {
        "a.csv": as_csv(["corpus", "mine"], ["Reference", "Sentence"], ["d#1,news", sentence]),
        "b.txt": f"corpus: mine\nReference,Sentence\nd#1,news | {sentence} \n",
        "c.txt": f"corpus: mine\nReference,Left,KWIC,Right\nd#1,news | {sentence}\n",
        "d.txt": "corpus: mine\nReference,Left,KWIC,Right\nd#1,news | <s> Tea , too , | ran out | today . </s>\n",
    }
    bench.load(files, lemma="run_out")
    assert lines(bench) == [("Tea , too , ran out today .", "ran out")]
    assert bench.rows("SELECT n_rows FROM source") == [(1,)] * 4


def test_marks_in_a_kwics_text_give_its_target(bench):
    bench.load({"k.csv": "lemma,kwic_id,text\nreap,1,<s> We <b>cut</b> rye</s>\nreap,2,1 < 2 so REAP\n"})
    assert lines(bench) == [("1 < 2 so REAP", "REAP"), ("We cut rye", "cut")]


@pytest.mark.slow
def test_rows_may_lack_last_cells_that_are_not_read(bench):
    turk = "HITId,WorkerId,Input.verb,Input.id,Input.p,Answer.q,Approve,Reject\nH,W7,reap,1,2,4\n"
    columns = ["lemma=Input.verb", "kwic_id=Input.id", "pattern=Input.p", "score=Answer.q"]
    bench.load({"batch.csv": turk}, scale="1-5", columns=columns)
    header = RATINGS.replace("\n", ",comment\n")
    bench.load({"ragged.csv": header + "reap,2,2,W7,1\nreap,3,2,W7,2,hard\nreap,4,2,W7,3\n"})
    assert bench.column("SELECT score FROM rating WHERE annotator = 'W7' ORDER BY kwic_id") == [4, 1, 2, 3]
    one_short = {"lost.csv": header + "reap,5,2,W7,1,2\nreap,6,2,3,2\nreap,7,2,W7,3,1\n"}
    assert bench.fault(one_short).line == 3


def test_plain_definitions_are_implicatures_file_by_file(bench):
    header = "lemma,pattern,definition\n"
    bench.load({"a.csv": header + "reap,1,cut [a crop]\nreap,2,gain\n", "b.csv": header + "mow,1,[[Human]] mow\n"})
    assert bench.rows("SELECT definition, implicature FROM pattern ORDER BY lemma, pattern_id") == [
        *(("[[Human]] mow", None), (None, "cut [a crop]"), (None, "gain"))
    ]


def test_a_gloss_among_patterns_is_told_where_to_go(bench):
    rows = "lemma,pattern,definition\nmow,1,[[Human]] mow\nmow,2,cut grass\nmow,3,none of the above\n"
    fault = bench.fault({"p.csv": rows})
    assert fault.line == 3 and "column implicature" in fault.remedy


def test_gzipped_text_loads_from_a_folder(bench):
    texts = {
        "r.csv.gz": RATINGS + "reap,1,1,Ida,4\n",
        "mow (2).tsv.gz": "1\tWe\tmow\thay\n",
        "till.txt.gz": "1 [[Human]] till [[Land]]\n",
        "types.json.gz": '[{"term": "Land"}]',
    }
    for name, text in texts.items():
        bench.write(f"in/{name}", gzip.compress(text.encode()))
    bench.load([bench.folder / "in"], scale="1-5")
    assert bench.column("FROM lemma ORDER BY ALL") == ["mow", "reap", "till"]
    assert bench.rows("SELECT score, type FROM rating, semantic_type") == [(4, "land")]


def test_a_gzip_file_that_is_cut_short_or_too_large_is_a_fault(bench, monkeypatch):
    packed = gzip.compress((RATINGS + "".join(f"reap,{n},1,Ida,4\n" for n in range(9_000))).encode())
    assert "gzip" in bench.fault({"r.csv.gz": packed[:-200]}, scale="1-5").cause
    monkeypatch.setattr("pdevdb.reading.text.MAX_FILE_BYTES", 2 * len(packed))
    assert "more than" in bench.fault({"r.csv.gz": packed}, scale="1-5").cause


@pytest.mark.parametrize(
    "name",
    ["reap (1).tsv", "reap(12).tsv", "reap - Copy (2).tsv", "reap copy 3.tsv", "Copy of reap.tsv", "reap.tsv.txt"],
)
def test_what_copying_adds_to_a_name_is_no_part_of_the_lemma(tmp_path, name):
    assert lemma_named_by(tmp_path / name) == "reap"


def test_a_name_that_is_no_lemma_asks_for_one(bench):
    assert lemma_named_by(bench.folder / "copy.tsv") == "copy"
    files = {"hits_2024-05.tsv": "1\tWe\treap\trye\n", "entry 7.txt": "1 [[Human]] reap\n"}
    assert ["--lemma" in fault.remedy for fault in bench.faults(files)] == [True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="needs names as bytes")
def test_a_name_that_is_not_utf8_is_read_and_shown(run, tmp_path):
    name = os.fsdecode(b"s\xe1zet.csv")
    (tmp_path / name).write_text(RATINGS + "reap,1,1,Ida,8\n")
    assert r"s\xe1zet.csv, line 2" in run("load", name, "--scale", "1-5", code=1).stderr
    (tmp_path / name).write_text(RATINGS + "reap,1,1,Ida,4\n")
    assert "1 rating" in run("load", name, "--scale", "1-5").stderr


def test_like_faults_are_summed_up_on_one_screen(run, tmp_path):
    for number in range(3):
        rows = "".join(f"reap,{line},1,w{number},high\n" for line in range(1_500))
        (tmp_path / f"{number}.csv").write_text(RATINGS + rows + ",1,1,Ida,1\n")
    message = run("load", ".", "--scale", "1-5", code=1).stderr
    assert len(message.splitlines()) < 15
    assert "4,503 faults" in message and "4,495 more like those, in 3 files" in message
    assert "the cell is empty" in message


def test_small_tables_read_together_keep_their_files_and_lines(bench):
    files = {f"w{number}.csv": RATINGS + "\n" * number + f"reap,1,1,w{number},{number + 3}\n" for number in range(4)}
    files["w9.csv"] = (RATINGS + "reap,1,1,w9,2\n" * 2_000).encode() + b"\xff\n"
    faults = bench.load(files, scale="1-5", skip_invalid=True).faults
    assert [(fault.file[-6:], fault.line) for fault in faults] == [("w3.csv", 5), ("w9.csv", 2_002)]
    assert bench.rows("SELECT annotator, score FROM rating ORDER BY ALL") == [("w0", 3), ("w1", 4), ("w2", 5)]
    assert bench.column("SELECT n_faults FROM source ORDER BY path") == [0, 0, 0, 1, 1]


def test_a_short_sense_key_means_that_sense(bench):
    bench.load({"p.csv": "lemma,pattern,implicature\nreap.v,reap%2:35:00::,cut\nreap.v,reap%2:40:00::,gain\n"})
    tags = ["2:35:00::", "2:40:00", "reap%2:35:00", "%2:40:00::", "mow%2:35:00::"]
    bench.load({"t.csv": as_csv(["lemma", "kwic_id", "best"], *(["reap.v", n, tag] for n, tag in enumerate(tags)))})
    expected = ["reap%2:35:00::", "reap%2:40:00::"] * 2 + ["mow%2:35:00::"]
    assert bench.column("SELECT pattern_id FROM best_pattern ORDER BY kwic_id") == expected


def test_a_number_cell_that_may_have_lost_a_zero_is_a_fault(bench):
    bench.load({"p.csv": "lemma,pattern,implicature\nreap,1.1,cut\nreap,1.10,gain\nreap,1.2,get\nmow,1.1,cut\n"})
    book = openpyxl.Workbook()
    rows = [["reap", 1, 1.1], ["reap", 2, "1.1"], ["reap", 3, 1.2], ["mow", 4, 1.1]]
    for row in [["lemma", "kwic_id", "best"], *rows]:
        book.active.append(row)
    book.save(bench.folder / "t.xlsx")
    duckdb.sql("SELECT 'reap' AS lemma, 5 AS kwic_id, 1.1::DOUBLE AS best").to_parquet(str(bench.folder / "t.parquet"))
    faults = bench.load([bench.folder / "t.xlsx", bench.folder / "t.parquet"], skip_invalid=True).faults
    assert [(fault.line, fault.column, "1.10" in fault.cause) for fault in faults] == [(2, "best", True)] * 2
    assert bench.column("SELECT kwic_id FROM best_pattern ORDER BY ALL") == ["2", "3", "4"]


@pytest.mark.parametrize("cell", ["2^4", "2::4", "2~4", "2.f 4", "2 u", "-1", "-99"])
def test_what_may_be_a_list_or_a_code_is_no_pattern(cell):
    assert parse_tags(cell) is None


def test_a_list_may_have_east_asian_commas():
    assert parse_tags("2\N{IDEOGRAPHIC COMMA}4") == [("2", None), ("4", None)]


def test_bold_type_that_marks_no_target_stays_text(bench):
    lines = ["<b>We reap rye.</b>", "<b>Note:</b> we reap", "<b>Men</b> can <b>reap</b>", "We <b>reap</b> <i>it</i>"]
    bench.load({"k.csv": "lemma,kwic_id,text\n" + "".join(f"reap,{n},{line}\n" for n, line in enumerate(lines))})
    assert bench.column("SELECT text FROM kwic ORDER BY kwic_id")[:3] == lines[:3]
    assert bench.targets() == [None, None, None, "reap"]
