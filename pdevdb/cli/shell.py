"""What surrounds every command: the top-level help, the text streams, and errors without tracebacks."""

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pdevdb import __version__
from pdevdb.cli.output import say
from pdevdb.common.errors import PdevdbError

# The commands by task, as --help and the manual list them.
TASKS = {
    "Start": ("demo", "load", "check", "status", "fetch"),
    "Write an entry": ("lines", "sketch", "tag", "classify", "draft"),
    "Rate": ("sheet", "agreement", "consensus", "assign", "exclude", "include"),
    "Diagnose": ("analyze", "report", "show", "rivals", "diagnose", "forecast"),
    "Revise and publish": ("merge", "group", "suggest", "edit", "compare", "publish"),
    "Research": ("regress", "distances", "features", "plot", "sql", "export"),
}


class Shell(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [name for names in TASKS.values() for name in names]

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for task, names in TASKS.items():
            rows = [(name.ljust(width), self.commands[name].get_short_help_str(limit=200)) for name in names]
            with formatter.section(task):
                formatter.write_dl(rows)

    def invoke(self, ctx: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Redirected output on Windows is otherwise in a legacy code page. A file's name may be in one too.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except PdevdbError as error:
            say(f"Error: {error}")
        except BrokenPipeError:
            raise  # typer ends quietly, as `| head` expects
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # how DuckDB passes on Ctrl-C
                raise KeyboardInterrupt from None
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            say(f"Error: {where}{error.strerror or error}. Check the path, its permissions and the free space.")
        raise typer.Exit(1)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pdevdb {__version__}")
        raise typer.Exit


def show_version(
    version: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    """Find the patterns of a verb that people cannot tell apart, and why. Start with `pdevdb demo`."""
