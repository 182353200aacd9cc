"""Sentence and target-word vectors from a transformer encoder on onnxruntime."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdevdb.errors import PdevdbError

if TYPE_CHECKING:
    from tokenizers import Encoding

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 128
BATCH_TOKENS = 1024  # larger batches fall out of the processor's cache and run slower
_ONNX_FILES = ("onnx/model.onnx", "model.onnx")


class Vectors(NamedTuple):
    """Unit vectors, one row for each text. A text without a target has zeros in `target`."""

    sentence: NDArray[np.float32]
    target: NDArray[np.float32]


def encoder_installed() -> bool:
    """Whether the extra `encoder` is installed."""
    return all(find_spec(name) for name in ("onnxruntime", "tokenizers", "huggingface_hub"))


class Encoder:
    """A model from the Hugging Face hub, by name, or from a folder with tokenizer.json and model.onnx."""

    def __init__(self, model: str | Path = DEFAULT_ENCODER) -> None:
        if not encoder_installed():
            raise PdevdbError("The encoder is not installed.", 'Install it: pip install "pdevdb[encoder]"')
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = str(model)
        self._tokenizer = Tokenizer.from_file(str(_model_file(self.name, ("tokenizer.json",))))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", "0"))
        self._session = onnxruntime.InferenceSession(
            _model_file(self.name, _ONNX_FILES), options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Sequence[str], spans: Sequence[tuple[int, int] | None] | None = None) -> Vectors:
        """Encode each text once; `spans` holds each target's character offsets, as in `text[start:end]`."""
        encodings = self._tokenizer.encode_batch(list(texts))
        windows = [_window(e, span) for e, span in zip(encodings, spans or [None] * len(texts), strict=True)]
        order = sorted(range(len(windows)), key=lambda row: -len(windows[row][0]))
        pooled, done = [], 0
        while done < len(order):
            rows = order[done : done + BATCH_TOKENS // len(windows[order[done]][0])]
            pooled.append(self._pool([windows[row] for row in rows]))
            done += len(rows)
        vectors = np.concatenate(pooled)[np.argsort(order)] if pooled else np.zeros((0, 2, 0), np.float32)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=2, keepdims=True), 1e-9)
        return Vectors(vectors[:, 0], vectors[:, 1])

    def _pool(self, windows: list[tuple[NDArray[np.int64], NDArray[np.bool_]]]) -> NDArray[np.float32]:
        ids = np.zeros((len(windows), len(windows[0][0])), np.int64)
        weights = np.zeros((len(windows), 2, ids.shape[1]), np.float32)
        for row, (tokens, in_target) in enumerate(windows):
            ids[row, : len(tokens)] = tokens
            weights[row, 0, : len(tokens)] = 1
            weights[row, 1, : len(tokens)] = in_target
        feed = {"input_ids": ids, "attention_mask": weights[:, 0].astype(np.int64), "token_type_ids": 0 * ids}
        states = self._session.run(None, {i.name: feed[i.name] for i in self._session.get_inputs()})[0]
        return np.asarray(weights @ states, np.float32)


def _window(encoding: Encoding, span: tuple[int, int] | None) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Token ids and the target's mask. A long text is cut around its target, keeping the end markers."""
    ids, offsets = np.array(encoding.ids), np.array(encoding.offsets)
    start, end = span or (0, 0)
    in_target = (offsets[:, 1] > start) & (offsets[:, 0] < end)
    if len(ids) <= MAX_TOKENS:
        return ids, in_target
    first = int(np.clip(in_target.argmax() - MAX_TOKENS // 2, 1, len(ids) - MAX_TOKENS + 1))
    kept = np.r_[0, first : first + MAX_TOKENS - 2, len(ids) - 1]
    return ids[kept], in_target[kept]


def _model_file(model: str, names: tuple[str, ...]) -> Path:
    """The first of `names` that the model has. The hub is asked only when none of them is cached."""
    from huggingface_hub import hf_hub_download

    if Path(model).is_dir():
        for name in names:
            if (Path(model) / name).is_file():
                return Path(model) / name
        raise PdevdbError(f"The encoder folder {model} has no {' or '.join(names)}.", "Put the model's files there.")
    for cached_only in (True, False):
        for name in names:
            try:
                return Path(hf_hub_download(model, name, local_files_only=cached_only))
            except Exception:  # the hub raises its HTTP client's errors as well as its own
                continue
    raise PdevdbError(
        f"The encoder {model} is not a folder, and its {names[0]} could not be fetched from huggingface.co.",
        "Check the name and the connection, or download the model and give its folder.",
    )
