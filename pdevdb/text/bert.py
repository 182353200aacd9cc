"""An ONNX graph for a BERT or RoBERTa model that is published only as weights, so that it runs without PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from onnx import NodeProto, StringStringEntryProto, TensorProto, helper
from onnxruntime import InferenceSession, OrtValue, SessionOptions
from safetensors.numpy import load_file

_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2, "camembert": 2}
_SUMMED_LAYERS = 4  # their sum tells a verb's senses apart better than the last layer alone
_FUSED = ("Attention", "BiasGelu", "EmbedLayerNormalization", "SkipLayerNormalization")


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: dict[str, Any] = {}

    def add(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> str:
        """Append a node whose inputs are names or arrays, and return the name of its first output."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        results = [f"node{len(self.nodes)}" + "'" * n for n in range(outputs)]
        domain = "com.microsoft" if operator in _FUSED else ""
        self.nodes.append(helper.make_node(operator, names, results, domain=domain, **attributes))
        return results[0]

    def _constant(self, array: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = np.ascontiguousarray(array, np.float32)
        return name


def bert_session(weights_file: Path, config_file: Path, options: SessionOptions) -> InferenceSession:
    """A session that takes `input_ids` and `attention_mask`, and gives a vector for each token."""
    config = json.loads(config_file.read_text(encoding="utf-8"))
    if config["model_type"] not in _FIRST_POSITION or config["hidden_act"] != "gelu":
        raise ValueError(f"a model of type {config['model_type']} must be exported to ONNX first")
    weights = {
        name.removeprefix("bert.").removeprefix("roberta.").replace(".gamma", ".weight").replace(".beta", ".bias"): w
        for name, w in load_file(weights_file).items()
    }
    graph, epsilon = _Graph(), config["layer_norm_eps"]

    def norm(part: str) -> tuple[Any, Any]:
        return weights[f"{part}.LayerNorm.weight"], weights[f"{part}.LayerNorm.bias"]

    def dense(states: str, part: str) -> str:
        return graph.add("MatMul", states, weights[f"{part}.dense.weight"].T)

    def residual(states: str, skipped: str, part: str) -> str:
        bias = weights[f"{part}.dense.bias"]
        return graph.add("SkipLayerNormalization", dense(states, part), skipped, *norm(part), bias, epsilon=epsilon)

    words, positions, segments = (
        weights[f"embeddings.{k}_embeddings.weight"] for k in ("word", "position", "token_type")
    )
    positions = positions[_FIRST_POSITION[config["model_type"]] :] + segments[0]
    embedding = ("input_ids", "", words, positions, "", *norm("embeddings"), "attention_mask")
    states = graph.add("EmbedLayerNormalization", *embedding, outputs=2, epsilon=epsilon)
    lengths, layers = states + "'", []
    for layer in (f"encoder.layer.{n}" for n in range(config["num_hidden_layers"])):
        weight, bias = (
            np.concatenate([weights[f"{layer}.attention.self.{role}.{kind}"] for role in ("query", "key", "value")])
            for kind in ("weight", "bias")
        )
        attended = graph.add("Attention", states, weight.T, bias, lengths, num_heads=config["num_attention_heads"])
        states = residual(attended, states, f"{layer}.attention.output")
        inner = graph.add(
            "BiasGelu", dense(states, f"{layer}.intermediate"), weights[f"{layer}.intermediate.dense.bias"]
        )
        states = residual(inner, states, f"{layer}.output")
        layers.append(states)
    total = graph.add("Sum", *layers[-_SUMMED_LAYERS:])
    inputs = [helper.make_tensor_value_info(n, TensorProto.INT32, ["b", "t"]) for n in ("input_ids", "attention_mask")]
    output = helper.make_tensor_value_info(total, TensorProto.FLOAT, ["b", "t", config["hidden_size"]])
    # The weights go to the session directly: copying them through the graph's serialised form takes seconds.
    outside: dict[str, Any] = {
        "data_location": TensorProto.EXTERNAL,
        "external_data": [StringStringEntryProto(key="location", value="-")],
    }
    stubs = [
        TensorProto(name=name, dims=array.shape, data_type=TensorProto.FLOAT, **outside)
        for name, array in graph.constants.items()
    ]
    values = [OrtValue.ortvalue_from_numpy(array) for array in graph.constants.values()]
    options.add_external_initializers(list(graph.constants), values)
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], stubs),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    )
    return InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
