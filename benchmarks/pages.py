"""Time the opening of each page in headless Chromium, on a small input and on one ten times as large.

    python benchmarks/pages.py [--runs 3] [--seed 2027]

The reports are of made-up studies of size 1 and 10, for which it needs ../shared. The dictionaries have a tenth of the
first one's entries, and all of the second's. The tagging page has 2,000 and 20,000 made-up lines, and its time includes
starting the command.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from tagging_page import make_study

from pdevdb import Study

SHARED = Path(__file__).resolve().parents[2] / "shared"
ALL_DRAWN = "() => [...document.querySelectorAll('#study .chart')].every((chart) => chart.querySelector('svg'))"


def prepare(folder, times, seed):
    options = ["--times", str(times), "--seed", str(seed)]
    subprocess.run([sys.executable, SHARED / "tools/make_study.py", folder / "study", *options], check=True)
    study = Study(folder / "study.duckdb")
    study.analyze(folder / "study")
    lemmas = study.sql("SELECT DISTINCT lemma FROM pattern ORDER BY lemma").lemma
    study.publish(*lemmas[:: 10 // times], out=folder / "dictionary.html")
    make_study(folder, 2000 * times)


def report(page, folder):
    page.goto((folder / "study-report.html").as_uri())
    page.wait_for_function(ALL_DRAWN)
    page.locator(".overview a").first.click()
    page.wait_for_selector("article:target .heatmap svg")


def dictionary(page, folder):
    page.goto((folder / "dictionary.html").as_uri())
    page.get_by_role("searchbox").fill("human")
    page.wait_for_function("() => document.querySelector('[role=status]').textContent.includes('match')")


def tagging(page, folder):
    command = [sys.executable, "-m", "pdevdb", "tag", "draw", "--encoder", "none", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector("#current mark")
        finally:
            server.kill()


JOBS = {
    "The report, its figures and one lemma": report,
    "The dictionary and one search": dictionary,
    "The tagging page's first line": tagging,
}


def measure(browser, job, folder):
    """Return the seconds that pass, and the CPU seconds of the page's own thread."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        tools = context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        start = time.perf_counter()
        job(page, folder)
        seconds = time.perf_counter() - start
        metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    return seconds, metrics["TaskDuration"]


def summary(costs):
    seconds, cpu = map(statistics.median, zip(*costs, strict=True))
    return f"{seconds:.2f} s ({cpu:.2f} s of the page's CPU)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as root, sync_playwright() as driver:
        folders = {times: Path(root, f"times{times}") for times in (1, 10)}
        for times, folder in folders.items():
            prepare(folder, times, options.seed)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        print("| Page | Small | Ten times as large | Ratio |\n|---|---|---|---|")
        for title, job in JOBS.items():
            runs = [[measure(browser, job, folder) for folder in folders.values()] for _ in range(options.runs)]
            ratios = [large[0] / small[0] for small, large in runs]
            small, large = map(summary, zip(*runs, strict=True))
            print(f"| {title} | {small} | {large} | {min(ratios):.2f} to {max(ratios):.2f} |", flush=True)


if __name__ == "__main__":
    main()
