"""Which lines are most worth tagging.

A line is covered as far as some tagged line is like it. Lines are taken one by one for how much cover they would add
to the doubtful ones, and for their own doubt. A group that no tagged line resembles has the most to gain, which is
how patterns that have not been met are found, and why this works before there are any tags.
"""

import numpy as np

from pdevdb.classify.features import Array


def most_telling(likeness: Array, tagged: Array, candidates: Array, doubt: Array, n: int) -> Array:
    """Return `n` of the candidates, the best first.

    `likeness` is that of each two lines, `tagged` and `candidates` are rows of it, and `doubt` says for each candidate
    how likely it is to get a wrong pattern.
    """
    among = likeness[np.ix_(candidates, candidates)]
    cover = likeness[np.ix_(tagged, candidates)].max(axis=0, initial=0)
    doubt = doubt.astype(np.float32)
    chosen: list[int] = []
    for _ in range(min(n, len(candidates))):
        added = np.maximum(among, cover) - cover
        gains = doubt * (added @ doubt)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        cover = np.maximum(cover, among[chosen[-1]])
    return candidates[chosen]
