"""The order of a heatmap's rows and columns, and the trees drawn beside them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage


class Tree(NamedTuple):
    order: list[int]
    # Line segments: from and to along the leaves, where leaf i is at i + 0.5, then from and to in height, 0 to 1.
    branches: list[tuple[float, float, float, float]]


def cluster(rows: NDArray[np.float64], keys: NDArray[np.float64]) -> Tree:
    """Complete linkage on Euclidean distance, as in R's heatmaps. At each fork the lower mean key comes first."""
    if len(rows) < 2:
        return Tree(list(range(len(rows))), [])
    leaves = [[leaf] for leaf in range(len(rows))]
    forks = [(int(a), int(b), float(height)) for a, b, height, _ in linkage(rows, "complete")]
    for a, b, _ in forks:
        first, second = sorted((leaves[a], leaves[b]), key=lambda group: keys[group].mean())
        leaves.append(first + second)

    order, tallest = leaves[-1], forks[-1][2] or 1
    nodes = [(place + 0.5, 0.0) for place in np.argsort(order).tolist()]
    branches = []
    for a, b, height in forks:
        (at_a, low_a), (at_b, low_b), high = nodes[a], nodes[b], round(height / tallest, 2)
        branches += [(at_a, at_a, low_a, high), (at_b, at_b, low_b, high), (at_a, at_b, high, high)]
        nodes.append((round((at_a + at_b) / 2, 2), high))
    return Tree(order, branches)
