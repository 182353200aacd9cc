"""The stage that gives each pair of patterns its probability of being one sense, with the reasons."""

from typing import Any

import numpy as np
from scipy.special import expit, logit

from pdevdb.analysis.forecast.arrays import Floats, Mask
from pdevdb.analysis.forecast.pairs import KEYS
from pdevdb.analysis.forecast.reasons import reasons
from pdevdb.analysis.forecast.stages import NO_ENCODER, encoder_in_use, how_compared, identity_in_use
from pdevdb.analysis.grouping.model import DictionaryModel
from pdevdb.analysis.grouping.pairs import Pairs
from pdevdb.analysis.grouping.shipped import Shipped, shipped
from pdevdb.common.wording import counted, listed
from pdevdb.store import Database

_WITHOUT_TEXTS = 0.15  # Where only the lines speak of a pair, it starts well under any useful threshold.
_NOTHING_KNOWN = "not known: a pattern has no text, and no lines bear on the pair"
_SOURCE_NAMES = {"ratings": "ratings", "annotators": "annotators' confusions", "classifier": "classifier's confusions"}


def compute(db: Database) -> str:
    """Fill merge_candidate, and return what the user should know of it."""
    pairs = Pairs.read(db)
    model = shipped()
    is_encoded = identity_in_use(db) == model.identity
    of_lines = model.evidence.effects(pairs)
    logits = np.empty(len(pairs.entry))
    worded = np.empty(len(pairs.entry), object)
    for kind, rows in (("wordnet", pairs.in_wordnet), ("plain", ~pairs.in_wordnet)):
        if rows.any():
            dictionary = (model.encoded if is_encoded else model.unencoded)[kind]
            own_lines = {source: effect[rows] for source, effect in of_lines.items()}
            logits[rows], worded[rows] = _by_dictionary(pairs.of_entries(rows), dictionary, own_lines)

    unaided = logits + of_lines["ratings"] + of_lines["annotators"]
    is_known_unaided = pairs.has_texts | pairs.knows("ratings") | pairs.knows("annotators")
    is_known = is_known_unaided | pairs.knows("classifier")
    probability = np.where(is_known, expit(unaided + of_lines["classifier"]), np.nan)
    contrast = pairs.columns["contrast"]
    columns = {
        "probability": probability.round(6),
        "unaided_probability": np.where(is_known_unaided, expit(unaided), np.nan).round(6),
        "reasons": np.where(is_known, worded, _NOTHING_KNOWN),
        "alternation": is_alternation(contrast, expit(logits), model.threshold),
        "contrast": np.where(contrast == "", None, contrast),
    }
    db.insert("merge_candidate", {key: pairs.columns[key] for key in KEYS} | columns)
    return "\n".join(_notes(db, pairs, model, n_unknown=int((~is_known).sum())))


def is_alternation(contrast: Any, probability: Floats, threshold: float) -> Mask:
    """Say which pairs only alternate. The weaker the sign in their form, the surer their one meaning must be."""
    needed = {"cause": 0, "alternation": threshold, "transitivity": 0.5}
    marked = [(contrast == form) & (probability >= least) for form, least in needed.items()]
    return np.asarray(np.any(marked, axis=0))


def _by_dictionary(pairs: Pairs, model: DictionaryModel, of_lines: dict[str, Floats]) -> tuple[Floats, list[str]]:
    """Return the dictionary's logits, and each pair's reasons, among them those that its lines give."""
    logits = np.where(pairs.has_texts, model.logits(pairs), logit(_WITHOUT_TEXTS))
    effects = {term: effect * pairs.has_texts for term, effect in model.effects(pairs).items()} | of_lines
    del effects["nearest"]  # It only corrects the main likeness, and would read as its opposite.
    weights = np.array([model.of_pair.weights.get(term, 1) for term in effects])
    return logits, reasons(list(effects), np.column_stack(list(effects.values())), weights)


def _notes(db: Database, pairs: Pairs, model: Shipped, n_unknown: int) -> list[str]:
    notes = [f"These are a model's guesses, for you to check. Its weights are fitted to {model.credit}."]
    encoder = encoder_in_use(db)
    if encoder == NO_ENCODER or identity_in_use(db) == model.identity:
        notes.append(how_compared(encoder))
    else:
        notes.append(f"No weights are fitted to the encoder {encoder}, so meanings are compared by shared words.")
    if (pairs.has_texts & ~pairs.in_wordnet).any():
        notes.append("Entries without WordNet's links are grouped less surely, by a model tested only on its glosses.")
    if db.value("SELECT count(*) > 100 AND count(derivations) = 0 FROM wordnet_sense"):
        notes.append("WordNet was loaded without its derivations, which matter here. Load its folder again.")
    used = [
        f"the {name} on {counted(int(pairs.knows(source).sum()), 'pair')}"
        for source, name in _SOURCE_NAMES.items()
        if pairs.knows(source).any()
    ]
    if used:
        notes.append(f"Beside the dictionary, it weighs {listed(used)}.")
    if n_unknown:
        notes.append(f"Nothing is known of {counted(n_unknown, 'pair')}, for want of texts and lines. They stay apart.")
    return notes
