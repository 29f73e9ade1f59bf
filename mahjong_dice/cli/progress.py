"""A progress bar on stderr, shown only to a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from mahjong_dice.render.words import short_count


def run_with_progress(steps: Iterable[tuple[int, int]], unit: str) -> bool:
    """Run a search whose steps yield the work done and the work in all. False after Ctrl-C."""
    with suppress(KeyboardInterrupt), progress_bar(unit) as progress:
        for step in steps:
            progress(*step)
        return True
    return False


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with the work done and the work in all."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = (
        BarColumn(),
        TaskProgressColumn(),
        "{task.fields[rate]}",
        TimeRemainingColumn(),
        "left",
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", rate="")

        def update(done: int, total: int) -> None:
            rate = short_count(round(bar.tasks[0].speed or 0))
            bar.update(task, completed=done, total=total, rate=f"{rate} {unit}/s")

        yield update
