"""Progress bars for the jobs of `porolib.parallel`."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, TaskID

from .parallel import reporting


@contextmanager
def progress_bars() -> Iterator[None]:
    """Show a bar for each stage of the work inside the block, and clear them at its end."""
    console = Console(stderr=True)
    tasks: dict[str, TaskID] = {}
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:

        def advance(label: str, done: int, total: int) -> None:
            if label not in tasks:
                tasks[label] = bars.add_task(label)
            bars.update(tasks[label], completed=done, total=total)

        with reporting(advance):
            yield
