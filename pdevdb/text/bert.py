"""An ONNX graph for a BERT or RoBERTa model that is published only as weights, so that it runs without PyTorch."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from onnxruntime import InferenceSession, SessionOptions
from safetensors import safe_open

from pdevdb.text.graph import Graph
from pdevdb.text.hub import FIRST_POSITION, runs_from_weights


def bert_session(
    weights_file: Path, config_file: Path, options: SessionOptions, *, depths: Sequence[float], in_bytes: bool
) -> InferenceSession:
    """Return a session that takes `input_ids` and `attention_mask`, and gives each token's vector at each depth.

    A depth is a share of the model's layers, and those above the greatest are never run. With `in_bytes`, the
    matrices are multiplied as bytes, which is quicker and less exact.
    """
    config = json.loads(config_file.read_text(encoding="utf-8"))
    if not runs_from_weights(config):
        raise ValueError(f"a model of type {config['model_type']} must be exported to ONNX first")
    wanted = sorted({max(round(depth * config["num_hidden_layers"]), 1) for depth in depths})
    with safe_open(weights_file, "numpy") as weights:
        model = _Bert(weights, config, in_bytes)
        states, lengths = model.embeddings()
        outputs = []
        for number in range(1, wanted[-1] + 1):
            states = model.layer(f"encoder.layer.{number - 1}", states, lengths)
            if number in wanted:
                outputs.append(states)
    return model.graph.session(["input_ids", "attention_mask"], outputs, config["hidden_size"], options)


class _Bert:
    """Adds the parts of the model to a graph. Each method returns the name of its result."""

    def __init__(self, weights: Any, config: dict[str, Any], in_bytes: bool) -> None:
        self.graph = Graph()
        self._weights = weights
        self._stored_names = {_plain_name(name): name for name in list(weights.keys())}
        self._config = config
        self._product = self.graph.byte_product if in_bytes else self.graph.product

    def embeddings(self) -> tuple[str, str]:
        """Return the tokens' first vectors, and the length of each text."""
        words = self._weight("embeddings.word_embeddings.weight")
        first = FIRST_POSITION[self._config["model_type"]]
        positions = self._weight("embeddings.position_embeddings.weight")[first:]
        positions = positions + self._weight("embeddings.token_type_embeddings.weight")[0]
        inputs = ("input_ids", "", words, positions, "", *self._norm("embeddings"), "attention_mask")
        epsilon = self._config["layer_norm_eps"]
        states, lengths = self.graph.add_several(2, "EmbedLayerNormalization", *inputs, epsilon=epsilon)
        return states, lengths

    def layer(self, name: str, states: str, lengths: str) -> str:
        attended = self._attention(f"{name}.attention.self", states, lengths)
        states = self._residual(f"{name}.attention.output", attended, states)
        inner = self._product(states, self._weight(f"{name}.intermediate.dense.weight").T)
        inner = self.graph.add("BiasGelu", inner, self._weight(f"{name}.intermediate.dense.bias"))
        return self._residual(f"{name}.output", inner, states)

    def _attention(self, name: str, states: str, lengths: str) -> str:
        roles = [f"{name}.{role}" for role in ("query", "key", "value")]
        weight = np.concatenate([self._weight(f"{role}.weight") for role in roles])
        bias = np.concatenate([self._weight(f"{role}.bias") for role in roles])
        query, key, value = self.graph.add_several(3, "Split", self._product(states, weight.T), axis=2)
        n_heads = self._config["num_attention_heads"]
        return self.graph.add("MultiHeadAttention", query, key, value, bias, lengths, num_heads=n_heads)

    def _residual(self, name: str, states: str, skipped: str) -> str:
        product = self._product(states, self._weight(f"{name}.dense.weight").T)
        inputs = (product, skipped, *self._norm(name), self._weight(f"{name}.dense.bias"))
        return self.graph.add("SkipLayerNormalization", *inputs, epsilon=self._config["layer_norm_eps"])

    def _norm(self, name: str) -> tuple[Any, Any]:
        return self._weight(f"{name}.LayerNorm.weight"), self._weight(f"{name}.LayerNorm.bias")

    def _weight(self, name: str) -> Any:
        return self._weights.get_tensor(self._stored_names[name]).astype(np.float32, copy=False)


def _plain_name(name: str) -> str:
    """Return a weight's name without the model's prefix, and with today's names for a norm's two parts."""
    name = name.removeprefix("bert.").removeprefix("roberta.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")
