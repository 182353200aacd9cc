"""Join an entry's patterns into groups, from the probabilities of its pairs."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from pdevdb.analysis.forecast.arrays import Floats, Index, Mask

_NEVER = 1e12  # a distance that no mean over an entry's pairs can bring under 1


def cluster(probability: Floats, n_patterns: int, threshold: float, apart: Mask | bool = False) -> Index:
    """Return a label for each pattern. Two groups are joined while the mean probability between them is enough.

    No group gets a pair that is to stay `apart`, or whose probability is unknown.
    """
    distances = np.where(apart | np.isnan(probability), _NEVER, 1 - probability)
    farthest = 1 - threshold
    if distances.min() > farthest:
        return np.arange(n_patterns)
    if distances.max() <= farthest:
        return np.zeros(n_patterns, np.intp)
    return np.asarray(fcluster(linkage(distances, "average"), farthest, "distance"), np.intp)
