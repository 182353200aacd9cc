"""Distances between patterns."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, LemmaArgument, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.common.choices import Embedding

app = Commands()

VectorsOption = Annotated[
    Path | None,
    typer.Option(
        "--vectors", metavar="FILE", help="Use these vectors (word2vec, GloVe or fastText), not trained ones."
    ),
]
METHODS = "paper, refined, ontology, implicature or fillers"


@app.command()
def distances(
    lemma: LemmaArgument = None,
    method: Annotated[
        list[str] | None, typer.Option("--method", metavar="NAME", help=f"{METHODS}. May be repeated.")
    ] = None,
    embedding: Annotated[
        Embedding | None,
        typer.Option("--embedding", case_sensitive=False, help="How to train vectors. A new study uses ppmi."),
    ] = None,
    vectors: VectorsOption = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", min=0, max=2**32 - 1, help="The seed for training.")
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Measure the distance between each two patterns of a lemma.

    The choice of vectors is kept for later commands.
    """
    from pdevdb.api.distances import distances

    with open_study(db) as study:
        answer = distances(study, lemma, method or [], vectors=vectors, embedding=embedding, seed=seed)
        print_answer(answer, format)
