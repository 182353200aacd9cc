"""The report as a reader meets it, in Chromium."""

import csv
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 700}
# The texts of the elements that reach past the edge of their figure.
CUT_OFF = """selector => [...document.querySelectorAll(selector)].filter(part => {
    const box = part.getBoundingClientRect(), frame = part.closest("figure").getBoundingClientRect();
    return box.width && (box.left < frame.left - 1 || box.right > frame.right + 1);
}).map(part => part.textContent)"""


def open_lemma(page, lemma):
    page.locator("table.sortable").get_by_role("link", name=lemma, exact=True).click()
    entry = page.locator("article:visible")
    expect(entry.locator("h2")).to_have_text(lemma)
    return entry


def draw_all(root):
    """Unfold everything, and wait for each figure."""
    root.evaluate("root => root.querySelectorAll('details').forEach(part => part.open = true)")
    for chart in root.locator(".chart:visible").all():
        chart.scroll_into_view_if_needed()
        expect(chart.locator("svg")).to_be_visible()
    return root.locator(".chart:visible").count()


def ratings_shown(page):
    """The open window's first pattern, and its rating by annotator."""
    window = page.get_by_role("dialog")
    row = window.locator("tbody tr").first
    names, cells = window.locator("thead th").all_inner_texts()[2:], row.locator("td").all_inner_texts()[1:]
    return row.locator("th b").inner_text(), dict(zip(names, cells, strict=True))


def tsv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_from_the_overview_to_suffer_its_top_pair_and_a_line_with_its_ratings(visit, wssim, shared):
    page = visit(wssim)
    entry = open_lemma(page, "suffer.v")
    expect(entry.locator(".verdicts")).to_contain_text("annotators disagree")
    expect(entry.locator(".chart svg").first).to_be_visible()
    entry.locator(".pair").first.locator(".kwics button").first.click()

    window = page.get_by_role("dialog")
    kwic = window.locator("h3").inner_text().split()[-1]
    label, shown = ratings_shown(page)
    pattern = f"suffer%{label}::"
    folder = shared / "data/wssim2"
    [context] = [use["context"] for use in tsv(folder / "uses.tsv") if use["dataID"] == kwic]
    [instance] = [
        i["instanceID"] for i in tsv(folder / "instances.tsv") if set(i["dataIDs"].split(",")) == {kwic, pattern}
    ]
    assert shown == {j["annotator"]: j["label"] for j in tsv(folder / "judgments.tsv") if j["instanceID"] == instance}
    assert window.locator("blockquote").inner_text().split() == context.split()
    assert window.locator("blockquote b").inner_text().lower().startswith("suffer")

    page.keyboard.press("Escape")
    # The verbs' highest mean rivalry, by pandas, is 12.258.
    expect(entry.locator(".pair", has_text=re.compile("2:29:01 undergo .* and 2:39:01 undergo"))).to_contain_text(
        "mean 12.3"
    )
    page.go_back()
    expect(page.locator("#overview")).to_be_visible()


def test_a_cell_leads_to_its_line_and_ratings(visit, demo_file):
    page = visit(demo_file)
    open_lemma(page, "sow").locator('[aria-label^="KWIC 1.1, pattern 1:"]').click()
    # The first row of data/gradeup.csv. By hand, 4 + 3 + 3 - 0.577 / 3.5 is 9.835.
    assert ratings_shown(page) == ("1", {"SimA": "4", "SimB": "3", "SimC": "3"})
    expect(page.locator("dialog .value").first).to_have_text("9.83")
    expect(page.locator("dialog blockquote")).to_have_text("The council plans to SOW the verges with wild flowers.")
    expect(page.locator("dialog tbody tr").nth(1).locator(".best")).to_have_count(3)


def test_markup_stays_text(visit, markup_study, tmp_path):
    page = visit(tmp_path / "pdev.duckdb")
    assert draw_all(page.locator("#study")) >= 3
    entry = open_lemma(page, f"go{markup_study}")
    draw_all(entry)
    entry.locator(".mark-rect path").first.hover(position={"x": 3, "y": 3})
    entry.locator(".mark-rect path").first.click(position={"x": 3, "y": 3})
    expect(page.locator("dialog blockquote")).to_contain_text(f"They {markup_study} go")
    assert set(ratings_shown(page)[1]) == {"constructor", markup_study}
    assert page.locator("img").count() == 0
    assert page.evaluate("window.hit") is None


def test_the_overview_sorts_and_filters(visit, wssim):
    page = visit(wssim)
    lemmas = page.locator(".overview tbody th:visible")
    page.locator(".overview").get_by_role("button", name="Patterns").click()
    assert lemmas.all_inner_texts()[:2] == ["hold.v", "call.v"]  # 36 and 28 senses; as text, 9 would come first
    page.locator(".overview").get_by_role("button", name="Lemma").click()
    assert lemmas.all_inner_texts() == sorted(lemmas.all_inner_texts())
    page.get_by_role("searchbox").fill("disagree")
    assert lemmas.all_inner_texts() == ["fix.v", "new.a", "stiff.a", "suffer.v"]
    page.get_by_role("searchbox").fill("zebra")
    expect(page.get_by_role("status")).to_contain_text("No lemma in this table matches")


@pytest.mark.parametrize(("study", "lemma"), [("wssim", "hold.v"), ("demo_file", "launch")])
def test_every_figure_draws_and_nothing_spills_off_a_phone(visit, request, study, lemma):
    page = visit(request.getfixturevalue(study), viewport=PHONE)
    spill = "document.documentElement.scrollWidth - innerWidth"
    assert draw_all(page.locator("#study")) >= 5
    assert page.evaluate(CUT_OFF, "#study .role-legend text, #overview svg text") == []
    assert page.evaluate(spill) <= 0
    assert draw_all(open_lemma(page, lemma)) == 1
    assert page.evaluate(spill) <= 0
    assert page.evaluate(CUT_OFF, "article:target :is(.grid th, .grid td, svg text)") == []


def test_without_scripts_the_lines_and_the_heatmap_still_read(visit, demo_file):
    page = visit(demo_file, java_script_enabled=False)
    expect(page.locator("#findings")).to_contain_text("Patterns compete")
    entry = open_lemma(page, "launch")
    pair = entry.locator(".pair").first
    expect(pair).to_contain_text("They compete")
    n_both = re.search(r"Both fit: (\d+)", pair.inner_text())[1]
    expect(pair.locator(".kwics").first.locator("b", has_text="LAUNCH")).to_have_count(int(n_both))
    expect(entry.locator(".grid")).to_be_visible()


def test_patterns_have_names_and_examples_and_the_most_used_come_first(visit, wssim):
    entry = open_lemma(visit(wssim), "fire.v")
    draw_all(entry)
    entry.evaluate("entry => entry.querySelectorAll('code, script').forEach(part => part.remove())")
    assert "fire%" not in entry.text_content()
    expect(entry.locator(".pair summary").first).to_contain_text("2:33:00 cause to go off")
    cells = entry.locator('.patterns [data-label="Chosen as best"]').all_inner_texts()
    shares = [float(cell[:-1]) for cell in cells if cell.endswith("%")]
    assert len(shares) > 2
    assert shares == sorted(shares, reverse=True)
    expect(entry.locator(".patterns .example b").first).to_contain_text(re.compile("fir", re.IGNORECASE))


def test_a_finding_leads_to_a_page_that_opens_with_what_show_says_to_do(visit, wssim, run):
    page = visit(wssim)
    page.locator("#findings li", has_text="Annotators disagree in").get_by_role("link", name="suffer.v").click()
    steps = page.locator("article:visible .advice li")
    expect(steps.first).to_be_in_viewport()
    expect(steps.first).to_contain_text("Do not merge. No two patterns compete")
    expect(steps.nth(1)).to_contain_text("Try sharper wordings")
    shown = " ".join(run("show", "suffer", "--db", wssim).stdout.split())
    for step in steps.all_inner_texts():
        assert step.splitlines()[0] in shown


def test_findings_give_shares_and_doubtful_tags_whose_verb_is_marked(visit, run, table, tmp_path):
    lines = [("run", "1", f"Line {n}: they", "ran", "home") for n in range(9)]
    lines += [("run", "2", f"Line {n}: they", "ran", "a shop") for n in range(9, 12)]
    lines += [("run", "2", "Line 0: they", "ran", "home")]
    rows = [(number, *line) for number, line in enumerate(lines)]
    run("load", table("tags.csv", "kwic_id lemma pattern left node right", rows))
    run("classify", "train", "--model", "lexical")
    run("report")
    page = visit(tmp_path / "pdev.duckdb")
    expect(page.locator("#findings")).to_contain_text("69% for 1 and 31% for 2")  # 9 and 4 of 13
    page.locator("#findings li", has_text="doubtful tag").get_by_role("link", name="run").click()
    expect(page.locator(".doubts .wide b").first).to_have_text("ran")


def test_pairs_at_distance_0_are_called_ties(visit, run, table, tmp_path):
    rows = [(lemma, n, f"[[Human]] {lemma} [[Plant]]", f"sense {n}") for lemma in ("sow", "mow") for n in (1, 2, 3)]
    (tmp_path / "words.vec").write_text("2 2\nhuman 1 0\nplant 0 1\n")
    run("analyze", table("patterns.csv", "lemma pattern definition implicature", rows), "--vectors", "words.vec")
    page = visit(tmp_path / "pdev.duckdb")
    expect(page.locator("#dictionary")).to_contain_text("The entries at distance 0 are ties")
    expect(open_lemma(page, "sow")).to_contain_text("3 pairs tie at distance 0")


def test_a_page_is_addressed_by_its_lemma_and_named_in_the_title(visit, demo_file):
    page = visit(demo_file)
    open_lemma(page, "sow")
    assert page.url.endswith("#lemma-sow")
    expect(page).to_have_title(re.compile("^sow "))
    page.evaluate("location.hash = 'lemma-5'")
    expect(page.locator("#no-page")).to_be_visible()
    expect(page).to_have_title(re.compile("^demo"))


def test_back_returns_the_keyboard_to_its_place(visit, demo_file):
    page = visit(demo_file)
    link = page.locator(".overview").get_by_role("link", name="sow")
    link.press("Enter")
    expect(page.locator("article:visible h2")).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()


def test_on_a_phone_the_annotators_names_stay_above_their_ratings(visit, wssim):
    page = visit(wssim, viewport=PHONE)
    open_lemma(page, "hold.v").locator(".grid td").first.click()
    page.locator("dialog tbody tr").last.scroll_into_view_if_needed()
    names = page.locator("dialog thead .score").all()
    assert len(names) == 9  # Appropriateness, and eight annotators.
    for name in names:
        expect(name).to_be_in_viewport(ratio=1)


def test_a_crowd_is_cut_short_beside_a_line(visit, run, table, tmp_path):
    rows = [("go", 1, pattern, f"w{n:03}", 1 + n % 2, "They GO.") for pattern in (1, 2) for n in range(300)]
    run("analyze", table("crowd.csv", "lemma kwic_id pattern annotator score text", rows), "--scale", "1-5")
    page = visit(tmp_path / "pdev.duckdb", viewport=PHONE)
    open_lemma(page, "go").locator(".grid td").first.click()
    expect(page.locator("#crowd")).to_be_visible()
    assert len(ratings_shown(page)[1]) == 16


@pytest.mark.skipif(not shutil.which("pdftohtml"), reason="needs Poppler's pdftohtml")
def test_a_printed_lemma_of_50_kwics_is_whole_legible_and_has_no_blank_page(visit, run, table, tmp_path):
    rows = [
        ("go", kwic, pattern, who, 1 + (kwic * pattern + shift) % 7, f"They GO to no{kwic}.")
        for kwic in range(50)
        for pattern in range(1, 13)
        for shift, who in enumerate("AB")
    ]
    run("analyze", table("ratings.csv", "lemma kwic_id pattern annotator score text", rows), "--scale", "1-7")
    page = visit(tmp_path / "pdev.duckdb")
    open_lemma(page, "go")
    page.pdf(path=tmp_path / "go.pdf", format="A4")
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", "1", tmp_path / "go.pdf"]
    printed = ElementTree.fromstring(subprocess.check_output(command))
    sheets = ["".join(sheet.itertext()) for sheet in printed.iter("page")]
    assert "What to do" in sheets[0]
    assert "to no" in sheets[0]  # The heatmap starts on the first page.
    assert all(len(sheet.split()) > 20 for sheet in sheets[:-1])
    assert min(int(font.get("size")) for font in printed.iter("fontspec")) >= 8
    for folded in ("Raw agreement", "When (UTC)"):
        assert folded in "".join(sheets)
    assert not page.locator(".history").evaluate("fold => fold.open")
