"""Times whole processes."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    """`megabytes` is the peak resident size of the largest process."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def once(command: Sequence[str | Path], folder: Path, variables: Mapping[str, str]) -> Cost:
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, env=os.environ | dict(variables), stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    # Linters exit with 1 when they find something.
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, command))} failed in {folder}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def medians(runs: Mapping[str, Callable[[], Cost]], times: int) -> dict[str, Cost]:
    """The runs take turns, so that a machine whose speed drifts slows them all alike."""
    rounds = [{name: run() for name, run in runs.items()} for _ in range(times)]
    return {name: _median([costs[name] for costs in rounds]) for name in runs}


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def megabytes_in(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6
