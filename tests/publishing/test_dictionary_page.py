"""The published dictionary as a reader meets it, in Chromium."""

import shutil

import pytest

from pdevdb import Study

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = '<img src=x onerror="window.hit=1"></script><b>&amp;</b>'


@pytest.fixture(scope="module")
def dictionary(demo_file, tmp_path_factory):
    """The demo's entries, and one with markup in every name and text."""
    folder = tmp_path_factory.mktemp("dictionary")
    study = Study(shutil.copy(demo_file, folder))
    key = f"'go{MARKUP}', '1{MARKUP}'"
    study.sql(
        f"""INSERT INTO pattern (lemma, pattern_id, implicature) VALUES ({key}, '[[{MARKUP}]] perché {MARKUP}');
        INSERT INTO pattern_example VALUES ({key}, 'They go {MARKUP}')""",
        write=True,
    )
    study.publish(out=folder / "dictionary.html", title=MARKUP)
    return folder / "dictionary.html"


def test_search_finds_a_verb_or_any_word_and_says_when_it_does_not(open_page, dictionary):
    page = open_page(dictionary)
    page.get_by_role("searchbox").fill("Scrap")
    entry = page.locator("#entry-scrap")
    expect(entry).to_be_in_viewport()
    expect(entry.locator(".pattern:visible")).to_have_count(4)
    expect(entry.locator(".share").first).to_contain_text("to")
    expect(entry.locator("li b").first).to_contain_text("scrap")
    page.get_by_role("searchbox").fill("perche")
    expect(page.locator("article:visible")).to_have_count(1)
    page.get_by_role("searchbox").fill("zzz")
    expect(page.get_by_role("status")).to_contain_text("Nothing matches")


def test_users_text_stays_text(open_page, dictionary):
    page = open_page(dictionary)
    page.get_by_role("searchbox").fill("perche")
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("article:visible .headword")).to_have_text(f"go{MARKUP}")
    expect(page.locator("article:visible .implicature")).to_have_text(f"[[{MARKUP}]] perché {MARKUP}")
    expect(page.locator("article:visible li")).to_have_text(f"They go {MARKUP}")
    assert page.locator("img").count() == 0
    assert page.evaluate("window.hit") is None


def test_it_fits_a_phone_and_reads_without_javascript(open_page, dictionary):
    page = open_page(dictionary, viewport={"width": 390, "height": 700}, java_script_enabled=False)
    page.get_by_role("link", name="scrap", exact=True).click()
    expect(page.locator("#entry-scrap h2")).to_be_in_viewport()
    expect(page.get_by_text("made-up data")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
