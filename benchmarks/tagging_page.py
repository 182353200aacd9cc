"""Time the tagging page in headless Chromium: from a key to the next line on screen, and until the tag is saved.

    python benchmarks/tagging_page.py [--lines 2000] [--tags 250] [--encoder none]

The concordance is made up. Keys come four a second, so saves and suggestions are under way all the time.
"""

import argparse
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from pdevdb import Study

N_PATTERNS = 8
PACE = 0.25  # seconds between keys
# A task that is posted from an animation frame runs once that frame has been painted.
STOPWATCH = """() => {
  window.delays = [];
  addEventListener("keydown", (key) => {
    const before = current.dataset.id;
    requestAnimationFrame(() => setTimeout(() => {
      delays.push(current.dataset.id === before ? Infinity : performance.now() - key.timeStamp);
    }));
  }, true);
}"""


def make_study(folder, n_lines):
    """Return a study whose lines show their pattern in the word after the verb."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghilmnoprstu", k=5)) for _ in range(2000)]
    rows = ["lemma,kwic_id,text"]
    for number in range(n_lines):
        left, right = (" ".join(chance.choices(words, k=15)) for _ in range(2))
        rows.append(f"draw,k{number},{left} DREW {words[number % N_PATTERNS]} {right}.")
    (folder / "lines.csv").write_text("\n".join(rows))
    patterns = [f"draw,{number},meaning {number}" for number in range(1, N_PATTERNS + 1)]
    (folder / "patterns.csv").write_text("\n".join(["lemma,pattern,implicature", *patterns]))
    study = Study(folder / "pdev.duckdb")
    study.load(folder / "lines.csv", folder / "patterns.csv")
    return study


def tag_one(page):
    number = int(page.get_attribute("#current", "data-id")[1:])
    page.keyboard.press(str(number % N_PATTERNS + 1))


def measure(page, n_tags):
    """Return the milliseconds to each next line, to each lone tag's being saved, and of the page's CPU for a tag."""
    page.wait_for_selector("#current mark")
    page.evaluate(STOPWATCH)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    for _ in range(n_tags):
        tag_one(page)
        time.sleep(PACE)
    metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    saves = []
    for _ in range(10):
        expect(page.locator("#status")).to_have_text("✓ Saved", timeout=60_000)
        start = time.perf_counter()
        tag_one(page)
        page.wait_for_function("() => document.querySelector('#status.saved')")
        saves.append(1000 * (time.perf_counter() - start))
    return page.evaluate("delays")[:n_tags], saves, 1000 * metrics["TaskDuration"] / n_tags


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=2000)
    parser.add_argument("--tags", type=int, default=250)
    parser.add_argument("--encoder", default="none")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        study = make_study(Path(folder), options.lines)
        command = [sys.executable, "-m", "pdevdb", "tag", "draw", "--db", study.path, "--encoder", options.encoder]
        with subprocess.Popen([*command, "--no-browser", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.goto(server.stdout.readline().strip())
                delays, saves, cpu = measure(page, options.tags)
            finally:
                server.kill()
    high = statistics.quantiles(delays, n=20)[-1]
    print(f"Next line: median {statistics.median(delays):.0f} ms, 95% within {high:.0f}, slowest {max(delays):.0f}.")
    print(f"Saved: median {statistics.median(saves):.0f} ms. The page's own CPU time: {cpu:.0f} ms a tag.")


if __name__ == "__main__":
    main()
