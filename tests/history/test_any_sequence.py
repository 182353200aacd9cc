"""Random sequences of loads, corrections, writes by SQL, edits and undos, against a plain model of the rules.

PDEVDB_SEQUENCES=50 tries more of them.
"""

import os
import shutil
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from pdevdb import facts
from pdevdb.api import edit
from pdevdb.facts.query import run_sql
from pdevdb.facts.tables import REVISED_TABLES
from pdevdb.facts.undo import undo
from pdevdb.store import Database

pytestmark = pytest.mark.slow

PICK = st.integers(0, 99)
SCORE = st.integers(1, 5)
CELL = st.tuples(st.sampled_from("12"), PICK, st.sampled_from(["Ann", "Cy"]))  # A KWIC, a pattern and an annotator.
RATINGS = "SELECT kwic_id, pattern_id, annotator, score FROM rating"
FIGURES = "SELECT kwic_id, rivalry FROM rivalry ORDER BY ALL"


@dataclass
class File:
    ids: dict  # The id under which it has each pattern.
    cells: dict = field(default_factory=dict)


@dataclass
class Model:
    """A pattern is a number that it keeps for life. A cell is a KWIC, a pattern and an annotator."""

    ids: dict
    scores: dict  # By cell, in the latest round.
    files: dict = field(default_factory=dict)  # By name, in the order in which they were last loaded.
    n_patterns: int = 3
    n_rounds: int = 1

    def load(self, name, new, *, replace, keep):
        """Apply rule 4, and say whether the load is accepted."""
        old = self.files.get(name, File({})).cells
        others = [file.cells for other, file in self.files.items() if other != name]
        scores = dict(self.scores)
        scores |= {cell: score for cell, score in new.cells.items() if old.get(cell) != score}
        for cell in () if keep else old.keys() - new.cells.keys():
            said = [cells[cell] for cells in others if cell in cells]
            if scores.get(cell) == old[cell] and said:
                scores[cell] = said[-1]
            elif scores.get(cell) == old[cell]:
                del scores[cell]
        if not replace and not self.scores.items() <= scores.items():
            return False
        self.scores = scores
        if name not in self.files or old != new.cells:
            self.files.pop(name, None)
            self.files[name] = new
        return True

    def new_pattern(self, id):
        self.n_patterns += 1
        self.ids[self.n_patterns] = id
        return self.n_patterns


class Study(RuleBasedStateMachine):
    def __init__(self, template, folder):
        super().__init__()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        self.folder = folder
        self.db = Database(shutil.copy(template, folder / "study.duckdb")).__enter__()
        scores = {(kwic, int(id), who): score for kwic, id, who, score in self.rows(RATINGS)}
        self.model = Model({1: "1", 2: "2", 3: "3"}, scores)
        first = File(dict(self.model.ids), dict(scores))
        self.model.files["first"] = first
        self.past = []  # The model and the facts before each revision that stands.
        self.ever = set()

    def rows(self, query):
        return self.db.execute(query).fetchall()

    def facts(self):
        return {table: self.rows(f"FROM {table} ORDER BY ALL") for table in (*REVISED_TABLES, "slot_label")}

    def revise(self, action):
        """Run the action, and remember what an undo must bring back."""
        before = deepcopy(self.model), self.facts()
        n_revisions = self.rows("SELECT count(*) FROM revision")
        action()
        if self.rows("SELECT count(*) FROM revision") != n_revisions:
            self.past.append(before)
        else:
            assert self.facts() == before[1]

    def pattern(self, pick, among=None):
        living = sorted(self.model.ids.keys() & (among or self.model.ids).keys())
        return living[pick % len(living)] if living else None

    def free_id(self):
        return str(10 + self.model.n_patterns + len(self.past))

    def load_file(self, name, file, **options):
        lines = [
            f"file,{kwic},{file.ids[pattern]},{who},{score}\n" for (kwic, pattern, who), score in file.cells.items()
        ]
        path = self.folder / f"{name}.csv"
        path.write_text(f"The file {name}\nlemma,kwic_id,pattern,annotator,score\n{''.join(sorted(lines))}")
        try:
            facts.load(self.db, [path], facts.LoadOptions(**options))
        except facts.LoadError:
            return False
        return True

    @rule(
        name=st.sampled_from("ab"),
        changes=st.dictionaries(CELL, SCORE, max_size=4),
        dropped=st.sets(PICK, max_size=2),
        replace=st.sampled_from([True, True, False]),
        keep=st.sampled_from([False, False, False, True]),
    )
    def load_reload_or_correct(self, name, changes, dropped, replace, keep):
        name += str(self.model.n_rounds)
        known = self.model.files.get(name)
        file = deepcopy(known) if known and known.cells else File(dict(self.model.ids))
        living = sorted(cell for cell in file.cells if cell[1] in self.model.ids)
        for pick in dropped if living else ():
            file.cells.pop(living[pick % len(living)], None)
        for (kwic, pick, who), score in changes.items():
            if self.pattern(pick, among=file.ids):
                file.cells[kwic, self.pattern(pick, among=file.ids), who] = score

        def action():
            is_accepted = self.load_file(name, file, replace=replace, keep_dropped=keep)
            assert is_accepted == self.model.load(name, file, replace=replace, keep=keep)

        self.revise(action)

    @rule(cell=CELL, score=SCORE)
    def start_a_round(self, cell, score):
        def action():
            model = self.model
            model.n_rounds += 1
            file = File(dict(model.ids), {(cell[0], self.pattern(cell[1]), cell[2]): score})
            assert self.load_file(f"a{model.n_rounds}", file, round=model.n_rounds)
            model.scores, model.files = dict(file.cells), {f"a{model.n_rounds}": file}

        given = sorted(self.rows("SELECT round, kwic_id, annotator, score FROM detail.round_rating"))
        self.revise(action)
        earlier = "SELECT round, kwic_id, annotator, score FROM detail.round_rating JOIN round USING (lemma, round)"
        assert sorted(self.rows(f"{earlier} WHERE NOT is_latest")) == given

    @rule(cell=CELL, score=st.none() | SCORE)
    def write_by_sql(self, cell, score):
        kwic, pattern, who = cell[0], self.pattern(cell[1]), cell[2]
        key = f"'file', '{kwic}', '{self.model.ids[pattern]}', '{who}'"
        query = f"DELETE FROM rating WHERE (lemma, kwic_id, pattern_id, annotator) = ({key})"

        def action():
            run_sql(self.db, f"{query}; INSERT INTO rating VALUES ({key}, {score})" if score else query, write=True)
            self.model.scores.pop((kwic, pattern, who), None)
            self.model.scores |= {(kwic, pattern, who): score} if score else {}

        self.revise(action)

    @rule(pick=PICK, other=PICK)
    def renumber(self, pick, other):
        one, two, ids = self.pattern(pick), self.pattern(other), self.model.ids
        new = {one: ids[two], two: ids[one]} if one != two else {one: self.free_id()}

        def action():
            edit.renumber(self.db, "file", {ids[pattern]: id for pattern, id in new.items()})
            ids.update(new)

        figures = self.rows(FIGURES)
        self.revise(action)
        assert self.rows(FIGURES) == figures

    @precondition(lambda self: len(self.model.ids) > 2)
    @rule(pick=PICK, is_merge=st.booleans())
    def merge_or_retire(self, pick, is_merge):
        def action():
            model = self.model
            gone = [self.pattern(pick), self.pattern(pick + 1)] if is_merge else [self.pattern(pick)]
            ids = [model.ids.pop(pattern) for pattern in gone]
            (edit.merge if is_merge else edit.retire)(self.db, "file", *ids)
            merged = model.new_pattern(ids[0]) if is_merge else None
            for kwic, pattern, who in [cell for cell in model.scores if cell[1] in gone]:
                score = model.scores.pop((kwic, pattern, who))
                if merged:
                    model.scores[kwic, merged, who] = max(score, model.scores.get((kwic, merged, who), 0))

        self.revise(action)

    @rule(pick=PICK, kind=st.sampled_from(["reword", "split", "add", "keep", "pin"]))
    def edit_without_moving_ratings(self, pick, kind):
        db, new = self.db, self.free_id()
        id, other = (self.model.ids[self.pattern(each)] for each in (pick, pick + 1))
        edits = {
            "reword": lambda: edit.reword(db, "file", id, implicature=f"meaning {new}"),
            "split": lambda: edit.split(db, "file", id, new, lines=["2"]),
            "add": lambda: edit.add(db, "file", new, implicature=f"meaning {new}", lines=["3"]),
            "keep": lambda: edit.keep(db, "file", id, other),
            "pin": lambda: edit.pin(db, "file", id, "1"),
        }

        def action():
            edits[kind]()
            if kind in ("split", "add"):
                self.model.new_pattern(new)

        self.revise(action)

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        undo(self.db)
        self.model, facts_before = self.past.pop()
        assert self.facts() == facts_before

    @invariant()
    def the_study_is_the_model_and_nothing_is_lost(self):
        ids, present = self.model.ids, set(self.rows(RATINGS))
        assert present == {
            (kwic, ids[pattern], who, score) for (kwic, pattern, who), score in self.model.scores.items()
        }
        assert {id for (id,) in self.rows("SELECT pattern_id FROM pattern")} == set(ids.values())
        present |= set(self.rows("SELECT kwic_id, pattern_id, annotator, NULL FROM best_pattern"))
        self.ever |= present
        displaced = self.rows("""
            SELECT kwic_id, pattern_id, annotator, (cells->>'score')::DOUBLE FROM history
            WHERE change = 'removed' AND table_name IN ('rating', 'best_pattern')""")
        assert self.ever <= present | set(displaced)

    def teardown(self):
        try:
            while self.past:
                self.undo()
        finally:
            self.db.__exit__(None, None, None)


def test_any_sequence_follows_the_rules_and_can_be_undone(loaded_folder, tmp_path):
    run_state_machine_as_test(
        lambda: Study(loaded_folder / "study.duckdb", tmp_path / "sequence"),
        settings=settings(
            max_examples=int(os.environ.get("PDEVDB_SEQUENCES", "3")),
            stateful_step_count=14,
            phases=[Phase.generate],  # Shrinking would take many minutes.
            suppress_health_check=list(HealthCheck),
        ),
    )
