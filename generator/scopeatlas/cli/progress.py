"""A progress bar on a terminal, and nothing anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Show = Callable[[str, float], None]


@contextmanager
def progress_bar(no_color: bool) -> Iterator[Show]:
    """Gives a function that takes the name of the step and the share of the work that is done."""
    if not sys.stderr.isatty():
        yield lambda step, done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, no_color=no_color or None)
    # Refreshing by itself takes a thread, and no worker is forked while one runs.
    with Progress(*Progress.get_default_columns()[:3], console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task("", total=100)

        def show(step: str, done: float) -> None:
            percent = int(100 * done)
            if (step, percent) != (bar.tasks[0].description, bar.tasks[0].completed):
                bar.update(task, description=step, completed=percent, refresh=True)

        yield show
