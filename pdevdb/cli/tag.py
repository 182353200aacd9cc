"""The command that opens the tagging page."""

from typing import Annotated

import typer

from pdevdb.cli.classify import EncoderOption
from pdevdb.cli.common import DEFAULT_DB, DbOption
from pdevdb.cli.help import Commands
from pdevdb.cli.lines import Lemma
from pdevdb.cli.output import say

app = Commands()


@app.command()
def tag(
    lemma: Lemma,
    annotator: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose tags these are: by default, the lexicographer's.")
    ] = None,
    hide_suggestions: Annotated[
        bool,
        typer.Option("--hide-suggestions", help="For an independent annotator: no guesses, and nobody else's tags."),
    ] = False,
    encoder: EncoderOption = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The port to listen on. 0 takes any free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Tag a verb's lines and write its entry, on a page in your browser."""
    from threading import Thread

    from pdevdb.api.tagging import Desk
    from pdevdb.web.server import PageServer

    desk = Desk(db, lemma, annotator=annotator, hide_suggestions=hide_suggestions, encoder=encoder)
    server = PageServer(desk, port)
    print(server.address, flush=True)
    for note in desk.notes:
        say(note)
    say(f"Tagging {desk.lemma} as {desk.annotator}. Each tag is saved at once. Ctrl-C here ends it.")
    if not no_browser:  # Some browsers return only when they are closed, and the page must be served before that.
        Thread(target=_show, args=[server.address], daemon=True).start()
    server.run()


def _show(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        say("No browser was found. Open that address yourself.")
