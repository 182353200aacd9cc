"""A second Python process, so that long pure functions can use the core that this one leaves idle.

multiprocessing is no use here: its workers run the main script again, and outlive a parent that is killed.
"""

import gc
import pickle
import pkgutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")


class Worker:
    """Does jobs in turn, and equal jobs once. Use it in a `with` block."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-m", __name__]  # -P: nothing is imported from the user's folder
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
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


def call_by_name(function: str, *arguments: object) -> object:
    """For a job whose module this process should not wait to import."""
    return pkgutil.resolve_name(function)(*arguments)


if __name__ == "__main__":
    gc.disable()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        pickle.dump(pickle.load(sys.stdin.buffer)(), answers)
        answers.flush()
