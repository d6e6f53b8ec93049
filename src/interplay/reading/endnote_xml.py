"""EndNote's XML export, which Zotero and Mendeley write too."""

from collections.abc import Iterator

from interplay.reading.common import citations
from interplay.reading.common.xml_records import Element, inline_text, records
from interplay.reading.sources.source import Source
from interplay.records import Document

_PATHS = {
    "title": "titles/title",
    "abstract": "abstract",
    "doi": "electronic-resource-num",
    "year": "dates/year",
    "link": "urls/*/url",
}


def read(source: Source) -> Iterator[Document]:
    return citations.documents(source, ((place, _citation(record)) for place, record in records(source, ["record"])))


def _citation(record: Element) -> citations.Citation:
    citation = citations.Citation(**{field: inline_text(record.find(path)) for field, path in _PATHS.items()})
    database = " ".join(inline_text(record.find(f"remote-database-{part}")) for part in ("name", "provider")).lower()
    if any(name in database for name in ("pubmed", "medline", "nlm")):
        citation.pmid = inline_text(record.find("accession-num"))
    return citation
