"""The `pdevdb` command. Its modules import features inside each command, so that --help stays quick."""

import typer

from pdevdb.cli import (
    agreement,
    analysis,
    classify,
    diagnosis,
    distances,
    edit,
    exchange,
    forecast,
    grouping,
    lines,
    loading,
    publish,
    regression,
    report,
    rounds,
    sheets,
    sql,
    tag,
)
from pdevdb.cli.shell import Shell, show_version

app = typer.Typer(
    cls=Shell, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)
app.callback()(show_version)
_MODULES = (
    analysis,
    sql,
    distances,
    regression,
    loading,
    edit,
    diagnosis,
    rounds,
    agreement,
    report,
    forecast,
    grouping,
    lines,
    tag,
    classify,
    sheets,
    exchange,
    publish,
)
for module in _MODULES:
    app.add_typer(module.app)
