"""An encoder's files: from a folder, or from the Hugging Face hub."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from pdevdb.common.errors import PdevdbError

SMALL_ENCODER = "Xenova/all-MiniLM-L6-v2"
TAGGING_ENCODER = "FacebookAI/roberta-base"

# The kinds of model that run from their bare weights, and the number that each gives to a text's first position.
FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2, "camembert": 2}

# A bare model.onnx comes last: on the hub it is often a model with a task's head on it.
_GRAPH_FIRST = ("onnx/model.onnx", "model.safetensors", "model.onnx")
_GRAPH_ONLY = ("onnx/model.onnx", "model.onnx")
_BY_HAND = "Or download the model in another way, and give its folder with --encoder."


class _Pin(NamedTuple):
    revision: str
    weights: str
    megabytes: int


_PINS = {
    SMALL_ENCODER: _Pin("751bff37182d3f1213fa05d7196b954e230abad9", "onnx/model.onnx", 90),
    TAGGING_ENCODER: _Pin("e2da8e2f811d1448a5b465c236feacd80ffbac7b", "model.safetensors", 500),
}


class ModelFiles(NamedTuple):
    tokenizer: Path
    weights: Path
    config: Path | None  # only bare weights need one

    def all(self) -> list[Path]:
        """Return every file that decides the vectors. A large ONNX model keeps its numbers in model.onnx_data."""
        beside = sorted(self.weights.parent.glob("model.onnx[._]data")) if not self.config else []
        return [path for path in (*self, *beside) if path]


def model_files(model: str) -> ModelFiles:
    """Return the files of a model, given by its folder or by its name on the hub."""
    tokenizer = _first_file(model, ("tokenizer.json",))
    weights = _first_file(model, _weight_names(model))
    config = _first_file(model, ("config.json",)) if weights.suffix == ".safetensors" else None
    return ModelFiles(tokenizer, weights, config)


def runs_from_weights(config: dict[str, object]) -> bool:
    """Say whether pdevdb can build the graph of a model with this configuration."""
    has_plain_positions = config.get("position_embedding_type", "absolute") == "absolute"
    return config.get("model_type") in FIRST_POSITION and config.get("hidden_act") == "gelu" and has_plain_positions


def _weight_names(model: str) -> tuple[str, ...]:
    """Return the weight files to look for, the best first."""
    if Path(model).is_dir():
        return _GRAPH_FIRST
    if model in _PINS:
        return (_PINS[model].weights,)
    config = json.loads(_first_file(model, ("config.json",)).read_text(encoding="utf-8"))
    if runs_from_weights(config):
        return ("model.safetensors", *_GRAPH_ONLY)
    return _GRAPH_ONLY


def _first_file(model: str, names: tuple[str, ...]) -> Path:
    """Return the first of the files that the model has, whichever of them happen to be cached."""
    is_folder = Path(model).is_dir()
    for name in names:
        path = Path(model, name) if is_folder else _from_hub(model, name)
        if path and path.is_file():
            return path
    wanted = " or ".join(names)
    if is_folder:
        raise PdevdbError(f"The encoder folder {model} has no {wanted}", "Put the model's files there.")
    raise PdevdbError(f"The hub has no {wanted} for the encoder {model}", "Check the name, or choose another model.")


def _from_hub(model: str, name: str) -> Path | None:
    """Return the file, or None if the hub says that the model has no such file."""
    import huggingface_hub as hub

    pin = _PINS.get(model)
    revision = pin.revision if pin else None
    try:
        cached = hub.try_to_load_from_cache(model, name, revision=revision)
        if cached is not None:  # The cache also remembers which files a model does not have.
            return Path(cached) if isinstance(cached, str) else None
        if pin and name == pin.weights:
            print(f"Downloading the encoder {model}: {pin.megabytes} MB, this once.", file=sys.stderr)
        elif name == "tokenizer.json" and not pin:
            print(f"Downloading the encoder {model}, which may be large, this once.", file=sys.stderr)
        return Path(hub.hf_hub_download(model, name, revision=revision))
    except Exception as error:  # The hub raises its HTTP client's errors and the disk's, as well as its own.
        # Its error for "could not ask, and not in the cache" has the real one as its cause.
        is_wrapper = isinstance(error, hub.errors.LocalEntryNotFoundError)
        cause = (error.__cause__ or error) if is_wrapper else error
        is_of_model = isinstance(cause, hub.errors.RepositoryNotFoundError | hub.errors.RevisionNotFoundError)
        if _status(cause) == 404 and not is_of_model:
            return None
        raise _failure(model, name, cause) from error


def _status(error: BaseException) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _failure(model: str, name: str, error: BaseException) -> PdevdbError:
    """Return the error that says why a download failed."""
    from huggingface_hub import constants, errors

    status = _status(error)
    if isinstance(error, errors.HFValidationError):
        return PdevdbError(f"The encoder {model} is not a folder, nor the name of a model", "Check the path.")
    if isinstance(error, errors.OfflineModeIsEnabled):
        cause, remedy = "HF_HUB_OFFLINE is set", "Unset it."
    elif isinstance(error, errors.GatedRepoError):
        cause, remedy = "the model is gated", "Accept its terms on the hub, and set HF_TOKEN."
    elif isinstance(error, errors.RepositoryNotFoundError):
        cause, remedy = "it is not a folder, and the hub has no public model of that name", "Check the name."
    elif isinstance(error, errors.RevisionNotFoundError):
        cause, remedy = "the hub does not have the revision that pdevdb uses", "Check HF_ENDPOINT, if you set it."
    elif status in (401, 403):
        cause, remedy = f"the server refused it (HTTP {status})", "Check the name, HF_TOKEN and any proxy."
    elif status:
        cause, remedy = f"the server answered HTTP {status}", "Try again later."
    elif isinstance(error, OSError) and error.strerror and not isinstance(error, ConnectionError | TimeoutError):
        cause = f"it cannot be saved in {constants.HF_HUB_CACHE} ({error.strerror})"
        remedy = "Make room there, or set HF_HOME to another folder."
    else:
        cause, remedy = f"{type(error).__name__}: {error}", "Check the connection and any proxy."
    return PdevdbError(f"Could not download {name} of the encoder {model}: {cause}", f"{remedy} {_BY_HAND}")
