"""The installed package is whole, and its demo needs neither the checkout nor a network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
SHIPPED = {"pdevdb": "", "schema": "schema", "sql": "sql", "data": "data"}
OFFLINE_DEMO = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("the demo used the network")

sys.addaudithook(refuse)
import pdevdb.cli
print(pdevdb.__file__)
pdevdb.cli.app(["demo"])
"""


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_installed_copy(tmp_path, source):
    uv = pytest.importorskip("uv", reason="needs uv to build and install").find_uv_bin()
    copy, site = tmp_path / "source", tmp_path / "site"
    for folder in SHIPPED:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path], cwd=copy, check=True)
        [requirement] = tmp_path.glob("*.whl")
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]):
            subprocess.run(git + step, cwd=copy, check=True)
        requirement = f"git+{copy.as_uri()}"
    install = [uv, "pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", site, requirement]
    subprocess.run(install, check=True)
    for folder, installed in SHIPPED.items():
        assert files(ROOT / folder) <= files(site / "pdevdb" / installed)

    environment = os.environ | {"PYTHONPATH": str(site)}
    output = subprocess.check_output([sys.executable, "-c", OFFLINE_DEMO], cwd=tmp_path, env=environment, text=True)
    assert output.startswith(str(site))
    assert "made-up study" in output
    assert (tmp_path / "demo-report.html").is_file()
