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
    """Return the tree of complete linkage on Euclidean distance, as in R's heatmaps.

    At each fork, the side with the lower mean key comes first.
    """
    if len(rows) < 2:
        return Tree(list(range(len(rows))), [])
    forks = [(int(a), int(b), float(height)) for a, b, height, _ in linkage(rows, "complete")]
    leaves_under = [[leaf] for leaf in range(len(rows))]  # By node: first the leaves, and then the forks.
    for a, b, _ in forks:
        sides = leaves_under[a], leaves_under[b]
        first, second = sorted(sides, key=lambda leaves: keys[leaves].mean())
        leaves_under.append(first + second)
    order = leaves_under[-1]
    return Tree(order, _branches(forks, order))


def _branches(forks: list[tuple[int, int, float]], order: list[int]) -> list[tuple[float, float, float, float]]:
    tallest = max(height for _, _, height in forks) or 1
    nodes = [(place + 0.5, 0.0) for place in np.argsort(order).tolist()]
    branches = []
    for a, b, height in forks:
        at_a, low_a = nodes[a]
        at_b, low_b = nodes[b]
        high = round(height / tallest, 2)
        branches.append((at_a, at_a, low_a, high))
        branches.append((at_b, at_b, low_b, high))
        branches.append((at_a, at_b, high, high))
        middle = round((at_a + at_b) / 2, 2)
        nodes.append((middle, high))
    return branches
