"""The report in Firefox."""

import base64
import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
waiting = pytest.importorskip("selenium.webdriver.support.wait")


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("needs Firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    # Nothing leaves the computer, not even Firefox's own checks for updates.
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1366, 768)
        browser.implicitly_wait(30)
        yield browser


def report_of(study):
    return study.with_name(f"{study.stem}-report.html").as_uri()


@pytest.fixture
def find(firefox):
    """Return a function that waits for the element that a selector names."""
    return lambda selector: firefox.find_element("css selector", selector)


@pytest.fixture
def on_phone(firefox, find, tmp_path):
    """Open an address in a frame of 390 pixels, since a window cannot be so narrow."""

    def open_frame(address, attributes=""):
        frame = f'<iframe src="{address}" width="390" height="560" frameborder="0" {attributes}></iframe>'
        (tmp_path / "phone.html").write_text(frame)
        firefox.get((tmp_path / "phone.html").as_uri())
        firefox.switch_to.frame(find("iframe"))

    return open_frame


def wait_until(firefox, condition):
    waiting.WebDriverWait(firefox, 30).until(lambda _: condition())


def test_from_the_overview_to_a_rating_and_back(firefox, find, demo_file):
    firefox.get(report_of(demo_file))
    assert find("#overview .chart svg").is_displayed()
    link = find('.overview a[href="#lemma-sow"]')
    link.send_keys(webdriver.Keys.ENTER)
    wait_until(firefox, lambda: firefox.title.startswith("sow "))
    assert find("#lemma-sow .advice").is_displayed()

    find('#lemma-sow [aria-label^="KWIC 1.1, pattern 1:"]').click()
    assert find("dialog[open] blockquote").text == "The council plans to SOW the verges with wild flowers."
    assert find("dialog .value").text == "9.83"  # By hand, 4 + 3 + 3 - 0.577 / 3.5.

    firefox.back()
    wait_until(firefox, lambda: firefox.switch_to.active_element == link)
    assert not find("dialog").is_displayed()


def test_on_a_phone_nothing_spills_and_names_stay_in_sight(firefox, find, on_phone, wssim):
    spill = "return document.documentElement.scrollWidth - innerWidth"
    on_phone(report_of(wssim))
    legend = find("#overview .role-legend").rect
    assert legend["x"] + legend["width"] <= 390
    assert firefox.execute_script(spill) <= 0
    find("input[type=search]").send_keys("zebra")
    assert "No lemma in this table matches" in find("[role=status]").text

    firefox.execute_script("location.hash = 'lemma-hold.v'")
    find(".shown .grid td").click()
    assert firefox.execute_script(spill) <= 0
    names = "document.querySelector('dialog thead').getBoundingClientRect().top"
    assert firefox.execute_script(f"document.querySelector('dialog').scrollTop = 2000; return {names}") > 0


def test_without_scripts_the_lines_still_read(find, on_phone, demo_file):
    on_phone(f"{report_of(demo_file)}#lemma-launch", "sandbox")
    assert "open this file in a browser with JavaScript" in find("noscript .notice").text
    assert "LAUNCH" in find("#lemma-launch .pair .kwics b").text
    assert find("#lemma-launch .grid").is_displayed()


@pytest.mark.slow
def test_a_printed_lemma_of_50_kwics_is_whole_legible_and_has_no_blank_page(firefox, cases, check_printed):
    firefox.get(f"{report_of(cases)}#lemma-long")
    check_printed(base64.b64decode(firefox.print_page()))
