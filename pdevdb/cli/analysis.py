"""The main job: from files to findings."""

import re
import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, OpenOption, announce_report, open_study
from pdevdb.cli.distances import VectorsOption
from pdevdb.cli.help import Commands
from pdevdb.cli.output import printable, say
from pdevdb.cli.reading_options import with_reading_options
from pdevdb.common.wording import command_line

if TYPE_CHECKING:
    from pdevdb.api.pipeline import Analysis

app = Commands()

_BEFORE_COMMAND = re.compile(" (?=To (?:make it|start): `)")


@app.command()
def demo(open: OpenOption = False, db: DbOption = Path("demo.duckdb")) -> None:
    """Analyse a small made-up study, to see what pdevdb does."""
    from pdevdb.api import pipeline

    with open_study(db, create=True) as study:
        _conclude(pipeline.demo(study), db, open)


@app.command()
@with_reading_options
def analyze(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH...]", help="Files or folders to load.")] = None,
    vectors: VectorsOption = None,
    no_report: Annotated[bool, typer.Option("--no-report", help="Do not write the report.")] = False,
    open: OpenOption = False,
    db: DbOption = DEFAULT_DB,
    **reading: Any,
) -> None:
    """Load files, compute every result and write the report.

    Results that are current are not computed again.
    """
    from pdevdb.api import pipeline
    from pdevdb.api.loading import LoadOptions

    options = LoadOptions(**reading)
    with open_study(db, create=bool(paths)) as study:
        done = pipeline.analyze(study, paths or [], options, vectors=vectors, report=not no_report)
        _conclude(done, db, open)


def _conclude(analysis: "Analysis", db: Path, open: bool) -> None:
    for message in analysis.messages:
        say(message)
    width = shutil.get_terminal_size((10_000, 0)).columns - 1  # not wrapped in a file or pipe
    for finding in analysis.findings:
        text, *how = _BEFORE_COMMAND.split(finding)  # A command that is wrapped cannot be copied.
        print(printable(textwrap.fill(text, width, initial_indent="- ", subsequent_indent="  ")))
        for line in how:
            print(printable(f"  {line}"))
    commands = {command_line(db, *words): purpose for words, purpose in analysis.next_steps.items()}
    print("\nTry next:")
    for command, purpose in commands.items():
        print(printable(f"  {command.ljust(max(map(len, commands)))}  # {purpose}"))
    if analysis.report:
        announce_report(analysis.report, open)
