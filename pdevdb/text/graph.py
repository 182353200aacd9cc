"""Build an ONNX graph node by node, and make a session of it."""

import math
from typing import Any

import numpy as np
from onnx import NodeProto, StringStringEntryProto, TensorProto, helper, numpy_helper
from onnxruntime import InferenceSession, OrtValue, SessionOptions
from scipy.linalg import hadamard

_ONNXRUNTIMES_OWN = (
    "BiasGelu",
    "EmbedLayerNormalization",
    "MatMulIntegerToFloat",
    "MultiHeadAttention",
    "SkipLayerNormalization",
)
# With larger weights, the sum of two products can overflow on a processor without VNNI instructions.
_LARGEST_WEIGHT = 64
_BLOCK = 32


class Graph:
    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: dict[str, Any] = {}

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Append a node whose inputs are names or arrays, and return the name of its output."""
        return self.add_several(1, operator, *inputs, **attributes)[0]

    def add_several(self, n_outputs: int, operator: str, *inputs: Any, **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        outputs = [f"node{len(self._nodes)}.{n}" for n in range(n_outputs)]
        domain = "com.microsoft" if operator in _ONNXRUNTIMES_OWN else ""
        self._nodes.append(helper.make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs

    def product(self, states: str, matrix: Any) -> str:
        return self.add("MatMul", states, matrix)

    def byte_product(self, states: str, matrix: Any) -> str:
        """Multiply in bytes. Each token has a scale of its own, so that no text's vector depends on its batch."""
        states, matrix = self._rotated(states, matrix)
        column_scales = abs(matrix).max(axis=0).clip(1e-12) / _LARGEST_WEIGHT
        weights = np.rint(matrix / column_scales).astype(np.int8)
        token_scales = self.add("ReduceMax", self.add("Abs", states), axes=[2])
        step, zero = np.float32(1 / 127), np.uint8(128)
        tokens = self.add("QuantizeLinear", self.add("Div", states, token_scales), step, zero)
        product = self.add("MatMulIntegerToFloat", tokens, weights, step, column_scales, zero)
        return self.add("Mul", product, token_scales)

    def _rotated(self, states: str, matrix: Any) -> tuple[str, Any]:
        """Return two factors with the same product, whose dimensions are mixed in small blocks.

        A few of a transformer's dimensions are huge, and would leave the others only a few steps of a byte.
        """
        width = len(matrix)
        size = math.gcd(width, _BLOCK)
        rotation = hadamard(size, np.float32) / np.float32(math.sqrt(size))
        blocks = self.add("Reshape", states, np.array([0, -1, size], np.int64))
        states = self.add("Reshape", self.product(blocks, rotation), np.array([0, -1, width], np.int64))
        matrix = rotation.T @ matrix.reshape(width // size, size, -1)
        return states, matrix.reshape(width, -1)

    def session(self, inputs: list[str], outputs: list[str], width: int, options: SessionOptions) -> InferenceSession:
        """Return a session from integers, texts x tokens, to vectors, texts x tokens x width."""
        # The matrices go to the session directly: copying them through the graph's serialised form takes seconds.
        matrices = {name: array for name, array in self._constants.items() if array.ndim == 2}
        options.add_external_initializers(list(matrices), list(map(OrtValue.ortvalue_from_numpy, matrices.values())))
        constants = [
            _stub(name, array) if name in matrices else numpy_helper.from_array(array, name)
            for name, array in self._constants.items()
        ]
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(name, TensorProto.INT32, ["text", "token"]) for name in inputs],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["text", "token", width]) for name in outputs],
            constants,
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        return InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])

    def _constant(self, array: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants[name] = np.asarray(array, order="C")
        return name


def _stub(name: str, array: Any) -> TensorProto:
    """Return the graph's entry for an array that is kept outside it."""
    return TensorProto(
        name=name,
        dims=array.shape,
        data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
        data_location=TensorProto.EXTERNAL,
        external_data=[StringStringEntryProto(key="location", value="-")],
    )
