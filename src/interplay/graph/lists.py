"""A user's list of genes or drugs, alone or as one column of a table."""

import re
import warnings
from collections.abc import Iterable, Iterator
from os import PathLike

from interplay.errors import InterplayError
from interplay.graph.names import NameFinder, shortlist

#: Columns are recognised from this many rows.
SAMPLED_ROWS = 200
_TITLE_ROWS = 5
_HEADER = re.compile(
    r"(official|approved|external|hgnc|entrez|ncbi|uniprot|gene|protein|drug|chemical|compound|symbol|name|id|s|\W|_)+",
    re.IGNORECASE,
)
_SEPARATORS = re.compile(r"[,;\s]+")


def listed_nodes(among: str | PathLike[str] | Iterable[str], names: NameFinder) -> set[int]:
    """The node rows of these names, or of those in this file. A warning lists the names that the graph lacks."""
    is_file = isinstance(among, str | PathLike)
    wanted = _read_list(among, names) if isinstance(among, str | PathLike) else among
    found = {name: names.find(name) for name in wanted}
    missing = [name for name, rows in found.items() if not rows]
    where = f"{among}: " if is_file else ""
    if len(missing) == len(found):
        raise InterplayError(
            f"{where}none of the listed names is in this graph ({shortlist(missing) or 'empty list'})."
        )
    if missing:
        message = f"{where}{len(missing):,} of {len(found):,} names are not in this graph: {shortlist(missing)}."
        warnings.warn(message, stacklevel=2)
    return {row for rows in found.values() for row in rows}


def table_rows(path: str | PathLike[str]) -> Iterator[list[str]]:
    from interplay.reading import read_rows  # late, as most queries read no file

    return read_rows(path)


def _read_list(path: str | PathLike[str], names: NameFinder) -> list[str]:
    rows = [row for row in table_rows(path) if not row[0].startswith("#")]
    if len(rows) == 1:  # names across the page
        cells = [cell for cell in rows[0] if cell]
        return [name for cell in cells for name in ([cell] if names.is_name(cell) else _SEPARATORS.split(cell))]
    columns = name_columns(rows[:SAMPLED_ROWS], names)
    column = columns[0] if columns else 0
    cells = [row[column] for row in rows if column < len(row) and row[column]]
    for position, cell in enumerate(cells[:_TITLE_ROWS]):
        if names.find(cell):
            break
        if _HEADER.fullmatch(cell):
            return cells[position + 1 :]
    return cells


def name_columns(rows: list[list[str]], names: NameFinder) -> list[int]:
    """The columns that hold names, the likeliest first. Numbers come last: ranks and counts are gene ids by chance."""
    scores = {}
    for column in range(max(map(len, rows), default=0)):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        if known := [cell for cell in cells if names.is_name(cell)]:
            words = [cell for cell in known if not cell.isdecimal()]
            is_mostly_names = 4 * len(words) > len(cells)
            has_header = any(map(_HEADER.fullmatch, cells[:_TITLE_ROWS]))
            # A column of "up" and "no", or of one drug's name, says little however many rows it fills.
            variety = len(set(words))
            scores[column] = (
                is_mostly_names and has_header,
                variety * is_mostly_names,
                has_header,
                variety,
                len(known),
            )
    return sorted(scores, key=scores.__getitem__, reverse=True)
