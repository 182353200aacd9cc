"""Sentence and target-word vectors from a transformer encoder on onnxruntime."""

import hashlib
import os
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdevdb.common.errors import PdevdbError

if TYPE_CHECKING:
    from tokenizers import Encoding

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 128
_BATCH_TOKENS = 512  # larger batches fall out of the processor's cache and run slower
_FOLLOWING_TOKENS = 3
_NEARBY_DECAY = 5
# A bare model.onnx comes last: on the hub it is often a model with a task's head on it.
_WEIGHT_FILES = ("onnx/model.onnx", "model.safetensors", "model.onnx")
_LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


class Vectors(NamedTuple):
    """Unit vectors, one row for each text. A text without a target has zeros in all but `sentence`."""

    sentence: NDArray[np.float32]
    target: NDArray[np.float32]
    following: NDArray[np.float32]  # the first few tokens after the target
    nearby: NDArray[np.float32]  # all other tokens, the nearest weighing most


def encoder_installed() -> bool:
    """Whether the extra `encoder` is installed."""
    return all(find_spec(name) for name in _LIBRARIES)


class Encoder:
    """A model from the Hugging Face hub, by name, or from a folder laid out as the hub's are."""

    def __init__(self, model: str | Path = DEFAULT_ENCODER) -> None:
        if not encoder_installed():
            raise PdevdbError("The encoder is not installed", 'Run pip install ".[encoder]" in the clone.')
        self.name = str(model)
        self._tokenizer_file = _model_file(self.name, ("tokenizer.json",))
        self._weight_file = _model_file(self.name, _WEIGHT_FILES)

    @cached_property
    def digest(self) -> str:
        """What identifies the model. In a user's folder, the files beside the weights can change without them."""
        files, digest = [self._weight_file], hashlib.sha256()
        if Path(self.name).is_dir():  # a large ONNX model keeps its numbers in model.onnx_data
            files += [self._tokenizer_file, *Path(self.name).glob("config.json")]
            files += sorted(self._weight_file.parent.glob(f"{self._weight_file.name}?*"))
        for path in files:
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return digest.hexdigest()[:16]

    def encode(self, texts: Sequence[str], spans: Sequence[tuple[int, int] | None] | None = None) -> Vectors:
        """`spans` holds each target's offsets, as in `text[start:end]`. A text with several targets is run once."""
        tokenizer, session = self._loaded
        targets: dict[tuple[int, ...], list[tuple[int, NDArray[np.bool_]]]] = {}
        pairs = zip(tokenizer.encode_batch(list(texts)), spans or [None] * len(texts), strict=True)
        for row, (encoding, span) in enumerate(pairs):
            ids, in_target = _window(encoding, span)
            targets.setdefault(ids, []).append((row, in_target))
        vectors = np.zeros((len(Vectors._fields), len(texts), session.get_outputs()[0].shape[2]), np.float32)
        windows, done = sorted(targets, key=len, reverse=True), 0
        while done < len(windows):
            batch = windows[done : done + _BATCH_TOKENS // len(windows[done])]
            for ids, states in zip(batch, self._run(batch), strict=True):
                for row, in_target in targets[ids]:
                    vectors[:, row] = _pooling(in_target) @ states[: len(ids)]
            done += len(batch)
        return Vectors(*(vectors / np.maximum(np.linalg.norm(vectors, axis=2, keepdims=True), 1e-9)))

    def _run(self, batch: list[tuple[int, ...]]) -> Any:
        _, session = self._loaded
        ids, mask = np.zeros((2, len(batch), len(batch[0])), np.int64)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        feed = {i.name: given[i.name].astype("int32" if "32" in i.type else "int64") for i in session.get_inputs()}
        return session.run(None, feed)[0]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)
        options.add_session_config_entry("session.force_spinning_stop", "1")  # frees the cores between batches
        try:
            tokenizer = Tokenizer.from_file(str(self._tokenizer_file))
            if self._weight_file.suffix == ".safetensors":
                from pdevdb.text.bert import bert_session

                session = bert_session(self._weight_file, _model_file(self.name, ("config.json",)), options)
            else:
                session = onnxruntime.InferenceSession(self._weight_file, options, providers=["CPUExecutionProvider"])
            output = session.get_outputs()[0]
            if output.name == "logits" or len(output.shape) != 3 or not isinstance(output.shape[2], int):
                raise ValueError("its first output is not a vector for each token")
        except Exception as error:  # these libraries have no common class for a bad file
            raise PdevdbError(
                f"Cannot use the encoder {self.name}: {error}",
                "Give a BERT or RoBERTa model, or any model exported to ONNX for feature extraction.",
            ) from None
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer, session


def _window(encoding: "Encoding", span: tuple[int, int] | None) -> tuple[tuple[int, ...], NDArray[np.bool_]]:
    """Token ids and the target's mask. A long text is cut around its target, keeping the end markers."""
    ids, (start, end) = encoding.ids, span or (0, 0)
    in_target = np.array([after > start and before < end for before, after in encoding.offsets])
    if len(ids) <= MAX_TOKENS:
        return tuple(ids), in_target
    first = int(np.clip(in_target.argmax() - MAX_TOKENS // 2, 1, len(ids) - MAX_TOKENS + 1))
    kept = np.r_[0, first : first + MAX_TOKENS - 2, len(ids) - 1]
    return tuple(ids[i] for i in kept), in_target[kept]


def _pooling(in_target: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Each token's weight in each of the `Vectors`."""
    weights = np.zeros((len(Vectors._fields), len(in_target)), np.float32)
    weights[0], weights[1] = 1, in_target
    if (target := np.flatnonzero(in_target)).size:
        weights[2, target[-1] + 1 :][:_FOLLOWING_TOKENS] = 1
        weights[3] = ~in_target * np.exp(-abs(np.arange(len(in_target)) - (target[0] + target[-1]) / 2) / _NEARBY_DECAY)
    return weights


def _model_file(model: str, names: tuple[str, ...]) -> Path:
    """The first of `names` that the model has. The hub is asked only when none of them is cached."""
    from huggingface_hub import hf_hub_download

    if Path(model).is_dir():
        for name in names:
            if (Path(model) / name).is_file():
                return Path(model) / name
        raise PdevdbError(f"The encoder folder {model} has no {' or '.join(names)}", "Put the model's files there.")
    for cached_only in (True, False):
        for name in names:
            try:
                return Path(hf_hub_download(model, name, local_files_only=cached_only))
            except Exception:  # the hub raises its HTTP client's errors as well as its own
                continue
    raise PdevdbError(
        f"The encoder {model} is not a folder, and its {names[0]} could not be fetched from huggingface.co",
        "Check the name and the connection, or download the model and give its folder.",
    )
