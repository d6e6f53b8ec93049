"""RIS, from Embase, Scopus, Ovid, EndNote, Zotero and the like."""

import re
from collections.abc import Iterator

from interplay.reading.common import citations, tagged
from interplay.reading.sources.source import Source
from interplay.records import Document

# Each database has a field of its own for the PMID, in which others put other numbers.
_PMID_TAGS = {"embase": ("C5",), "scopus": ("C2",), "pubmed": ("AN",), "medline": ("AN", "ID"), "nlm": ("AN",)}


def read(source: Source) -> Iterator[Document]:
    # Tags are written as the file's first one is, so that a wrapped line such as "IL - 6" is not taken for one.
    first = re.search(r"^( {0,8})TY( {1,2})-", source.opening, re.MULTILINE)
    indent, gap = first.groups() if first else ("", "  ")
    tagged_line = re.compile(rf"(?:{indent})?([A-Z][A-Z0-9])(?:  |{gap})-|(?=ER *-? *$)(?:)".partition("|(?=")[0])
    records = tagged.records(source, tagged_line, "TY", "ER")
    return citations.documents(source, ((record.place, _citation(record)) for record in records))


def _citation(record: tagged.TaggedRecord) -> citations.Citation:
    database = " ".join(record.values("DB", "DP")).lower()
    pmid_tags = next((tags for name, tags in _PMID_TAGS.items() if name in database), ())
    notes = [note for note in record.values("N1", "AN", "M2") if note.startswith("PMID")]
    return citations.Citation(
        title=record.joined("TI", "T1", "CT", "BT"),
        abstract=record.joined("AB", "N2"),
        pmid=record.first("PM", *pmid_tags),
        pmcid=next((value for value in record.values("C2") if value.startswith("PMC")), ""),
        doi=record.first("DO", "DI") or " ".join(link for link in record.values("UR", "L2") if "doi.org/" in link),
        year=record.first("PY", "Y1", "DA"),
        kind=record.joined("M3"),
        link=" ".join(record.values("UR", "L2") + notes),
    )
