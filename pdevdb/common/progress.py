"""Progress on standard error, shown only when that is a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")


@cache
def _console() -> "Console":
    """Bars nest properly only when they share a console."""
    from rich.console import Console

    return Console(stderr=True)


@contextmanager
def working(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar while the block runs, and yield a function that advances it."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda amount: None
        return
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=_console(), transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(escape(label), total=total)
        yield lambda amount: bars.advance(task, amount)


def track(items: Iterable[T], label: str, total: float | None = None) -> Iterator[T]:
    """Yield the items, advancing a bar by one for each."""
    with working(label, total) as advance:
        for item in items:
            yield item
            advance(1)
