"""Sentence and target-word vectors from a transformer encoder on onnxruntime."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pdevdb.common.errors import PdevdbError
from pdevdb.text.hub import SMALL_ENCODER as SMALL_ENCODER
from pdevdb.text.hub import model_files

if TYPE_CHECKING:
    from tokenizers import Encoding

Span: TypeAlias = tuple[int, int] | None
Tokens: TypeAlias = tuple[int, ...]

_BATCH_TOKENS = 512  # larger batches fall out of the processor's cache and run slower
_LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


class Recipe(NamedTuple):
    """All that decides a model's vectors, besides its files. The default is how sentence encoders are trained."""

    max_tokens: int = 128
    following_tokens: int = 3
    nearby_decay: float = 5
    # These two need bare weights. An ONNX graph is run as it is.
    depths: tuple[float, ...] = (1,)  # the layers that are summed, as shares of the model's depth
    in_bytes: bool = False


SENTENCES = Recipe()


class Vectors(NamedTuple):
    """Unit vectors, one row for each text. A text without a target has zeros in all but `sentence`."""

    sentence: NDArray[np.float32]
    target: NDArray[np.float32]
    following: NDArray[np.float32]  # the first few tokens after the target
    nearby: NDArray[np.float32]  # all other tokens, the nearest weighing most


def encoder_installed() -> bool:
    """Say whether the extra `encoder` is installed."""
    return all(find_spec(name) for name in _LIBRARIES)


class Encoder:
    """A model from the Hugging Face hub, by name, or from a folder laid out as the hub's are."""

    def __init__(self, model: str | Path = SMALL_ENCODER, recipe: Recipe = SENTENCES) -> None:
        if not encoder_installed():
            raise PdevdbError("The encoder is not installed", 'Run pip install ".[encoder]" in the clone.')
        self.name = str(model)
        self.recipe = recipe
        self._files = model_files(self.name)

    @cached_property
    def identity(self) -> str:
        """A digest of the model's files and of the recipe. Vectors may be compared only if theirs are the same."""
        digest = hashlib.sha256(repr(tuple(self.recipe)).encode())
        for path in self._files.all():
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return digest.hexdigest()[:16]

    def encode(self, texts: Sequence[str], spans: Sequence[Span] | None = None) -> Vectors:
        """Return the texts' vectors. `spans` holds each target's offsets, as in `text[start:end]`."""
        _, session = self._loaded
        width = session.get_outputs()[0].shape[2]
        vectors = np.zeros((len(Vectors._fields), len(texts), width), np.float32)
        for row, in_target, layers in self._states(texts, spans or [None] * len(texts)):
            vectors[:, row] = self._pooling(in_target) @ layers.sum(axis=0)
        lengths = np.linalg.norm(vectors, axis=2, keepdims=True)
        return Vectors(*(vectors / lengths.clip(1e-9)))

    def _states(self, texts: Sequence[str], spans: Sequence[Span]) -> Iterator[tuple[int, NDArray[np.bool_], Any]]:
        """Yield each text's row, its target's mask and its layers x tokens x width. Equal texts are run once."""
        tokenizer, _ = self._loaded
        targets: dict[Tokens, list[tuple[int, NDArray[np.bool_]]]] = {}
        for row, encoding in enumerate(tokenizer.encode_batch(list(texts))):
            tokens, in_target = self._window(encoding, spans[row])
            targets.setdefault(tokens, []).append((row, in_target))
        windows = sorted(targets, key=len, reverse=True)
        done = 0
        while done < len(windows):
            batch = windows[done : done + _BATCH_TOKENS // len(windows[done])]
            for tokens, layers in zip(batch, self._run(batch), strict=True):
                for row, in_target in targets[tokens]:
                    yield row, in_target, layers[:, : len(tokens)]
            done += len(batch)

    def _run(self, batch: list[Tokens]) -> Any:
        """Return texts x layers x tokens x width. The batch's first text is its longest."""
        _, session = self._loaded
        ids, mask = np.zeros((2, len(batch), len(batch[0])), np.int64)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        feed = {
            wanted.name: given[wanted.name].astype("int32" if "32" in wanted.type else "int64")
            for wanted in session.get_inputs()
        }
        outputs = session.run(None, feed)
        return np.stack(outputs if self._files.config else outputs[:1], axis=1)

    def _window(self, encoding: "Encoding", span: Span) -> tuple[Tokens, NDArray[np.bool_]]:
        """Return token ids and the target's mask. A long text is cut around its target, keeping the end markers."""
        ids, most = encoding.ids, self.recipe.max_tokens
        start, end = span or (0, 0)
        in_target = np.array([after > start and before < end for before, after in encoding.offsets])
        if len(ids) <= most:
            return tuple(ids), in_target
        first = int(np.clip(in_target.argmax() - most // 2, 1, len(ids) - most + 1))
        kept = np.r_[0, first : first + most - 2, len(ids) - 1]
        return tuple(ids[place] for place in kept), in_target[kept]

    def _pooling(self, in_target: NDArray[np.bool_]) -> NDArray[np.float32]:
        """Return each token's weight in each of the `Vectors`."""
        weights = np.zeros((len(Vectors._fields), len(in_target)), np.float32)
        sentence, target, following, nearby = weights
        sentence[:] = 1
        target[:] = in_target
        places = np.flatnonzero(in_target)
        if places.size:
            following[places[-1] + 1 :][: self.recipe.following_tokens] = 1
            distances = abs(np.arange(len(in_target)) - (places[0] + places[-1]) / 2)
            nearby[:] = ~in_target * np.exp(-distances / self.recipe.nearby_decay)
        return weights

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from tokenizers import Tokenizer

        try:
            tokenizer = Tokenizer.from_file(str(self._files.tokenizer))
            session = self._session()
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

    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)
        options.add_session_config_entry("session.force_spinning_stop", "1")  # frees the cores between batches
        _, weights, config = self._files
        if not config:
            return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        from pdevdb.text.bert import bert_session

        return bert_session(weights, config, options, depths=self.recipe.depths, in_bytes=self.recipe.in_bytes)
