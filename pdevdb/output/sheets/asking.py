"""What to ask of whom: every line, what edits have made necessary, what would settle a verdict, or the disputes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.store import Database, refresh

_MOST_PLANS = 5

Task = Literal["ratings", "tags", "changes", "decisions"]


@dataclass
class Ask:
    """One worksheet: what one person is asked about one lemma."""

    annotator: str
    lemma: str
    task: Task
    kwic_ids: list[str]
    to_rate: dict[str, list[str]] = field(default_factory=dict)  # For changes: the patterns, by KWIC.


@dataclass
class Scope:
    """What the user has chosen."""

    annotators: Sequence[str]
    lemmas: list[str]  # Empty for all.
    lines: int | None
    tags: bool


def _drawn(db: Database, scope: Scope, among: str = "kwic", *, sort: bool = True) -> dict[str, list[str]]:
    """Return each lemma's drawn KWICs. md5 is the same in every version, and a larger draw extends a smaller one."""
    rows = db.execute(
        f"""SELECT lemma, list(kwic_id ORDER BY {"place" if sort else "turn"}) FROM (
            SELECT lemma, kwic_id, row_number() OVER (PARTITION BY lemma ORDER BY md5(lemma || kwic_id)) AS turn,
                (SELECT natural_key(kwic_id)) AS place  -- In a subquery, it is made once for each distinct id.
            FROM kwic SEMI JOIN {among} AS wanted USING (lemma, kwic_id) SEMI JOIN pattern USING (lemma)
            WHERE text IS NOT NULL AND (len($1::VARCHAR[]) = 0 OR lemma IN $1::VARCHAR[])
        ) WHERE $2::BIGINT IS NULL OR turn <= $2 GROUP BY lemma ORDER BY lemma""",
        *(scope.lemmas, scope.lines),
    )
    return dict(rows.fetchall())


def every_line(db: Database, scope: Scope) -> list[Ask]:
    drawn = _drawn(db, scope)
    lacking = sorted(set(scope.lemmas) - drawn.keys())
    if lacking or not drawn:
        cause = f"The study lacks patterns or KWICs for {', '.join(lacking)}" if lacking else "There is nothing to rate"
        raise PdevdbError(cause, "Load a concordance, and load its patterns or write them with `pdevdb edit add`.")
    task: Task = "tags" if scope.tags else "ratings"
    return [
        Ask(annotator, lemma, task, kwic_ids) for annotator in scope.annotators for lemma, kwic_ids in drawn.items()
    ]


def changes(db: Database, scope: Scope) -> list[Ask]:
    """Ask everyone for their own outdated judgments. A newcomer to a lemma is asked for all that anyone has."""
    needed = "(FROM detail.needs_judging WHERE pattern_id IS NULL)" if scope.tags else "detail.needs_judging"
    drawn = _drawn(db, scope, needed)
    wanted: dict[tuple[str, str | None], dict[str, list[str]]] = defaultdict(dict)
    rows = db.execute(f"""
        SELECT lemma, annotator, kwic_id, list_distinct(list(pattern_id)) FROM {needed}
        GROUP BY GROUPING SETS ((lemma, kwic_id, annotator), (lemma, kwic_id))""")
    for lemma, annotator, kwic_id, patterns in rows.fetchall():
        wanted[lemma, annotator][kwic_id] = patterns
    everyone, panels = _judges(db, list(drawn))
    asks = []
    for lemma, kwic_ids in drawn.items():
        for annotator in scope.annotators or panels[lemma]:
            is_known = annotator in everyone[lemma] or (lemma, annotator) in wanted
            own = wanted[lemma, annotator if is_known else None]
            to_rate = {kwic_id: own[kwic_id] for kwic_id in kwic_ids if kwic_id in own}
            if to_rate:
                asks.append(Ask(annotator, lemma, "changes", list(to_rate), to_rate))
    return asks


def _judges(db: Database, lemmas: list[str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Return who has judged in each lemma's latest round: everyone, and just the people who count and can be asked."""
    rows = db.execute(
        """SELECT lemma, annotator, NOT anonymous AND annotator NOT IN (FROM detail.left_out_annotator)
        FROM annotator JOIN (
            SELECT lemma, annotator FROM rating
            UNION SELECT lemma, annotator FROM best_pattern
            UNION SELECT lemma, annotator FROM detail.best_pattern_behind
        ) USING (annotator)
        WHERE lemma IN ?::VARCHAR[] ORDER BY natural_key(annotator)""",
        lemmas,
    )
    everyone, panels = defaultdict(list), defaultdict(list)
    for lemma, annotator, can_be_asked in rows.fetchall():
        everyone[lemma].append(annotator)
        if can_be_asked:
            panels[lemma].append(annotator)
    return everyone, panels


def to_settle(db: Database, scope: Scope, notes: list[str]) -> list[Ask]:
    """Give a lemma's annotators the further lines of its plan, and as many newcomers as it needs all the lines."""
    from pdevdb.analysis.diagnosis.planning import plans

    needs: dict[str, tuple[int, int]] = {}
    for plan in plans(db):
        if plan.lemma in (scope.lemmas or [plan.lemma]):
            more_kwics, more_annotators = needs.get(plan.lemma, (0, 0))
            needs[plan.lemma] = max(more_kwics, plan.more_kwics), max(more_annotators, plan.more_annotators)
    if not needs:
        return []
    rated = set(db.value("SELECT coalesce(list(DISTINCT lemma), []) FROM included_rating"))
    judged = """(
        SELECT lemma, kwic_id FROM included_rating UNION
        SELECT lemma, kwic_id FROM detail.included_best_pattern ANTI JOIN included_rating USING (lemma))"""
    unjudged = f"(FROM kwic ANTI JOIN {judged} USING (lemma, kwic_id))"
    old_lines = _drawn(db, Scope([], list(needs), None, scope.tags), judged)
    spare_lines = _drawn(db, Scope([], list(needs), scope.lines, scope.tags), unjudged, sort=False)
    everyone, panels = _judges(db, list(needs))
    asks, shortfalls = [], []
    for lemma, (more_kwics, more_annotators) in sorted(needs.items()):
        task: Task = "ratings" if lemma in rated and not scope.tags else "tags"
        new_lines = spare_lines.get(lemma, [])[:more_kwics]
        panel, known = panels[lemma], everyone[lemma]
        newcomers = [name for name in scope.annotators if name not in known][:more_annotators]
        asks += [Ask(name, lemma, task, new_lines) for name in panel if name in (scope.annotators or panel)]
        asks += [Ask(name, lemma, task, old_lines.get(lemma, []) + new_lines) for name in newcomers]
        lacking = []
        if len(new_lines) < more_kwics:
            lacking.append(f"{counted(more_kwics - len(new_lines), 'more KWIC')}, which you can load")
        if len(newcomers) < more_annotators:
            lacking.append(f"{counted(more_annotators - len(newcomers), 'new annotator')}, whom you can name")
        absent = [name for name in panel if name not in (scope.annotators or panel)]
        if absent and new_lines:
            lacking.append(f"the further KWICs judged by {listed(absent, 4)}")
        if lacking:
            shortfalls.append(f"The plan for {lemma} also needs {'; and '.join(lacking)}.")
    notes += shortfalls[:_MOST_PLANS]
    if len(shortfalls) > _MOST_PLANS:
        others = counted(len(shortfalls) - _MOST_PLANS, "other lemma")
        notes.append(f"More is needed for {others} too: `{command_line(db.path, 'diagnose', '--show', 'plan')}`.")
    return [ask for ask in asks if ask.kwic_ids]


def disputes(db: Database, scope: Scope) -> list[Ask]:
    """Ask for a decision on each undecided KWIC on which the choices differ, the least sure first."""
    from pdevdb.analysis.consensus import CONSENSUS

    refresh(db, CONSENSUS)
    rows = db.execute(
        """SELECT lemma, list(kwic_id ORDER BY probability, natural_key(kwic_id))
        FROM consensus JOIN kwic USING (lemma, kwic_id)
        WHERE runner_up IS NOT NULL AND text IS NOT NULL AND (len($1::VARCHAR[]) = 0 OR lemma IN $1::VARCHAR[])
        GROUP BY lemma ORDER BY min(probability), lemma""",
        scope.lemmas,
    ).fetchall()
    return [
        Ask(annotator, lemma, "decisions", kwic_ids[: scope.lines])
        for annotator in scope.annotators
        for lemma, kwic_ids in rows
    ]
