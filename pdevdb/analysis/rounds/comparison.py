"""Two rounds of one lemma, with what their difference does and does not show. The terminal and the report share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pdevdb.analysis.diagnosis.names import Names, names_in_round
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.store import Database, Rows

Record = dict[str, Any]

_WHO_AND_WHAT = """
    SELECT list(DISTINCT annotator), list(DISTINCT kwic_id) FROM (
        SELECT lemma, round, annotator, kwic_id FROM detail.round_rating
        UNION ALL
        SELECT lemma, round, annotator, kwic_id FROM detail.round_best_pattern
    )
    ANTI JOIN detail.left_out_annotator USING (annotator)
    WHERE lemma = ? AND round = ?
"""
_MOST_NAMED = 6


@dataclass
class Round:
    name: str
    annotators: set[str]
    kwics: set[str]
    rivals: list[Record]  # Rows of detail.round_rival.
    names: Names


@dataclass
class Comparison:
    lemma: str
    earlier: Round
    later: Round
    figures: list[Record]  # Rows of detail.round_change, with each figure's title.
    conclusion: str
    cautions: list[str]


def choose_rounds(db: Database, lemma: str, names: Sequence[str] = ()) -> tuple[str, str]:
    """Return two rounds, the earlier first: those named, or the one named and the latest, or the last two."""
    known = db.value("SELECT list(round ORDER BY position) FROM round WHERE lemma = ?", lemma) or []
    sheet = ["sheet", "ANNOTATOR", "--lemma", lemma]
    if not known:
        command = command_line(db.path, *sheet)
        raise PdevdbError(f"{lemma} has no judgments", f"`{command}` writes a workbook for a first round.")
    if len(known) == 1:
        command = command_line(db.path, *sheet, "--round", str(int(known[0]) + 1) if known[0].isdecimal() else "2")
        raise PdevdbError(
            f"{lemma} has only one round of judgments", f"`{command}` writes a workbook for a second round."
        )
    for name in names:
        if name not in known:
            raise PdevdbError(f"{lemma} has no round {name!r}", f"It has {listed(known)}.")
    chosen = set(names) or {known[-2]}
    if len(chosen) == 1:
        chosen.add(known[-1])
    if len(chosen) != 2:
        raise PdevdbError("A comparison takes two different rounds", f"Choose from {listed(known)}.")
    earlier, later = sorted(chosen, key=known.index)
    return earlier, later


def change_rows(db: Database, lemma: str, earlier: str, later: str) -> Rows:
    return db.sql(
        """SELECT round_change.*, title FROM detail.round_change JOIN detail.round_measure USING (measure)
        WHERE lemma = ? AND round_a = ? AND round_b = ? ORDER BY place""",
        *(lemma, earlier, later),
    )


def compare_rounds(db: Database, lemma: str, names: Sequence[str] = ()) -> Comparison:
    """Return the comparison from the stored figures, which the caller has made current."""
    first, second = choose_rounds(db, lemma, names)
    earlier, later = _read_round(db, lemma, first), _read_round(db, lemma, second)
    figures = change_rows(db, lemma, first, second).to_dicts()
    cautions = _differences(earlier, later) + _carried_over(db, lemma, later)
    return Comparison(lemma, earlier, later, figures, _conclusion(figures), cautions)


def _read_round(db: Database, lemma: str, name: str) -> Round:
    [(annotators, kwics)] = db.execute(_WHO_AND_WHAT, lemma, name).fetchall()
    rivals = db.records(
        """FROM detail.round_rival WHERE lemma = ? AND round = ?
        ORDER BY n_both / n_either DESC, natural_key(pattern_a), natural_key(pattern_b)""",
        *(lemma, name),
    )
    names = names_in_round(db, lemma, name) if rivals else Names()
    return Round(name, set(annotators or ()), set(kwics or ()), rivals, names)


def _conclusion(figures: list[Record]) -> str:
    """Say what became of agreement: on best patterns if both rounds have them, and otherwise on ratings."""
    measured = [row for row in figures if row["measure"].endswith("_agreement") and row["change"] is not None]
    if not measured:
        return "Whether annotators agree more is not known: that takes two of them on the same KWICs in each round."
    row = measured[0]
    moved = f"{row['title']} went from {row['value_a']:.2f} to {row['value_b']:.2f}"
    if row["change_low"] is None:
        return f"{moved}, on too few KWICs to tell a change from luck."
    interval = f"({row['change']:+.2f}, 95% interval {row['change_low']:+.2f} to {row['change_high']:+.2f})"
    if row["change_low"] > 0:
        return f"{moved} {interval}: annotators clearly agree more."
    if row["change_high"] < 0:
        return f"{moved} {interval}: annotators clearly agree less."
    return f"{moved} {interval}: this many KWICs do not show a change."


def _differences(earlier: Round, later: Round) -> list[str]:
    """Name what else changed between the rounds, since that may be the cause instead of the entry."""
    cautions = []
    if earlier.annotators != later.annotators:
        sides = [(earlier, earlier.annotators - later.annotators), (later, later.annotators - earlier.annotators)]
        only = [f"{listed(sorted(names), _MOST_NAMED)} only in round {side.name}" for side, names in sides if names]
        cautions.append(f"The annotators differ ({'; '.join(only)}), so a change may be due to who judged.")
    if earlier.kwics != later.kwics:
        n_shared = len(earlier.kwics & later.kwics)
        cautions.append(
            f"The lines differ: the rounds share {counted(n_shared, 'KWIC')} of their {len(earlier.kwics)} and "
            f"{len(later.kwics)}, so a change may be due to the sample."
        )
    return cautions


def _carried_over(db: Database, lemma: str, later: Round) -> list[str]:
    """Say how much of the later round was not judged afresh."""
    judgments = "count(DISTINCT (kwic_id, pattern_id, annotator, score IS NULL))"
    cautions = []
    n_kept = db.value(f"SELECT {judgments} FROM detail.kept_judgment WHERE lemma = ? AND round = ?", lemma, later.name)
    if n_kept:
        cautions.append(
            f"Round {later.name} asked only for some answers, and keeps {counted(n_kept, 'judgment')} from before, "
            "so the rounds are not independent."
        )
    n_carried = db.value(
        f"""SELECT {judgments} FROM detail.carried_judgment JOIN round USING (lemma)
        WHERE lemma = ? AND round = ? AND is_latest""",
        *(lemma, later.name),
    )
    if n_carried:
        cautions.append(
            f"Round {later.name} counts {counted(n_carried, 'judgment')} given before a merge or rewording."
        )
    return cautions
