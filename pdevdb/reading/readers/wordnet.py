"""WordNet's verbs. A sense becomes a pattern of `word.v`, with its frames written in PDEV notation."""

import re
from functools import cache
from pathlib import Path

from pdevdb.reading.batch import Batch
from pdevdb.reading.cell_sql import YES_NO
from pdevdb.reading.cells import Cells
from pdevdb.reading.faults import unreadable
from pdevdb.reading.sources import Source
from pdevdb.reading.text import whole_file

Ranks = dict[tuple[str, str], tuple[int, bool]]

_COLUMNS = (
    "lemma pattern_id synset sense_rank attested lexicographer_file synonyms hypernyms verb_group frames gloss "
    "definition causes see_also derivations"
)
_REMEDY = "Use the file as WordNet ships it."
_EXAMPLES_START = re.compile(r'[;:]\s*"')
_QUOTED = re.compile(r'"([^"]+)"')
# The place of each pointer's mark among: hypernyms, verb group, causes, see also.
_LINKS = {"@": 0, "$": 1, ">": 2, "*": 3, "^": 3}
_B, _T = "Somebody", "Something"
# The sentence frames: subject, indirect object, object, and the rest. The dummy `it` is a word, not a type.
# Those from 36 on are Open English WordNet's.
FRAMES = {
    1: (_T, "", "", ""),
    2: (_B, "", "", ""),
    3: ("it", "", "", ""),
    4: (_T, "", "", "[Adv]"),
    5: (_T, "", _T, "[ADJ]"),
    6: (_T, "", "", "[ADJ]"),
    7: (_B, "", "", "[ADJ]"),
    8: (_B, "", _T, ""),
    9: (_B, "", _B, ""),
    10: (_T, "", _B, ""),
    11: (_T, "", _T, ""),
    12: (_T, "", "", "to [[Somebody]]"),
    13: (_B, "", "", "on [[Something]]"),
    14: (_B, _B, _T, ""),
    15: (_B, "", _T, "to [[Somebody]]"),
    16: (_B, "", _T, "from [[Somebody]]"),
    17: (_B, "", _B, "with [[Something]]"),
    18: (_B, "", _B, "of [[Something]]"),
    19: (_B, "", _T, "on [[Somebody]]"),
    20: (_B, "", _B, "[Adv]"),
    21: (_B, "", _T, "[Adv]"),
    22: (_B, "", "", "[Adv]"),
    23: ("Body Part", "", "", ""),
    24: (_B, "", _B, "{to/INF}"),
    25: (_B, "", _B, "[INF]"),
    26: (_B, "", "", "{that-CLAUSE}"),
    27: (_B, "", "", "to [[Somebody]]"),
    28: (_B, "", "", "{to/INF}"),
    29: (_B, "", "", "{wh-CLAUSE}"),
    30: (_B, "", _B, "{into -ING}"),
    31: (_B, "", _T, "with [[Something]]"),
    32: (_B, "", "", "[INF]"),
    33: (_B, "", "", "{-ING}"),
    34: ("it", "", "", "{that-CLAUSE}"),
    35: (_T, "", "", "[INF]"),
    36: (_B, "", "", "at [[Something]]"),
    37: (_B, "", "", "for [[Something]]"),
    38: (_B, "", "", "on [[Somebody]]"),
    39: (_B, "", "", "out of [[Somebody]]"),
}


@cache
def _frames_of(frames: tuple[int, ...]) -> tuple[str | None, tuple[str, str] | None]:
    """Return a sense's frames as a list of numbers, and in notation if any is known: a later release may add more."""
    numbers = sorted(set(frames))
    known = [frame for frame in numbers if frame in FRAMES]
    return " ".join(map(str, numbers)) or None, _notation(known) if known else None


def _notation(frames: list[int]) -> tuple[str, str]:
    """The text before and after the verb, for all of a sense's frames at once. What some frames lack is optional."""
    subjects, indirects, objects, rests = zip(*(FRAMES[frame] for frame in frames), strict=True)

    def slot(fillers: tuple[str, ...]) -> str:
        types = " | ".join(sorted(set(fillers) - {"", "it"}))
        text = " | ".join([f"[[{types}]]"] * bool(types) + ["{it}"] * ("it" in fillers))
        return f"({text})" if text and "" in fillers else text

    others = [rest if len(set(rests)) == 1 else f"({rest})" for rest in dict.fromkeys(rests) if rest]
    return slot(subjects), " ".join(filter(None, [slot(indirects), slot(objects) or "[NO OBJ]", *others]))


def read_index(batch: Batch, source: Source) -> None:
    if not source.path.with_name("data.verb").is_file():
        raise unreadable(str(source.path), "there is no data.verb beside it", "Keep WordNet's files in one folder.")
    source.read_as.append("wordnet")  # With data.verb.


def read_database(batch: Batch, source: Source) -> None:
    origin = batch.add_origin(str(source.path), source)
    ranks = _ranks(batch, source)
    senses, examples = [], []
    for line, text in _entries(batch, source.path):
        try:
            new_senses, new_examples = _synset(line, text, ranks)
        except (ValueError, LookupError):
            batch.fault(origin, line, None, "this is not a line of WordNet's data.verb", _REMEDY)
        else:
            senses += new_senses
            examples += new_examples
            source.n_rows += 1
    batch.stage_rows("wordnet_sense", origin, _COLUMNS, senses)
    batch.stage_rows("pattern_example", origin, "lemma pattern_id text", examples)
    source.read_as.append("wordnet")


def _entries(batch: Batch, path: Path) -> list[tuple[int, str]]:
    """The lines after the licence, which is indented."""
    lines = enumerate(whole_file(path, batch.options.encoding), 1)
    return [(number, line) for number, line in lines if line.strip() and not line.startswith(" ")]


def _ranks(batch: Batch, source: Source) -> Ranks:
    """For a word and a synset: the sense's number, and whether it was seen in tagged text."""
    path = source.path.with_name("index.verb")
    ranks: Ranks = {}
    for line, text in _entries(batch, path) if path.is_file() else ():
        try:
            word, _, n_synsets, n_pointers, *rest = text.split()
            _, n_attested, *synsets = rest[int(n_pointers) :]
            if len(synsets) != int(n_synsets):
                raise ValueError
            ranks |= {(word, synset): (rank, rank <= int(n_attested)) for rank, synset in enumerate(synsets, 1)}
        except ValueError:
            raise unreadable(str(path), "this is not a line of WordNet's index.verb", _REMEDY, line) from None
    return ranks


def _synset(line: int, text: str, ranks: Ranks) -> tuple[list[tuple[object, ...]], list[tuple[object, ...]]]:
    """A row for each word's sense, and one for each of its examples."""
    head, description = text.split("|", 1)
    synset, file, _, n_words, *fields = head.split()
    end = 2 * int(n_words, 16)
    words, lex_ids = fields[0:end:2], fields[1:end:2]
    frames_at = end + 1 + 4 * int(fields[end])
    (hypernyms, group, causes, see_also), derived = _pointers(fields[end + 1 : frames_at])
    frames = [(int(fields[n + 1]), int(fields[n + 2], 16)) for n in range(frames_at + 1, len(fields), 3)]
    gloss = _EXAMPLES_START.split(description, maxsplit=1)[0].strip()
    quoted = [example.strip() for example in _QUOTED.findall(description.strip()[len(gloss) :])]
    file_number = int(file)
    links = (file_number, " ".join(words), hypernyms, group)
    senses: dict[str, tuple[object, ...]] = {}
    examples: list[tuple[object, ...]] = []
    for number, (word, lex_id) in enumerate(zip(map(str.lower, words), lex_ids, strict=True), 1):
        lemma, key = f"{word}.v", f"{word}%2:{file_number:02}:{int(lex_id, 16):02}::"
        own_frames, around = _frames_of(tuple([frame for frame, applies_to in frames if applies_to in (0, number)]))
        definition = f"{around[0]} {word.replace('_', ' ')} {around[1]}" if around else None
        derivations = _listed([to for from_word, to in derived if from_word in (0, number)])
        rank = ranks.get((word, synset), (None, None))
        texts = (own_frames, gloss or None, definition, causes, see_also, derivations)
        senses.setdefault(key, (line, lemma, key, synset, *rank, *links, *texts))
        examples += [(line, lemma, key, example) for example in quoted if example]
    return list(senses.values()), examples


def _pointers(fields: list[str]) -> tuple[list[str | None], list[tuple[int, str]]]:
    """Return the synsets of each kind of link; and those of the derivations, each with its word's number or 0."""
    links: list[list[str]] = [[], [], [], []]
    derived = []
    for mark, to, ends in zip(fields[0::4], fields[1::4], fields[3::4], strict=True):
        if mark == "+":
            derived.append((int(ends[:2], 16), to))
        elif mark in _LINKS:
            links[_LINKS[mark]].append(to)
    return list(map(_listed, links)), derived


def _listed(synsets: list[str]) -> str | None:
    return " ".join(dict.fromkeys(synsets)) if synsets else None


def read_senses(cells: Cells) -> None:
    """The table wordnet_sense of an exported study."""
    columns = {name: cells.cell(name) for name in _COLUMNS.split()}
    columns |= {name: cells.id(name) for name in ("lemma", "pattern_id", "synset")}
    columns |= {
        name: cells.number(name, (0, 9999), _REMEDY, whole=True) for name in ("sense_rank", "lexicographer_file")
    }
    cells.stage("wordnet_sense", columns | {"attested": cells.choice("attested", YES_NO, "Write true or false.")})
