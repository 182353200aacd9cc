"""`fetch`, against a server on this machine that stands in for GitHub."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pdevdb.reading import download

FILES = {"one.tsv": b"first\r\n", "two.tsv": b"second\n"}


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            body = self.server.files.get(self.path)
            self.send_response(404 if body is None else 200)
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.files, running.asked, running.url = {}, [], f"http://127.0.0.1:{running.server_port}"
        monkeypatch.setattr(download, "GITHUB", running.url)
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def small(server, monkeypatch):
    checksums = {name: hashlib.sha256(body).hexdigest() for name, body in FILES.items()}
    monkeypatch.setattr(download, "WSSIM", (download.Source("part", "owner/repo/commit", checksums),))
    server.files = {f"/owner/repo/commit/{name}": body for name, body in FILES.items()}
    return server


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_files_arrive_with_credit_and_only_once(run, small, tmp_path):
    result = run("fetch", "wssim", "--mirror", small.url + "/")
    assert contents(tmp_path / "wssim/part") == FILES
    assert "Erk, McCarthy and Gaylord" in result.stderr
    assert "Princeton" in (tmp_path / "wssim/README.txt").read_text()
    assert "pdevdb analyze wssim" in result.stderr
    run("fetch", "wssim")
    assert len(small.asked) == len(FILES)


@pytest.mark.parametrize(("body", "cause"), [(b"<html>Log in</html>", "checksum"), (None, "404")])
def test_a_bad_download_is_not_kept(run, small, tmp_path, body, cause):
    small.files["/owner/repo/commit/two.tsv"] = body
    assert cause in run("fetch", "wssim", code=1).stderr
    assert list(contents(tmp_path / "wssim/part")) == ["one.tsv"]


def test_a_server_that_is_down_gets_a_plain_message(run, small):
    small.shutdown()
    small.server_close()
    assert "Check the connection" in run("fetch", "wssim", code=1).stderr


def test_an_edited_file_is_replaced_only_when_asked(run, small, tmp_path):
    run("fetch", "wssim", "--out", "here")
    (tmp_path / "here/part/one.tsv").write_text("mine")
    assert "--overwrite" in run("fetch", "wssim", "--out", "here", code=1).stderr
    assert (tmp_path / "here/part/one.tsv").read_text() == "mine"
    run("fetch", "wssim", "--out", "here", "--overwrite")
    assert contents(tmp_path / "here/part") == FILES


def test_an_unknown_study_names_the_known_one(run, small):
    assert "wssim" in run("fetch", "pdev", code=1).stderr


def test_the_real_files_match_their_checksums_and_load(run, server, shared):
    server.files = {
        f"/{source.address}/{name}": (shared / "data" / source.folder / name).read_bytes()
        for source in download.WSSIM
        for name in source.checksums
    }
    run("fetch", "wssim")
    run("load", "wssim")
    assert run("sql", "SELECT count(*) FROM rating", "--format", "csv").stdout.split()[1] == "22000"
