"""EndNote's tagged export (.enw)."""

import re
from collections.abc import Iterator

from interplay.reading.common import citations, tagged
from interplay.reading.sources.source import Source
from interplay.records import Document

_TAGGED_LINE = re.compile(r"%(\S)(?: |$)")
_TAGS = {"title": "T", "abstract": "X", "doi": "R", "year": "D", "kind": "9", "link": "U"}


def read(source: Source) -> Iterator[Document]:
    records = tagged.records(source, _TAGGED_LINE, "0", None)
    return citations.documents(source, (record.citation(_TAGS) for record in records))
