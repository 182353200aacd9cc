"""The report as a reader meets it, in Chromium."""

import csv

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 375, "height": 700}


@pytest.fixture
def visit(open_page):
    """Open a study's report."""
    return lambda study, **options: open_page(study.with_name(f"{study.stem}-report.html"), **options)


def open_lemma(page, lemma):
    page.locator("table.sortable").get_by_role("link", name=lemma, exact=True).click()
    entry = page.locator("article:visible")
    expect(entry.locator("h2")).to_have_text(lemma)
    return entry


def draw_all(root):
    """Unfold everything, and wait for each figure."""
    root.evaluate("root => root.querySelectorAll('details').forEach(part => part.open = true)")
    for chart in root.locator(".chart").all():
        chart.scroll_into_view_if_needed()
        expect(chart.locator("svg")).to_be_visible()
    return root.locator(".chart").count()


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
    pattern, shown = ratings_shown(page)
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
    expect(entry.locator(".pair", has_text="suffer%2:29:01:: and suffer%2:39:01::")).to_contain_text("mean 12.3")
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


@pytest.mark.parametrize(("study", "lemma"), [("wssim", "hold.v"), ("demo_file", "launch")])
def test_every_figure_draws_and_nothing_spills_off_a_phone(visit, request, study, lemma):
    page = visit(request.getfixturevalue(study), viewport=PHONE)
    spill = "document.documentElement.scrollWidth - innerWidth"
    assert draw_all(page.locator("#study")) >= 5
    assert page.evaluate(spill) <= 0
    assert draw_all(open_lemma(page, lemma)) == 2
    assert page.evaluate(spill) <= 0


def test_the_findings_and_patterns_read_without_scripts(visit, demo_file):
    page = visit(demo_file, java_script_enabled=False)
    expect(page.locator("#findings")).to_contain_text("Patterns compete")
    expect(open_lemma(page, "launch").locator(".pair").first).to_contain_text("They compete")
