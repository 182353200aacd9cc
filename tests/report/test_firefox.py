"""The report in Firefox."""

import base64
import shutil
import subprocess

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


@pytest.fixture
def find(firefox, demo_file):
    """Open the demo's report, and return a function that waits for the element that a selector names."""
    firefox.get(demo_file.with_name("demo-report.html").as_uri())
    return lambda selector: firefox.find_element("css selector", selector)


def wait_until(firefox, condition):
    waiting.WebDriverWait(firefox, 30).until(lambda _: condition())


def test_from_the_overview_to_a_rating_and_back(firefox, find):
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


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
def test_it_prints_the_heatmap_and_what_is_folded(firefox, find):
    find('.overview a[href="#lemma-launch"]').click()
    pdf = base64.b64decode(firefox.print_page())
    text = subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
    assert "How well each pattern of launch" in text.split("\f")[0]
    assert "Raw agreement" in text
