"""The main job: from files to every result, skipping what is current."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pdevdb.analysis import diagnosis
from pdevdb.analysis.annotators import refresh_annotators
from pdevdb.analysis.diagnosis.starting import how_to_start
from pdevdb.analysis.distances import refresh_distances
from pdevdb.analysis.findings import entry_findings, lemma_to_change
from pdevdb.analysis.regression import refresh_regressions
from pdevdb.analysis.regression import summary as regression
from pdevdb.analysis.rounds import refresh_rounds
from pdevdb.common import resources
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import counted, listed
from pdevdb.facts import LoadOptions, load
from pdevdb.output.report import write_report
from pdevdb.store import Database, refresh


@dataclass(frozen=True)
class Analysis:
    """What `analyze` has to say. Printing it gives the findings."""

    findings: list[str]
    next_steps: dict[tuple[str, ...], str]  # a command's words, and what it gives
    messages: list[str]  # on what was loaded, and on any report that could not be written
    report: Path | None

    def __str__(self) -> str:
        return "\n".join(self.findings)


def analyze(
    db: Database,
    paths: Sequence[Path] = (),
    options: LoadOptions | None = None,
    *,
    vectors: Path | None = None,
    report: bool = True,
) -> Analysis:
    """Load the files and bring the results up to date, in one transaction; then write the report beside the file."""
    options = options or LoadOptions()
    has_load = bool(paths) or options.acts_without_files
    if not has_load and options != LoadOptions():
        raise PdevdbError("These options say how to read files, and no file is given", "Add the files or folders.")
    with db.atomic():
        messages = list(load(db, paths, options).messages()) if has_load else []
        refresh_all(db, vectors=vectors)
    try:
        written = write_report(db) if report else None
    except (PdevdbError, PermissionError) as error:  # its place is taken or closed, and the findings still hold
        written = None
        cause = error.cause if isinstance(error, PdevdbError) else f"{error.filename} is not writable"
        messages.append(f"The report was not written: {cause}. `pdevdb report --out FILE` puts it elsewhere.")
    findings = _findings(db)
    return Analysis(findings, _next_steps(db), [each for each in messages if each not in findings], written)


def demo(db: Database) -> Analysis:
    """Analyse the made-up sample."""
    if db.value("SELECT count(*) > 0 AND NOT (SELECT made_up FROM study) FROM lemma"):
        raise PdevdbError(f"{db.path} holds a real study, and the demo's data is made up", "Give --db another name.")
    return analyze(db, [resources.SAMPLE], LoadOptions(replace=True))


def refresh_all(db: Database, *, vectors: Path | None = None) -> None:
    with db.atomic():
        refresh(db, diagnosis.DIAGNOSIS)
        refresh_annotators(db)
        refresh_rounds(db)
        refresh_distances(db, vectors=vectors)
        refresh_regressions(db)


def _findings(db: Database) -> list[str]:
    return [_contents(db), *entry_findings(db), *regression.findings(db), *regression.notes(db)]


def _next_steps(db: Database) -> dict[tuple[str, ...], str]:
    steps: dict[tuple[str, ...], str] = {}
    worst = "SELECT lemma FROM diagnosis ORDER BY competing DESC, top_rivalry DESC, n_uncovered DESC, lemma LIMIT 1"
    lemma = lemma_to_change(db) or db.value(worst)
    is_rated = db.value("SELECT count(*) FROM rival_pair")
    if lemma:
        steps["show", lemma] = "one entry, its diagnosis and what to do"
    if is_rated:
        steps["rivals",] = "the pairs of patterns that compete most"
    if db.value("SELECT count(p_value) FROM coefficient"):
        steps["regress",] = "what predicts rivalry"
    elif is_rated:
        steps["merge", lemma] = "what merging its patterns would do to agreement"
    elif db.value("SELECT EXISTS (FROM best_pattern SEMI JOIN detail.located_line USING (lemma, kwic_id))"):
        steps["classify", "evaluate"] = "how well new KWICs could be tagged"
    elif lemma:
        steps["agreement", "--by", "annotator"] = "whom to trust"
    else:
        start = how_to_start(db)
        steps |= {start.words: start.purpose} if start else {}
    steps["sql", "SHOW TABLES"] = "everything in the file"
    return steps


def _contents(db: Database) -> str:
    [(lemmas, patterns, kwics, ratings, rated, annotators, made_up)] = db.execute("""
        SELECT (SELECT count(*) FROM lemma), (SELECT count(*) FROM pattern), (SELECT count(*) FROM kwic),
            count(*), count(DISTINCT lemma), count(DISTINCT annotator), (SELECT made_up FROM study)
        FROM included_rating
    """).fetchall()
    held = f"{counted(lemmas, 'lemma')}, {counted(patterns, 'pattern')} and {counted(kwics, 'KWIC')}"
    judged = f"{counted(ratings, 'rating')} of {counted(rated, 'lemma')} by {counted(annotators, 'annotator')}"
    excluded = db.value("SELECT list(annotator ORDER BY annotator) FROM annotator WHERE excluded")
    if not ratings:
        n_choices = db.value("SELECT count(*) FROM detail.included_best_pattern")
        judged = f"no ratings, and {counted(n_choices, 'best-pattern choice')}" if n_choices else "no ratings"
    elif db.value("SELECT bool_or(anonymous) FROM detail.panel WHERE n_raters > 0"):
        judged = f"{counted(ratings, 'rating')} of {counted(rated, 'lemma')}, some or all by raters without names"
    if excluded:
        judged += f", leaving out {listed(excluded, 10)} (excluded)"
    return f"The {'made-up ' if made_up else ''}study has {held}, with {judged}."
