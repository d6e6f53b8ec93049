"""CSV and TSV, from Scopus, Embase, Web of Science, PubMed or a user's own sheet. Workbooks share the row logic."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from interplay.reading.common import citations, delimited
from interplay.reading.common.citations import Citation, find_fields
from interplay.reading.common.delimited import Dialect, Row
from interplay.reading.sources.source import Source
from interplay.records import Document

#: Titles and notes may stand above the header.
_ROWS_SEARCHED = 40
_TABLE_SUFFIXES = (".csv", ".tsv", ".csv.gz", ".tsv.gz")


@dataclass(frozen=True, slots=True)
class Layout:
    #: How many rows, blank ones aside, come before the data.
    first_row: int
    columns: dict[str, int]
    width: int
    #: Embase can write a row for each field, with the field's name in the first cell.
    fields_by_row: bool = False


def reader_for(source: Source) -> Callable[[Source], Iterator[Document]] | None:
    """A reader if the text is a table. A table with no column of text is refused, rather than mined as prose."""
    is_named_table = source.name.lower().endswith(_TABLE_SUFFIXES)
    unusable: list[str] = []
    found: list[tuple[Layout, Dialect]] = []
    for dialect in delimited.dialects(source):
        rows = dialect.first_rows
        layout = find_layout(rows)
        if layout and _fits(layout, rows, is_named_table):
            found.append((layout, dialect))
        elif len(rows) > (1 if is_named_table else 2) and _is_regular(rows):
            unusable = rows[0]
    if found:
        layout, dialect = max(found, key=lambda candidate: (len(candidate[0].columns), candidate[0].width))
        return partial(_read, layout=layout, dialect=dialect)
    if unusable:
        raise source.error(no_text_column(unusable))
    return None


def no_text_column(header: list[str]) -> str:
    shown = ", ".join(repr(name[:30]) for name in header[:8])
    return f"is a table with no column named 'title', 'abstract' or 'text' (it has {shown}). Rename the one to read."


def find_layout(rows: list[list[str]]) -> Layout | None:
    """Looks for the header among the first rows that are not blank."""
    if _has_fields_by_row(rows):
        return Layout(0, {}, 2, fields_by_row=True)
    layouts = [
        Layout(index + 1, columns, len(row))
        for index, row in enumerate(rows[:_ROWS_SEARCHED])
        if (columns := find_fields(row)).keys() & {"title", "abstract"}
    ]
    if layouts:
        return max(layouts, key=lambda layout: len(layout.columns))
    # Corpora come without a header, as PMID, title and abstract.
    if rows and all(
        len(row) == 3 and len(row[0]) > 4 and row[0].isdigit() and " " in row[1] for row in rows[:-1] or rows
    ):
        return Layout(0, {"pmid": 0, "title": 1, "abstract": 2}, 3) if len(rows[0][2]) > 100 else None
    return None


def row_citations(source: Source, rows: Iterable[Row], layout: Layout) -> Iterator[tuple[str, Citation]]:
    if layout.fields_by_row:
        yield from _citations_by_row(rows)
        return
    header: list[str] = []
    for index, (place, cells) in enumerate(rows):
        if index < layout.first_row:
            header = cells
        elif cells == header:  # exports that were joined end to end
            continue
        elif any(cell.strip() for cell in cells[layout.width :]):
            source.skip(place, "has more cells than the header; put quotes around text that holds the separator")
        else:
            yield place, Citation(**{name: cells[at] for name, at in layout.columns.items() if at < len(cells)})


def _read(source: Source, layout: Layout, dialect: Dialect) -> Iterator[Document]:
    return citations.documents(source, row_citations(source, delimited.rows(source, dialect), layout))


def _fits(layout: Layout, rows: list[list[str]], is_named_table: bool) -> bool:
    """Prose can have a line such as "Abstract" or "Title, abstract and keywords", but no columns below it."""
    if layout.fields_by_row or not layout.first_row:
        return True
    header, data = rows[layout.first_row - 1], rows[layout.first_row :]
    if layout.width == 1:
        return is_named_table
    if len(layout.columns) > 2 or is_named_table:
        return True
    return not header[-1].endswith(".") and 2 * sum(len(row) == layout.width for row in data) >= len(data)


def _is_regular(rows: list[list[str]]) -> bool:
    """Rows of one width under short names."""
    header = rows[0] if rows else []
    is_names = len(header) > 1 and all(len(name.split()) <= 3 and not name.endswith(".") for name in header)
    return is_names and all(len(row) == len(header) for row in rows[:-1] or rows)


def _has_fields_by_row(rows: list[list[str]]) -> bool:
    names = [row[0] for row in rows if len(row) > 1]
    return (
        "TITLE" in names
        and not any(row[0] == "TITLE" and find_fields(row[1:]) for row in rows)
        and ("ABSTRACT" in names or "AUTHOR NAMES" in names)
    )


def _citations_by_row(rows: Iterable[Row]) -> Iterator[tuple[str, Citation]]:
    start = ""
    values: dict[str, str] = {}
    for place, (name, *cells) in chain(rows, [("", ["TITLE"])]):
        if name == "TITLE":
            if values:
                yield start, citations.from_named(values)
            start, values = place, {}
        if start and find_fields([name]):
            values[name] = " ".join(cells).strip()
