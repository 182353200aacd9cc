"""A second Python process, so that a long pure function can use the core that this one leaves idle.

multiprocessing is no use here: its workers run the main script again, and outlive a parent that is killed.
"""

import gc
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")


class Worker:
    """Starts on `prepare` at once, and is then good for one `run`. Use it in a `with` block."""

    def __init__(self, prepare: Callable[[], object]) -> None:
        command = [sys.executable, "-P", "-m", __name__]  # -P: nothing is imported from the user's folder
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._send(prepare)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(OSError):  # unsent bytes
            self._process.__exit__(None, None, None)

    def run(self, job: Callable[[], T], *, meanwhile: Callable[[], object]) -> T:
        self._send(job)
        meanwhile()
        try:
            return cast(T, pickle.load(cast(Any, self._process.stdout)))
        except (EOFError, pickle.UnpicklingError):  # it failed there; here it gives its result or its real error
            return job()

    def _send(self, job: Callable[[], object]) -> None:
        pipe = cast(Any, self._process.stdin)
        with suppress(OSError):  # `run` copes with a worker that has ended
            pickle.dump(job, pipe)
            pipe.flush()


if __name__ == "__main__":
    gc.disable()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    pickle.load(sys.stdin.buffer)()
    pickle.dump(pickle.load(sys.stdin.buffer)(), answers)
    answers.flush()
