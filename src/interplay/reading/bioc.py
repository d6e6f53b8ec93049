"""BioC XML. Each document is put into the shape of BioC JSON, which `bioc_documents` reads."""

from collections.abc import Iterator
from typing import Any

from interplay.reading.bioc_documents import to_document
from interplay.reading.common.xml_records import Element, records, without_namespaces
from interplay.reading.sources.source import Source
from interplay.records import Document

_LISTED = ("passage", "sentence", "annotation", "relation", "location", "node")


def read(source: Source) -> Iterator[Document]:
    return source.convert(
        records(source, ["document"]), lambda record: to_document(_as_json(without_namespaces(record)), source)
    )


def _as_json(element: Element) -> dict[str, Any]:
    lists: dict[str, list[dict[str, Any]]] = {}
    infons: dict[str, str] = {}
    fields: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag == "infon":
            infons[child.get("key", "")] = child.text or ""
        elif child.tag in _LISTED:
            lists.setdefault(f"{child.tag}s", []).append(_as_json(child))
        else:
            fields[child.tag] = "".join(child.itertext()) if len(child) else child.text or ""
    return {**fields, **lists, "infons": infons}
