"""Web of Science's "Plain text file" export."""

import re
from collections.abc import Iterator

from interplay.reading.common import citations, tagged
from interplay.reading.sources.source import Source
from interplay.records import Document

_TAGGED_LINE = re.compile(r"([A-Z][A-Z0-9])(?: |$)")
_TAGS = {"title": "TI", "abstract": "AB", "pmid": "PM", "doi": "DI", "year": "PY", "kind": "DT"}


def read(source: Source) -> Iterator[Document]:
    records = tagged.records(source, _TAGGED_LINE, "PT", "ER")
    return citations.documents(source, (record.citation(_TAGS) for record in records))
