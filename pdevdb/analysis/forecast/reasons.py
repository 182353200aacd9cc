"""Why a model gave a pair its figure, in words. The forecast and grouping share them."""

from collections.abc import Sequence

import numpy as np

from pdevdb.analysis.forecast.arrays import Floats

_MOST_REASONS = 4
_LEAST_SHARE = 0.2  # of the strongest effect; a smaller one is not worth a reader's attention

# What to say when some terms are high, and when they are low. Terms that say the same count as one reason.
_WORDS = {
    "meaning wording shared_words": ("close in meaning", "far apart in meaning"),
    "context": ("among like senses", "among unlike senses"),
    "overlap context_overlap": ("both near the verb's main uses", "one far from the verb's main uses"),
    "syntax subject object transitivity": ("alike in syntax", "unlike in syntax"),
    "example_words": ("examples with the same words", "examples with other words"),
    "rank": ("commoner patterns", "rarer patterns"),
    "attested": ("attested in the corpus", "unattested in the corpus"),
    "one_attested": ("only one attested", "both or neither attested"),
    "headword": ("the main word for these senses", "a minor word for these senses"),
    "field": ("one semantic field", "two semantic fields"),
    "synonyms": ("shared synonyms", "no shared synonyms"),
    "linked": ("linked in WordNet", "not linked in WordNet"),
    "derivations": ("the same derived words", "different derived words"),
    "small_entry": ("a small entry", "a large entry"),
    "close_entry": ("an entry of close meanings", "an entry of varied meanings"),
    "nearest": ("each near some pattern", "each near no pattern"),
    "ratings": ("more rivalry in the ratings than usual", "little rivalry in the ratings"),
    "annotators": ("confused by annotators", "told apart by annotators"),
    "classifier": ("confused by the classifier", "told apart by the classifier"),
}
_PHRASES = list(_WORDS.values())


def reasons(terms: Sequence[str], effects: Floats, weights: Floats) -> list[str]:
    """Return, for each pair, what moves its figure most. `effects` has a column for each term."""
    belongs = np.array([[term in names.split() for names in _WORDS] for term in terms], float)
    effects = effects @ belongs
    is_inverse = weights @ belongs < 0  # such a term raises the figure by being low

    strongest = np.argsort(-np.abs(effects), axis=1, kind="stable")[:, :_MOST_REASONS]
    sizes = np.take_along_axis(effects, strongest, axis=1)
    directions = np.sign(sizes).astype(int)
    directions[np.abs(sizes) < _LEAST_SHARE * np.abs(sizes[:, :1])] = 0
    # Many pairs have the same reasons, so each set is worded once.
    codes = [tuple(row) for row in ((strongest + 1) * directions).tolist()]
    worded = {code: _in_words(code, is_inverse.tolist()) for code in set(codes)}
    return [worded[code] for code in codes]


def _in_words(code: tuple[int, ...], is_inverse: list[bool]) -> str:
    """Return the words for reasons that are numbered from 1, and negative if they lower the figure."""
    said: dict[str, list[str]] = {"up": [], "down": []}
    for number in filter(None, code):
        high, low = _PHRASES[abs(number) - 1]
        is_high = (number > 0) != is_inverse[abs(number) - 1]
        said["up" if number > 0 else "down"].append(high if is_high else low)
    parts = [f"{direction}: {', '.join(words)}" for direction, words in said.items() if words]
    return "; ".join(parts) or "nothing sets it apart"
