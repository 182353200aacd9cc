import json

import pytest


@pytest.fixture
def rows_of(run):
    return lambda *arguments: json.loads(run(*arguments, "--format", "json").stdout)


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.setenv("PDEVDB_SPACY_MODEL", "no_such_model")


@pytest.fixture
def shared_parser(parser, monkeypatch):
    """Spare each command the loading of spaCy's model."""
    monkeypatch.setattr("spacy.load", lambda *_, **__: parser._pipeline)
