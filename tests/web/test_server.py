"""The server answers only its own page, and the command says what is wrong."""

import socket

import duckdb
import pytest

from pdevdb.web.app import create_app

HOME = "http://127.0.0.1:5000"


@pytest.fixture
def client(study):
    return create_app(study.tagging("draw", annotator="Bo", hide_suggestions=True), "secret", 5000).test_client()


def test_every_address_needs_the_token_and_the_right_host(client):
    page = client.get("/secret/", base_url=HOME)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    for rule in client.application.url_map.iter_rules():
        path = rule.rule.replace("<name>", "main")
        ask = client.post if "POST" in rule.methods else client.get
        assert ask(path, base_url=HOME, json={}).status_code in (200, 400, 503)
        for wrong in ("", "/secre", "/secrets", "/sécret"):
            assert ask(path.replace("/secret", wrong), base_url=HOME, json={}).status_code == 403
        for host in ("other.test:5000", "127.0.0.1:5001", "127.0.0.1.other.test:5000"):
            assert ask(path, base_url=f"http://{host}", json={}).status_code == 403
        assert ask(path, base_url=HOME, headers={"Origin": "http://other.test"}, json={}).status_code == 403


def test_hidden_suggestions_cannot_be_asked_for(client):
    for name in ("suggestions", "drafts"):
        answer = client.post(f"/secret/{name}", base_url=HOME, json={"tags": [], "has_new_lines": False})
        assert answer.json == {"error": "Suggestions and drafts are hidden from this annotator"}


def test_a_malformed_change_is_a_bad_request(client):
    for message in ([], {"tab": "a"}, {"tab": "a b", "changes": []}, {"tab": "a", "changes": [{"lines": [{}]}]}):
        assert client.post("/secret/tags", base_url=HOME, json=message).status_code == 400


def test_an_idle_page_leaves_the_file_alone(client, study):
    stamp = client.post("/secret/state", base_url=HOME, json={"stamp": ""}).json["stamp"]
    with duckdb.connect(study.path):
        assert client.post("/secret/state", base_url=HOME, json={"stamp": stamp}).json == {"stamp": stamp}
        assert "Another program" in client.post("/secret/state", base_url=HOME, json={"stamp": ""}).json["error"]


def test_the_command_names_the_fault(study, run):
    assert "Did you mean draw?" in run("tag", "drew", code=1).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in run("tag", "draw", "--port", taken.getsockname()[1], code=1).stderr
