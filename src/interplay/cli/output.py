"""Rows on standard output and messages on standard error, the same way in every command."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

import click

from interplay.text.cells import Cell, json_line, one_line, plain_cell, tsv_line

#: A table takes its column widths from this many rows, and streams the rest.
MEASURED_ROWS = 200
_GAP = "  "
_NARROWEST_TABLE = 40

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "tsv", "jsonl"]),
    default="table",
    show_default=True,
    help="A table to read, or TSV or JSON Lines to process.",
)


class TableRow(NamedTuple):
    """Consecutive rows with the same heading, such as their sentence, are printed under one copy of it."""

    cells: Sequence[Cell]
    heading: str = ""


def say(message: str) -> None:
    """Print one line on standard error. File names and record ids are users' text too."""
    print(one_line(message), file=sys.stderr, flush=True)


def report_error(error: Exception) -> None:
    """Print a failure as one message. An InterplayError may give advice on further lines."""
    if isinstance(error, OSError) and error.strerror:
        say(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error.strerror}")
    else:
        for line in f"Error: {error}".split("\n"):
            say(line)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def print_jsonl(records: Iterable[dict[str, Any]]) -> None:
    _write(map(json_line, records))


def print_tsv(header: Sequence[str], rows: Iterable[Iterable[Cell]]) -> None:
    _write(map(tsv_line, chain([header], rows)))


def print_table(header: Sequence[str], rows: Iterable[TableRow]) -> None:
    """Print aligned plain text that fits the terminal. Long cells wrap and nothing is cut. No rows, no header."""
    width = max(shutil.get_terminal_size().columns, _NARROWEST_TABLE)
    _write(_table_lines(header, rows, width))


def _write(lines: Iterable[str]) -> None:
    for line in lines:
        sys.stdout.write(line)  # looked up each time, since a progress bar stands in for it while it is shown
    sys.stdout.flush()


def _table_lines(header: Sequence[str], rows: Iterable[TableRow], width: int) -> Iterator[str]:
    shown = (([_table_cell(cell) for cell in row.cells], row.heading) for row in rows)
    first = list(islice(shown, MEASURED_ROWS))
    if not first:
        return
    indent = _GAP if first[0][1] else ""
    room = width - len(indent) - len(_GAP) * (len(header) - 1)
    widths = _column_widths(header, [cells for cells, _ in first], room, more_rows=len(first) == MEASURED_ROWS)
    yield _row_text(header, widths, indent)
    current = ""
    for cells, heading in chain(first, shown):
        if heading != current:
            current = heading
            yield "\n" + "\n".join(_wrap(one_line(heading), width)) + "\n"
        yield _row_text(cells, widths, indent)


def _table_cell(value: Cell) -> str:
    return f"{value:.2f}" if isinstance(value, float) else plain_cell(value)


def _column_widths(header: Sequence[str], rows: list[list[str]], room: int, more_rows: bool) -> list[int]:
    """Narrow the widest columns until the table fits, though none below its header."""
    widths = [min(max(map(len, column)), max(room, len(column[0]))) for column in zip(header, *rows, strict=True)]
    while sum(widths) > room:
        shrinkable = [i for i, name in enumerate(header) if widths[i] > max(len(name), 1)]
        if not shrinkable:
            break
        widths[max(shrinkable, key=widths.__getitem__)] -= 1
    spare = min(max(room - sum(widths), 0) // len(widths), 8) if more_rows else 0
    return [width + spare for width in widths]


def _row_text(cells: Sequence[str], widths: Sequence[int], indent: str) -> str:
    lines = zip_longest(*map(_wrap, cells, widths), fillvalue="")
    return "".join((indent + _GAP.join(map(str.ljust, line, widths))).rstrip() + "\n" for line in lines)


def _wrap(text: str, width: int) -> list[str]:
    """Break at spaces where there are any. Several times faster than `textwrap`, which would dominate a long table."""
    lines, start, width = [], 0, max(width, 1)
    while len(text) - start > width:
        space = text.rfind(" ", start + 1, start + width + 1)
        lines.append(text[start : start + width if space < 0 else space])
        start = start + width if space < 0 else space + 1
    lines.append(text[start:])
    return lines
