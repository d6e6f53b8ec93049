"""A list of PMIDs, typed out or in a file."""

import re

from interplay.errors import InterplayError
from interplay.reading import identifiers, read_rows
from interplay.reading.skips import OnSkip, Skipped

_ENTRY = re.compile(r"(?:PMID:?\s*)?[^\s,;]+", re.IGNORECASE)
_HEADERS = ("pmid", "pmids", "pubmed id")


def read_pmids(listing: str, on_skip: OnSkip) -> list[str]:
    """`listing` is the PMIDs themselves, or a file that lists them or has a PMID column."""
    if typed := _pmids_in(listing):
        return typed
    entries = [(entry, _pmids_in(entry)) for entry in _entries(listing)]
    faulty = [entry for entry, pmids in entries if not pmids]
    # Some other file has numbers too, and they would fetch papers that nobody asked for.
    if 2 * len(faulty) >= len(entries):
        raise InterplayError(f"{listing}: is neither a list of PMIDs nor a table with a PMID column")
    for entry in faulty:
        on_skip(Skipped(listing, entry[:60], "is not a PMID"))
    return [pmid for _, pmids in entries for pmid in pmids]


def _entries(path: str) -> list[str]:
    rows = list(read_rows(path))
    columns = [index for index, name in enumerate(rows[0] if rows else []) if name.lower() in _HEADERS]
    if not columns:
        return [" ".join(row) for row in rows]
    cells = ("".join(row[columns[0] : columns[0] + 1]) for row in rows[1:])
    return [cell or f"row {number}" for number, cell in enumerate(cells, start=2)]


def _pmids_in(text: str) -> list[str]:
    """None unless all of it is PMIDs: a number among words may be a year."""
    found = [identifiers.pmid(entry) for entry in _ENTRY.findall(text)]
    return list(filter(None, found)) if all(found) else []
