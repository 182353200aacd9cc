"""How well drafted definitions agree with WordNet's frames: python benchmarks/drafts.py ../shared/data WORK

The study stays in the folder WORK, so that a second run parses nothing. The settings were chosen on every second
verb in the order of the alphabet, from the first; the others are the test.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from pdevdb import Study
from pdevdb.notation import parse_definition
from pdevdb.reading.readers.wordnet import FRAMES

FEWEST_LINES = 10


def shape_of_frame(number):
    """Whether the subject is human, and the object: None if there is none."""
    subject, _, object_, _ = FRAMES[number]
    return subject == "Somebody", object_ == "Somebody" if object_ else None


def shape_of_definition(text, lemma):
    """The same. An optional object is an object, and a slot that lists Human among others is human."""
    slots = {slot.name: slot for slot in parse_definition(text, lemma, "en").slots}
    is_human = {name: any(label == "human" for label, _ in slot.labels) for name, slot in slots.items()}
    return is_human["subject"], is_human.get("object")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    study = Study(arguments.work / "semcor.duckdb")
    study.load(arguments.data / "semcor/verbs.tsv", arguments.data / "wordnet30")
    senses = study.sql("SELECT pattern_id, frames FROM wordnet_sense")
    frames = dict(zip(senses.pattern_id, senses.frames, strict=True))
    scores = defaultdict(list)
    for place, lemma in enumerate(study.sql("SELECT DISTINCT lemma FROM kwic ORDER BY lemma").lemma):
        for row in study.draft(lemma).itertuples():
            drafted = shape_of_definition(row.draft, lemma)  # Every draft must parse.
            if row.n_lines >= FEWEST_LINES and row.pattern_id in frames:
                shapes = {shape_of_frame(int(number)) for number in frames[row.pattern_id].split()}
                for verbs in ("test" if place % 2 else "settings", "all"):
                    scores[verbs].append((drafted in shapes, (True, False) in shapes))
    print("| Verbs | Senses | Drafts | Always [[Human]] verb [[Entity]] |\n|---|---|---|---|")
    for verbs in ("settings", "test", "all"):
        drafts, baseline = (sum(column) / len(column) for column in zip(*scores[verbs], strict=True))
        print(f"| {verbs} | {len(scores[verbs])} | {drafts:.1%} | {baseline:.1%} |")


if __name__ == "__main__":
    main()
