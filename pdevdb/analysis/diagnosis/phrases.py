"""One pair or one merge in plain words."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pdevdb.analysis.diagnosis.names import Names
from pdevdb.common.wording import command_line, counted, quoted_for_shell


def describe_pair(pair: Mapping[str, Any], names: Names) -> str:
    """Return a row of rival_pair in words, to stand beside the two patterns' meanings."""
    a, b = names.label(pair["pattern_a"]), names.label(pair["pattern_b"])
    counts = (
        f"KWICs fitted by both: {pair['n_both']}; by {a} only: {pair['n_only_a']}; by {b} only: {pair['n_only_b']}."
    )
    if pair["n_half_rated"]:
        counts += f" On {pair['n_half_rated']} more, one fits and nobody rated the other."
    if pair["competing"] is None:
        return f"Whether they compete is not known. {counts}"
    answer = "compete" if pair["competing"] else "do not compete"
    certainty = f" ({pair['certainty']})" if pair["certainty"] else ""
    sentences = [f"They {answer}{certainty}.", counts]
    if pair["relation"] == "duplicate":
        sentences.append("They look like duplicates.")
    if pair["relation"] == "catch-all":
        broad, narrow = (a, b) if pair["catch_all"] == pair["pattern_a"] else (b, a)
        sentences.append(f"{broad} looks like a catch-all: it also fits the KWICs of {narrow}.")
    return " ".join(sentences)


def describe_share(pair: Mapping[str, Any]) -> str:
    """Return how many KWICs a row of rival_pair shares, as a clause."""
    n_either = pair["n_both"] + pair["n_only_a"] + pair["n_only_b"]
    return f"both fit {pair['n_both']} of the {counted(n_either, 'KWIC')} that either fits"


def describe_gain(merge: Mapping[str, Any]) -> str:
    """Return what a row of merge_gain would do, as the rest of a sentence. Its KWICs must have been compared."""
    basis = ", going by each annotator's highest ratings" if merge["basis"] == "ratings" else ""
    is_measured = merge["gain"] is not None and merge["low"] is not None and merge["low"] > 0
    if merge["gain"] is None or (merge["worth_making"] and not is_measured):
        return f"would take raw agreement from {merge['raw_before']:.2f} to {merge['raw_after']:.2f}{basis}"
    gain = f"{merge['gain']:+z.2f}"
    if merge["low"] is not None:
        gain += f", 95% interval {merge['low']:+z.2f} to {merge['high']:+z.2f}"
        gain += "" if merge["covers_annotators"] else ", for these annotators only"
    change = f"from {merge['agreement_before']:z.2f} to {merge['agreement_after']:z.2f}"
    return f"would take chance-corrected agreement {change} ({gain}){basis}"


def merge_command(path: Path, merge: Mapping[str, Any], names: Names) -> str | None:
    """Return the command that makes a merge in the study at `path`, if the merge is advised."""
    if not (merge["worth_making"] or merge["promising"]):
        return None
    why = "The patterns compete" if merge["competing"] else "Annotators confuse the patterns"
    words = [merge["lemma"], *map(names.label, merge["patterns"])]
    if any(word.startswith("-") for word in words):  # They would be read as options.
        start = command_line(path, "edit", "merge", "--why", why)
        return f"{start} -- {' '.join(map(quoted_for_shell, words))}"
    return command_line(path, "edit", "merge", *words, "--why", why)


def best_of(n_tried: int) -> str:
    """Return the warning that goes with the best of several merges."""
    return f"The best of {n_tried:,} merges tried is likely to gain less than it seems to." if n_tried > 1 else ""
