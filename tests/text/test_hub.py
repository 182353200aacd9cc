"""Which of a model's files are used, and what a failed download says. The hub is a mock."""

import errno
import json
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from pdevdb.common.errors import PdevdbError
from pdevdb.text.hub import SMALL_ENCODER, TAGGING_ENCODER, model_files

hub = pytest.importorskip("huggingface_hub")
errors = pytest.importorskip("huggingface_hub.errors")


def answered(status, kind=errors.HfHubHTTPError):
    return kind("no", response=MagicMock(status_code=status, headers={}))


def wrapped(cause):
    """The hub's error for a file that it could not ask about."""
    error = errors.LocalEntryNotFoundError("Please check your connection")
    error.__cause__ = cause
    return error


@pytest.fixture
def remote(monkeypatch, tmp_path):
    """A hub whose model has `files`, of which some are `cached`. Downloading the weights raises `error`, if set."""
    state = SimpleNamespace(files={"tokenizer.json", "config.json"}, cached=set(), error=None, revisions=set())

    def saved(name):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"model_type": "bert", "hidden_act": "gelu"}))
        return str(path)

    def download(model, name, revision):
        state.revisions.add(revision)
        if state.error and "model" in name:
            raise state.error
        if name not in state.files:
            raise wrapped(answered(404))
        return saved(name)

    def from_cache(model, name, revision):
        return saved(name) if name in state.cached else None

    monkeypatch.setattr(hub, "hf_hub_download", download)
    monkeypatch.setattr(hub, "try_to_load_from_cache", from_cache)
    return state


@pytest.mark.parametrize("cached", [set(), {"onnx/model.onnx"}, {"model.safetensors"}])
def test_the_weights_do_not_depend_on_what_is_cached(remote, cached):
    remote.files |= {"onnx/model.onnx", "model.safetensors"}
    remote.cached = cached
    assert model_files("some/model").weights.name == "model.safetensors"


def test_only_a_file_that_the_model_lacks_gives_way_to_the_next(remote):
    remote.files |= {"onnx/model.onnx"}
    remote.cached = {"onnx/model.onnx"}
    assert model_files("some/model").weights.name == "model.onnx"
    remote.error = wrapped(answered(503))
    with pytest.raises(PdevdbError, match="HTTP 503"):
        model_files("some/model")


@pytest.mark.parametrize(("model", "size"), [(SMALL_ENCODER, "90 MB"), (TAGGING_ENCODER, "500 MB")])
def test_a_default_is_pinned_and_its_size_is_said_before_the_download(remote, capsys, model, size):
    remote.error = wrapped(TimeoutError("timed out"))
    with pytest.raises(PdevdbError):
        model_files(model)
    assert size in capsys.readouterr().err
    assert [len(revision) for revision in remote.revisions] == [40]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "No space left on device"),
        (PermissionError(errno.EACCES, "Permission denied"), "set HF_HOME"),
        (wrapped(errors.OfflineModeIsEnabled()), "HF_HUB_OFFLINE is set"),
        (wrapped(RuntimeError("certificate verify failed")), "certificate verify failed"),
        (wrapped(answered(403)), "refused it"),
        (wrapped(answered(429)), "HTTP 429"),
        (answered(401, errors.GatedRepoError), "gated"),
        (answered(404, errors.RepositoryNotFoundError), "no public model of that name"),
        (wrapped(answered(404)), "The hub has no model.safetensors"),
    ],
)
def test_a_failed_download_names_its_cause(remote, error, cause):
    remote.error = error
    with pytest.raises(PdevdbError, match=cause):
        model_files("some/model")
