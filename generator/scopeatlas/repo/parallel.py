"""Spreads pure work over the machine's cores."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

Item = TypeVar("Item")
Result = TypeVar("Result")
MOST_PROCESSES = 8
BATCHES_PER_PROCESS = 16

# Forked workers inherit the job, so neither the function nor the items need to be pickled.
_job: tuple[Callable[[Any], Any], Sequence[Any]]


def map_in_processes(
    function: Callable[[Item], Result], items: Sequence[Item], most: int, advance: Callable[[], None] | None = None
) -> list[Result]:
    """`map`, in up to `most` processes. Results must pickle, and come in the order of the items.

    `advance` is called in this process once per finished item.
    """
    global _job
    workers = min(most, len(items), _usable_cores(), MOST_PROCESSES)
    if workers < 2:
        return _collect(map(function, items), advance)
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    _job = function, items
    # A collection in a worker would write to every inherited object, and so copy its memory.
    gc.freeze()
    batch = max(1, len(items) // (workers * BATCHES_PER_PROCESS))
    try:
        with ProcessPoolExecutor(workers, get_context("fork"), _start_worker) as pool:
            return _collect(pool.map(_run, range(len(items)), chunksize=batch), advance)
    finally:
        del _job
        gc.unfreeze()


@contextmanager
def in_background(function: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Starts `function` on another core, and gives a way to get its result, once. That must pickle."""
    if not has_spare_core():
        yield function
        return
    from multiprocessing import Pipe, get_context

    receiver, sender = Pipe(duplex=False)

    def work() -> None:
        receiver.close()
        # Whatever goes wrong here happens again in the parent, where it is reported.
        with suppress(BaseException):
            sender.send(function())

    def result() -> Result:
        try:
            return cast(Result, receiver.recv())
        except (EOFError, OSError):
            return function()

    process = get_context("fork").Process(target=work)
    with receiver:
        with sender:
            process.start()
        try:
            yield result
        finally:
            process.kill()
            process.join()


def has_spare_core() -> bool:
    return _usable_cores() > 1


def _usable_cores() -> int:
    """Forking is safe only on Linux, and only while no other thread could hold a lock."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and threading.active_count() == 1 else 1


def _collect(results: Iterable[Result], advance: Callable[[], None] | None) -> list[Result]:
    collected = []
    for result in results:
        collected.append(result)
        if advance:
            advance()
    return collected


def _run(index: int) -> Any:
    function, items = _job
    return function(items[index])


def _start_worker() -> None:
    from multiprocessing import parent_process

    # With the inherited objects frozen, collections are cheap, and they keep a worker small.
    gc.set_threshold(20_000)

    def wait() -> None:
        """A worker whose parent was killed would otherwise wait for work for ever."""
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
