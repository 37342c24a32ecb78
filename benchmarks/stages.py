"""Prints the processor time of each stage of `check` in the current folder, without what the stages within it took."""

import io
import os
import time
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from scopeatlas.cli import check
from scopeatlas.cli.main import main
from scopeatlas.graph.atlas import Atlas

SHOWN = 10
spent: dict[str, float] = Counter()
within = [0.0]
derive = Atlas.derive


def timed(name: str, work: Callable[[], Any]) -> Any:
    started = time.process_time()
    within.append(0.0)
    value = work()
    elapsed = time.process_time() - started
    spent[name] += elapsed - within.pop()
    within[-1] += elapsed
    return value


def timed_derive(atlas: Atlas, compute: Callable[..., Any], *arguments: Any) -> Any:
    """What is derived for one file or rule counts towards the stage that asks."""
    return derive(atlas, compute, *arguments) if arguments else timed(compute.__name__, lambda: derive(atlas, compute))


if __name__ == "__main__":
    spent["start-up"] = time.process_time()
    if hasattr(os, "sched_setaffinity"):
        # What a second process does would not be counted.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    check.replay = lambda tree, request: None
    Atlas.derive = timed_derive
    with redirect_stdout(io.StringIO()):
        timed("imports, discovery and rules", lambda: main(["check", "--format", "json"]))
    print("; ".join(f"{name} {seconds:.2f}" for name, seconds in Counter(spent).most_common(SHOWN)))
