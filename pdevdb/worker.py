"""A second Python process, so that long pure functions can use the core that this one leaves idle.

multiprocessing is no use here: its workers run the main script again, and outlive a parent that is killed.
"""

import gc
import os
import pickle
import pkgutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")


class Worker:
    """Does jobs in turn, and equal jobs once. Use it in a `with` block."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # with -P, it imports from just where this process does
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._messenger = ThreadPoolExecutor(1)
        self._started: dict[object, Future[Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._messenger.shutdown(cancel_futures=True)
        with suppress(OSError):  # unsent bytes
            self._process.__exit__(None, None, None)

    def start(self, job: Callable[[], object]) -> None:
        if job not in self._started:
            self._started[job] = self._messenger.submit(self._ask, job)

    def run(self, job: Callable[[], T]) -> T:
        self.start(job)
        if self._started[job].exception():  # it failed there; here it gives its result or its real error
            return job()
        return cast(T, self._started[job].result())

    def _ask(self, job: Callable[[], object]) -> object:
        questions, answers = cast(Any, (self._process.stdin, self._process.stdout))
        pickle.dump(job, questions)
        questions.flush()
        return pickle.load(answers)


@contextmanager
def head_start(language: str | None) -> Iterator[Worker | None]:
    """A worker that gets ready to train a new study's vectors while its files load."""
    if Path(sys.executable or "").name.startswith("python"):  # and not a program that embeds Python
        with Worker() as worker:
            worker.start(partial(_call_by_name, "pdevdb.training:prepare", language or "en"))
            yield worker
    else:
        yield None


def _call_by_name(function: str, *arguments: object) -> object:
    """For a job whose module this process should not wait to import."""
    return pkgutil.resolve_name(function)(*arguments)


if __name__ == "__main__":
    gc.disable()
    if sys.platform != "win32":
        os.nice(10)  # its answers are wanted late, so it can fill the moments that the parent leaves a core idle
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        pickle.dump(pickle.load(sys.stdin.buffer)(), answers)
        answers.flush()
