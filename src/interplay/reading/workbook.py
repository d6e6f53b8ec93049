"""Excel workbooks (.xlsx). Every sheet that has a column of text is read."""

import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any

import openpyxl

from interplay.errors import InterplayError
from interplay.reading import limits, tables
from interplay.reading.common import citations
from interplay.reading.common.delimited import FIRST_ROWS, Row, is_blank
from interplay.reading.sources.source import Source
from interplay.records import Document

_WIDEST = 2**14


def read(source: Source, file: IO[bytes]) -> Iterator[Document]:
    return citations.documents(source, _citations(source, file))


def sheets(source: Source, file: IO[bytes]) -> list[tuple[str, Iterator[Row]]]:
    """Each sheet's name, and its rows that are not blank."""
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if size <= limits.IN_MEMORY_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not use
                book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            return [(sheet.title, _rows(source, sheet)) for sheet in book.worksheets]
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise _damaged(source, error) from error
    raise source.error(f"unpacks to more than {limits.IN_MEMORY_BYTES // 2**20} MB, the limit. Save it as CSV.")


def _citations(source: Source, file: IO[bytes]) -> Iterator[tuple[str, citations.Citation]]:
    unusable: dict[str, list[str]] = {}
    any_usable = False
    for title, rows in sheets(source, file):
        first_rows = list(islice(rows, FIRST_ROWS))
        if layout := tables.find_layout([cells for _, cells in first_rows]):
            any_usable = True
            # Cells cannot slip sideways in a workbook, so a note beside the table spoils no row.
            yield from tables.row_citations(source, chain(first_rows, rows), replace(layout, width=_WIDEST))
        elif first_rows:
            unusable[title] = first_rows[0][1]
    if not any_usable:
        raise source.error(tables.no_text_column(next(iter(unusable.values()))) if unusable else "is empty")
    for title in unusable:
        source.notify(f"sheet {title!r}", "has no column named 'title', 'abstract' or 'text'; passed over")


def _rows(source: Source, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would hide rows
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > limits.SHEET_ROWS:
                raise source.error(f"sheet {sheet.title!r} has more than {limits.SHEET_ROWS:,} rows, the limit")
            cells = ["" if value is None else str(value) for value in values]
            if not is_blank(cells):
                yield f"sheet {sheet.title!r}, row {number}", cells
    except InterplayError:
        raise
    except Exception as error:
        raise _damaged(source, error) from error


def _damaged(source: Source, error: Exception) -> InterplayError:
    return source.error(f"is a damaged workbook ({type(error).__name__}). Open it and save it again.")
