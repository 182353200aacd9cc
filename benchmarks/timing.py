"""Time whole processes, with their peak memory. Needs a Unix."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PDEVDB = str(Path(sys.executable).with_name("pdevdb"))
# Users have compiled bytecode, buffered output and all their cores, whatever this shell asks for.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in _UNSET}


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.{1 if self.seconds >= 10 else 2}f} s, {self.megabytes:,.0f} MB"


def measure(command, folder):
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def in_turns(commands, folder, runs, before=lambda: None):
    """Return each command's cost in each run. They take turns, so that a slow moment slows them all."""
    rounds = []
    for _ in range(runs):
        before()
        rounds.append([measure(command, folder) for command in commands])
    return list(zip(*rounds, strict=True))


def summary(costs):
    """Return the median time and the highest peak."""
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def side_by_side(commands, folder, runs, before=lambda: None):
    return [summary(costs) for costs in in_turns(commands, folder, runs, before)]
