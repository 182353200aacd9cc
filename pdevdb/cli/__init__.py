"""The `pdevdb` command. Its modules import features inside each command, so that --help stays quick."""

import typer

from pdevdb.cli import analysis, classify, diagnosis, exchange, forecast, loading, report
from pdevdb.cli.shell import Shell, show_version

app = typer.Typer(
    cls=Shell, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)
app.callback()(show_version)
for module in (analysis, loading, diagnosis, report, forecast, classify, exchange):
    app.add_typer(module.app)
