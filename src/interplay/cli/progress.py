"""The progress bar. It is imported only for a terminal, which keeps rich out of a piped run's start-up."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TimeElapsedColumn
from rich.table import Column
from rich.text import Text

from interplay.text.cells import one_line


class _Source(ProgressColumn):
    def render(self, task: Task) -> Text:
        return Text(one_line(task.description), overflow="ellipsis")


class _Count(ProgressColumn):
    def render(self, task: Task) -> Text:
        total = "" if task.total is None else f" of ~{task.total:,.0f}"
        rate = task.completed / task.elapsed if task.elapsed else 0
        return Text(f"{task.completed:,.0f}{total} records, {rate:,.0f}/s")


class ProgressBar(Progress):
    """Counts records. Rows pass above it when they go to the terminal too, and are left alone otherwise."""

    def __init__(self) -> None:
        super().__init__(
            _Source(Column(no_wrap=True, max_width=22)),
            BarColumn(bar_width=12),
            _Count(),
            TimeElapsedColumn(),
            console=Console(stderr=True, soft_wrap=True, markup=False, emoji=False, highlight=False),
            transient=True,
            refresh_per_second=4,
            redirect_stdout=sys.stdout.isatty(),
        )
        self._task = self.add_task("Starting", total=None)
        self._all_bytes = self._earlier_bytes = self._position = 0

    def show(self, completed: int | None = None, total: int | None = None) -> None:
        self.update(self._task, completed=completed, total=total)

    def expect_files(self, names: Sequence[str]) -> None:
        with suppress(OSError):  # which is reported when the file's turn comes
            for path in map(Path, names):
                self._all_bytes += sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())

    def begin(self, source: str) -> None:
        self._earlier_bytes, self._position = self._earlier_bytes + self._position, 0
        self.update(self._task, description=source)

    def estimate(self, position: int, records: int) -> None:
        """The source is read up to `position`. The `records` so far came from the bytes before this newest block."""
        parsed, self._position = self._earlier_bytes + self._position, position
        if records and 0 < parsed <= self._all_bytes:
            self.show(total=records * self._all_bytes // parsed)
