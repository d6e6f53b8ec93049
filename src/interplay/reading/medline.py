"""MEDLINE tagged text: PubMed's "PubMed" format, .nbib files, and PubMed Central's flavour."""

import re
from collections.abc import Iterator

from interplay.reading.common import citations, tagged
from interplay.reading.common.tagged import TaggedRecord
from interplay.reading.sources.source import Source
from interplay.records import Document

_TAGGED_LINE = re.compile(r"(?:<pre>)?(?=[A-Z ]{4}-(?: |$)|PMID-)([A-Z]{2,4}) *-")


def read(source: Source) -> Iterator[Document]:
    return citations.documents(source, ((record.place, _citation(record)) for record in _records(source)))


def _records(source: Source) -> Iterator[TaggedRecord]:
    """A record opens with PMID, or with PMC and then PMID. Elsewhere PMC is an ordinary field."""
    record = TaggedRecord(1)
    held_pmcid: str | None = None
    for number, tag, value in tagged.fields(source, _TAGGED_LINE):
        opens_without_pmid = held_pmcid is not None and "PMC" in record
        if tag == "PMID" or opens_without_pmid:
            if held_pmcid is not None and "PMID" in record and "PMC" not in record and "SO" not in record:
                record.add("PMC", held_pmcid, source)  # the last field of a record, not the first of the next
                held_pmcid = None
            if record.values("PMID", "TI", "AB"):
                yield record
            record = TaggedRecord(number)
        if held_pmcid is not None:
            record.add("PMC", held_pmcid, source)
        held_pmcid = value if tag == "PMC" else None
        if held_pmcid is None:
            record.add(tag, value, source)
    if held_pmcid is not None:
        record.add("PMC", held_pmcid, source)
    yield record


def _citation(record: TaggedRecord) -> citations.Citation:
    kinds = record.values("PT") + ["Retracted"] * ("RIN" in record) + ["Retraction notice"] * ("ROF" in record)
    in_english = record.first("OABL") in ("", "eng")
    return citations.Citation(
        title=record.first("TI", "TT", "BTI"),
        abstract=record.joined("AB") or (record.first("OAB") if in_english else ""),
        pmid=record.first("PMID").partition(" ")[0],
        pmcid=record.first("PMC"),
        doi=next((value for value in record.values("AID", "LID") if value.endswith("[doi]")), ""),
        year=record.first("DP"),
        kind="; ".join(kinds),
    )
