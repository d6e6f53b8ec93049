"""Rows of cells from text with tabs, commas, semicolons or bars between them."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from interplay.reading import limits
from interplay.reading.sources.source import Source

#: A row's place, for messages, and its cells.
Row = tuple[str, list[str]]

FIRST_ROWS = 80
_FIRST_LINES = 2000


@dataclass(frozen=True, slots=True)
class Dialect:
    """One way to read a text as a table, with the first rows that it gives."""

    delimiter: str
    quoted: bool
    first_rows: list[list[str]]


def dialects(source: Source) -> list[Dialect]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    lines = source.opening.split("\n", _FIRST_LINES)[:_FIRST_LINES]
    ways = [("\t", _tabs_are_quoted(lines)), (",", True), (";", True), ("|", True)]
    return [Dialect(delimiter, quoted, _first_rows(lines, delimiter, quoted)) for delimiter, quoted in ways]


def rows(source: Source, dialect: Dialect) -> Iterator[Row]:
    """Every row that is not blank. A row with a stray quote is skipped and named."""
    lines_read = row_size = 0

    def counted_lines() -> Iterator[str]:
        nonlocal lines_read, row_size
        for line in source.lines():
            lines_read, row_size = lines_read + 1, row_size + len(line) + 1
            if row_size > limits.RECORD_CHARACTERS:
                raise source.error(f"has a row of more than {limits.RECORD_CHARACTERS:,} characters, the limit")
            yield line

    parser = _parser(counted_lines(), dialect.delimiter, dialect.quoted, strict=True)
    while True:
        first_line, row_size = lines_read + 1, 0
        try:
            cells = next(parser)
        except StopIteration:
            return
        except csv.Error as error:
            if "end of data" in str(error):
                raise source.error(f"is truncated: a quote opened in line {first_line} is never closed") from error
            lines = f"line {first_line}" if first_line == lines_read else f"lines {first_line}-{lines_read}"
            source.skip(lines, "has a stray quote; inside quoted text, write it twice")
        else:
            if not is_blank(cells):
                yield f"line {first_line}", cells


def is_blank(cells: list[str]) -> bool:
    return not any(map(str.strip, cells))


def _parser(lines: Iterable[str], delimiter: str, quoted: bool, strict: bool) -> Iterator[list[str]]:
    return csv.reader(
        (line.rstrip(" ") + "\n" for line in lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )


def _first_rows(lines: list[str], delimiter: str, quoted: bool) -> list[list[str]]:
    parsed = _parser(lines, delimiter, quoted, strict=False)
    return list(islice((row for row in parsed if not is_blank(row)), FIRST_ROWS))


def _tabs_are_quoted(lines: list[str]) -> bool:
    """Spreadsheets quote cells in TSV. Web of Science and scripts do not, and their text may begin with a quote."""
    if any(line.startswith("PT\t") for line in lines[:FIRST_ROWS]):
        return False
    try:
        for _ in _parser(lines, "\t", quoted=True, strict=True):
            pass
    except csv.Error as error:
        # The sample may end inside a quoted cell. Then, unlike here, its lines differ in their number of tabs.
        return "end of data" in str(error) and len({line.count("\t") for line in lines[:-1] if line}) > 1
    return True
