"""A user's list or table as plain rows, for inputs that are not literature, such as a list of genes."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from interplay.reading.common import delimited
from interplay.reading.skips import Skipped
from interplay.reading.sources import containers, recognition
from interplay.reading.sources.source import Source


def read_rows(path: str | os.PathLike[str]) -> Iterator[list[str]]:
    """The rows of a CSV, TSV, .xlsx or one-a-line file, without blank ones. No header is assumed.

    Any fault raises InterplayError, since a list with a row missing would give a wrong answer.
    """

    def refuse(skipped: Skipped) -> None:
        raise source.error(f"{skipped.record}: {skipped.reason}")

    name = str(path)
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise containers.damaged(name, error) from error
    with file:
        source = Source(name, containers.chunks(file, name, lambda _: None), refuse, file if file.seekable() else None)
        allowance = containers.Allowance(name, stored=os.fstat(file.fileno()).st_size)
        if stream := containers.decompressed(source, allowance):
            source = Source(name, containers.chunks(stream, name, allowance.unpack), refuse)
        yield from ([cell.strip() for cell in cells] for _, cells in _rows(source))


def _rows(source: Source) -> Iterator[delimited.Row]:
    if containers.is_zip(source.head):
        from interplay.reading import workbook

        with source.seekable() as file:
            for _, rows in workbook.sheets(source, file):
                yield from rows
        return
    recognition.require_text(source)
    # Cells hold commas (1,5) and bars (MITAB) far more often than tabs or semicolons, so width alone would mislead.
    dialects = sorted(delimited.dialects(source), key=lambda dialect: "\t;,|".index(dialect.delimiter))
    yield from delimited.rows(source, next((one for one in dialects if _usual_width(one) > 1), dialects[0]))


def _usual_width(dialect: delimited.Dialect) -> int:
    """The width that most rows have, so that the comma in "1,25-dihydroxyvitamin D" splits nothing."""
    widths = Counter(len(row) for row in dialect.first_rows)
    return max((width for width, count in widths.items() if 2 * count > len(dialect.first_rows)), default=1)
