"""What a run tells its user on standard error: progress, what was skipped, and a closing count."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from interplay.cli.output import counted, report_error, say
from interplay.pipeline.repeats import REPEATED
from interplay.pipeline.stages import EXTRACTION
from interplay.reading.skips import Skipped

if TYPE_CHECKING:
    from interplay.cli.progress import ProgressBar

# Every lost record is named. Notices and repeats lose nothing, so after a few of a kind they are only counted.
_NAMED_OF_A_KIND = 3
_MOST_KINDS = 20
_OTHER_KINDS = "other reasons"


class Report:
    """Counts records: `read` from the inputs so far, `done` with, and among those, `unchanged` in the database."""

    def __init__(self) -> None:
        self.read = self.done = self.unchanged = 0
        self._skipped: Counter[str] = Counter()
        self._notices: Counter[str] = Counter()
        self._incomplete = False
        self._bar: ProgressBar | None = None

    @property
    def failed(self) -> bool:
        """An input could not be read to its end, extraction failed on a record, or all that there was got skipped."""
        return self._incomplete or bool(self._skipped and not self.done)

    def on_error(self, error: Exception) -> None:
        self._incomplete = True
        report_error(error)

    def on_skip(self, skipped: Skipped) -> None:
        if skipped.whole_file:
            self._incomplete = True
            say(f"Error: {skipped}")
        elif skipped.notice:
            if _tally(self._notices, skipped.reason) <= _NAMED_OF_A_KIND:
                say(f"Note: {skipped}")
        else:
            self._incomplete |= skipped.source == EXTRACTION
            if _tally(self._skipped, skipped.reason) <= _NAMED_OF_A_KIND or skipped.reason != REPEATED:
                say(f"Skipped {skipped}")

    def advance(self, records: int = 1) -> None:
        self.done += records
        if self._bar:
            self._bar.show(completed=self.done)

    def on_unchanged(self, records: int) -> None:
        self.unchanged += records
        self.advance(records)

    def on_plan(self, to_fetch: int, unchanged: int) -> None:
        if self._bar:
            self._bar.show(total=self.read + to_fetch + unchanged)
        self.on_unchanged(unchanged)

    def begin(self, source: str) -> None:
        if self._bar:
            self._bar.begin(source)

    def expect_files(self, names: Sequence[str]) -> None:
        if self._bar:
            self._bar.expect_files(names)

    def on_bytes(self, position: int) -> None:
        if self._bar:
            self._bar.estimate(position, self.read)

    @contextmanager
    def showing_progress(self) -> Iterator[None]:
        if not sys.stderr.isatty():
            yield
            return
        from interplay.cli.progress import ProgressBar

        with ProgressBar() as self._bar:
            yield

    def close(self, *outcomes: str) -> None:
        """Print the closing count. A run that only failed has said all there is to say."""
        if self._incomplete and not self.done and not self._skipped:
            return
        skipped = f"{self._skipped.total():,} skipped"
        say("; ".join((f"{counted(self.done, 'record')} read, {skipped}", *outcomes)) + ".")
        for reason, count in self._skipped.most_common():
            say(f"  {count:,} skipped: {reason}")
        for reason, count in self._notices.most_common():
            if count > _NAMED_OF_A_KIND:
                say(f"  {count:,} notes: {reason}")


def _tally(counts: Counter[str], reason: str) -> int:
    kind = reason if reason in counts or len(counts) < _MOST_KINDS else _OTHER_KINDS
    counts[kind] += 1
    return counts[kind]
