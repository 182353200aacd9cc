"""The report as a reader meets it, in Chromium."""

import csv
import re

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

PHONE = {"width": 390, "height": 700}
CORNER = {"x": 3, "y": 3}  # Of a cell, beside its dot.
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
        expect(chart.locator("svg").last).to_be_visible()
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
    page = visit(demo_file, "sow")
    page.locator('#lemma-sow [aria-label^="KWIC 1.1, pattern 1:"]').click()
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
    entry.locator(".mark-rect path").first.hover(position=CORNER)
    entry.locator(".mark-rect path").first.click(position=CORNER)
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
    entry = visit(wssim, "fire.v").locator("article:visible")
    draw_all(entry)
    assert "fire%" not in entry.inner_text()
    expect(entry.locator(".all button", has_text="1854").locator("small")).to_contain_text("2:41:00 (terminate the")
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


def test_findings_give_shares_and_doubtful_tags_whose_verb_is_marked(visit, cases):
    page = visit(cases)
    expect(page.locator("#findings")).to_contain_text("69% for 1 and 31% for 2")  # 9 and 4 of 13
    page.locator("#findings li", has_text="doubtful tag").get_by_role("link", name="run").click()
    page.locator(".advice li", has_text="doubtful tag").get_by_role("link").click()
    expect(page.locator(".doubts .wide b").first).to_be_in_viewport()
    expect(page.locator(".doubts .wide b").first).to_have_text("ran")


@pytest.mark.parametrize("study", ["wssim", "cases"])
def test_every_page_opens_with_what_to_do(visit, request, study):
    page = visit(request.getfixturevalue(study), java_script_enabled=False)
    openings = page.locator("article > .facts + .advice li:first-child strong")
    assert openings.count() == page.locator("article").count() > 6


def test_too_few_ratings_give_not_known_and_never_unproblematic(visit, cases):
    page = visit(cases)
    expect(page.locator(".overview tr", has_text="gaps").locator(".badge")).to_have_text(["not known"])
    page.locator("#findings li", has_text="not known in").get_by_role("link", name="gaps").click()
    entry = page.locator("#lemma-gaps")
    expect(entry.locator(".advice li").first).to_contain_text("Do not merge yet")
    expect(entry.locator(".verdicts")).to_contain_text("Ratings are missing")
    expect(entry.locator(".heatmap")).to_contain_text("A blank cell was not rated")
    assert "not competing" not in entry.inner_text()


def test_a_flagged_annotator_is_named_wherever_their_ratings_show(visit, cases):
    page = visit(cases)
    expect(page.locator("#findings li", has_text="nearly always alike")).to_contain_text("Rob")
    expect(page.locator("#agreement svg text", has_text="Rob (constant)")).to_be_visible()
    expect(page.locator("#settings")).to_contain_text("Rob, whose judgments still count")
    open_lemma(page, "flag").locator('[aria-label^="KWIC 1, pattern 1:"]').click(position=CORNER)
    assert ratings_shown(page) == ("1", {"Ann": "7", "Bob": "7", "Eve": "7", "Rob (constant)": "4"})


def test_raters_without_names_are_not_taken_for_people(visit, cases):
    page = visit(cases)
    expect(page.locator("#findings .facts")).to_contain_text("raters without names")
    expect(page.locator("#agreement")).to_contain_text("cannot be compared one by one")
    draw_all(page.locator("#agreement"))
    assert "anonymous" not in page.locator("#agreement").text_content()
    open_lemma(page, "nameless").locator('[aria-label^="KWIC 1, pattern 1:"]').click(position=CORNER)
    assert ratings_shown(page) == ("1", {"anonymous 1": "7", "anonymous 2": "7"})
    expect(page.get_by_role("dialog")).to_contain_text("one number is not one person")


def test_pairs_at_distance_0_are_called_ties(visit, run, table, tmp_path):
    rows = [(lemma, n, f"[[Human]] {lemma} [[Plant]]", f"sense {n}") for lemma in ("sow", "mow") for n in (1, 2, 3)]
    (tmp_path / "words.vec").write_text("2 2\nhuman 1 0\nplant 0 1\n")
    run("analyze", table("patterns.csv", "lemma pattern definition implicature", rows), "--vectors", "words.vec")
    page = visit(tmp_path / "pdev.duckdb")
    expect(page.locator("#dictionary")).to_contain_text("The entries at distance 0 are ties")
    entry = open_lemma(page, "sow")
    expect(entry).to_contain_text("3 pairs tie at distance 0")
    expect(entry.locator(".advice")).to_contain_text("Have it judged")


def test_a_page_is_addressed_by_its_lemma_and_named_in_the_title(visit, demo_file):
    page = visit(demo_file)
    open_lemma(page, "sow")
    assert page.url.endswith("#lemma-sow")
    expect(page).to_have_title(re.compile("^sow "))
    page.evaluate("location.hash = 'lemma-5'")
    expect(page.locator("#no-page")).to_be_visible()
    expect(page).to_have_title(re.compile("^demo"))


def test_an_address_still_holds_when_the_report_is_rewritten_with_other_pages(visit, run, study):
    run("report", "--lemma", "scrap", "--lemma", "sow")
    page = visit(study, "sow")
    run("report", "--lemma", "sow", "--lemma", "launch", "--lemma", "admire")
    page.reload()
    expect(page.locator("article:visible h2")).to_have_text("sow")
    expect(page.locator("article")).to_have_count(3)


def test_back_returns_the_keyboard_to_its_place(visit, demo_file):
    page = visit(demo_file)
    link = page.locator(".overview").get_by_role("link", name="sow")
    link.press("Enter")
    expect(page.locator("article:visible h2")).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()


def test_on_a_phone_the_annotators_names_stay_above_their_ratings(visit, wssim):
    page = visit(wssim, "hold.v", viewport=PHONE)
    page.locator("article:visible .grid td").first.click()
    page.locator("dialog tbody tr").last.scroll_into_view_if_needed()
    names = page.locator("dialog thead .score").all()
    assert len(names) == 9  # Appropriateness, and eight annotators.
    for name in names:
        expect(name).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_annotators_names_stay_beside_their_matrix(visit, cases):
    chart = visit(cases, viewport=PHONE).locator("figure", has_text="by pair of annotators").first.locator(".chart")
    name = chart.locator(".pinned .role-axis-label text").last
    name.scroll_into_view_if_needed()
    place = name.bounding_box()
    assert chart.evaluate("chart => { chart.scrollLeft = 1000; return chart.scrollLeft }") > 100
    assert name.bounding_box() == place
    expect(name).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_patterns_names_stay_above_a_long_heatmap(visit, cases):
    grid = visit(cases, "long", viewport=PHONE).locator("#lemma-long .grid")
    grid.locator("tbody").nth(35).scroll_into_view_if_needed()
    expect(grid.locator("thead")).to_be_in_viewport(ratio=1)


def test_on_a_phone_each_of_83_patterns_has_room_for_its_name(visit, cases):
    page = visit(cases, "wide", viewport=PHONE)
    heads = page.locator("#lemma-wide .grid thead th")
    widths = heads.evaluate_all("heads => heads.map(head => head.offsetWidth)")
    assert len(widths) == 83
    assert min(widths) >= 13
    page.locator("#lemma-wide .grid td").last.click()
    assert ratings_shown(page)[0] == heads.last.inner_text()


def test_a_crowd_is_cut_short_beside_a_line(visit, cases):
    page = visit(cases, "crowd", viewport=PHONE)
    page.locator("article:visible .grid td").first.click()
    expect(page.locator("#crowd")).to_be_visible()
    assert len(ratings_shown(page)[1]) == 16


@pytest.mark.parametrize("scripts", [True, False])
def test_a_printed_lemma_of_50_kwics_is_whole_legible_and_has_no_blank_page(visit, cases, check_printed, scripts):
    page = visit(cases, "long", java_script_enabled=scripts)
    check_printed(page.pdf(format="A4"))
    assert page.locator("#lemma-long .history").get_attribute("open") is None
