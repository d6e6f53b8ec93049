"""JSON and JSON Lines. Each record may be a Document, a BioC document, an openFDA label or a title and abstract."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from interplay.reading import bioc_documents, document_json, limits, openfda
from interplay.reading.common import citations
from interplay.reading.common.json_values import text_of
from interplay.reading.skips import BadRecordError
from interplay.reading.sources.source import Source
from interplay.records import Document

#: Keys under which a file's records may be listed.
_COLLECTIONS = ("documents", "PubTator3", "results", "records", "articles", "papers", "items", "data")
# Comments, and the fence of a Markdown code block.
_NOTES = ("#", "//", "```")
_TOO_DEEP = "is nested too deeply to be a record"
_VISIBLE = re.compile(r"\S")
_DECODER = json.JSONDecoder(strict=False)


def read(source: Source) -> Iterator[Document]:
    records = _line_records(source) if _is_json_lines(source.opening) else _JsonStream(source).records()
    return source.convert(records, lambda record: _document(record, source))


def _is_json_lines(opening: str) -> bool:
    """Whether one of the first two lines is a whole object. The other may be a damaged record."""
    lines = [line for line in map(str.strip, opening.split("\n", 50)[:50]) if line and not line.startswith(_NOTES)]
    if len(lines) < 2 or not lines[0].startswith("{") or lines[0].endswith(("[", "{")):
        return False
    return any(
        line[0] == "{" and line.endswith(("}", "},")) and line.count("{") == line.count("}") for line in lines[:2]
    )


def _document(record: Any, source: Source) -> Document:
    if isinstance(record, str):
        return citations.Citation(abstract=record).document()
    if not isinstance(record, dict):
        raise BadRecordError("is not a JSON object")
    if "passages" in record:
        return bioc_documents.to_document(record, source)
    if document_json.is_document(record):
        return document_json.from_json(record)
    if openfda.is_label(record):
        return openfda.to_document(record)
    keys = list(record)
    fields = citations.find_fields(keys)
    if "title" not in fields and "abstract" not in fields:
        raise BadRecordError(f"has no 'title', 'abstract' or 'text' among its keys ({', '.join(keys[:8])[:120]!r})")
    return citations.from_named({key: text_of(value) for key, value in record.items()}).document()


def _line_records(source: Source) -> Iterator[tuple[str, Any]]:
    broken: tuple[str, str] | None = None
    for number, line in enumerate(source.lines(), 1):
        if not (line := line.strip()) or line.startswith(_NOTES):
            continue
        if broken:
            source.skip(*broken)
        place, broken = f"line {number}", None
        try:
            value = _DECODER.decode(line.removesuffix(","))
        except RecursionError:
            source.skip(place, _TOO_DEEP)
        except ValueError as error:
            broken = place, f"is not valid JSON ({getattr(error, 'msg', error)})"
            if line.endswith("}"):  # not cut short, so it is no fault of the file even if it is the last
                source.skip(*broken)
                broken = None
        else:
            listed = (value[key] for key in _COLLECTIONS if isinstance(value, dict) and _lists_records(value, key))
            yield from ((place, record) for record in next(listed, [value]))
    if broken:
        raise source.error(f"is truncated or damaged: {' '.join(broken)}")


def _lists_records(value: dict[str, Any], key: str) -> bool:
    return (
        isinstance(value.get(key), list) and _may_be_collection(value) and all(isinstance(x, dict) for x in value[key])
    )


def _may_be_collection(fields: dict[str, Any]) -> bool:
    return not fields.keys() & {"text", "abstract", "passages"}


class _JsonStream:
    """Walks the outer list or object itself and decodes one record at a time, since openFDA's files are very large."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._texts = source.texts()
        self._buffer = ""
        self._position = 0
        self._numbers = count(1)

    def records(self) -> Iterator[tuple[str, Any]]:
        while mark := self._peek():
            if mark in "#/`":
                self._pass_line()
            else:
                yield from self._outer_value()

    def _pass_line(self) -> None:
        while (end := self._buffer.find("\n", self._position)) < 0:
            self._position = len(self._buffer)
            if not self._read_on():
                return
        self._position = end

    def _outer_value(self, in_list: bool = False) -> Iterator[tuple[str, Any]]:
        if self._peek() == "[" and not in_list:
            for _ in self._items("]"):
                yield from self._outer_value(in_list=True)
        elif self._peek() == "{":
            yield from self._outer_object()
        else:
            yield self._numbered(self._value())

    def _outer_object(self) -> Iterator[tuple[str, Any]]:
        fields: dict[str, Any] = {}
        is_collection = False
        for _ in self._items("}"):
            key = str(self._value())
            self._expect(":")
            if key in _COLLECTIONS and self._peek() == "[" and _may_be_collection(fields):
                for _ in self._items("]"):
                    yield self._numbered(self._value())
                is_collection = True
            else:
                fields[key] = self._value()
                if len(fields) > 10_000:
                    raise self._source.error("is one JSON object with over 10,000 keys. Write a list of records.")
        if not is_collection or not _may_be_collection(fields):
            yield self._numbered(fields)

    def _numbered(self, record: Any) -> tuple[str, Any]:
        return f"record {next(self._numbers)}", record

    def _items(self, closing: str) -> Iterator[None]:
        """Stops before each item of the list or object that begins here."""
        self._position += 1
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._expect(",")
        self._position += 1

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._damaged(f"Expecting {mark!r}")
        self._position += 1

    def _peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while not (visible := _VISIBLE.search(self._buffer, self._position)):
            self._position = len(self._buffer)
            if not self._read_on():
                return ""
        self._position = visible.start()
        return visible[0]

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._position)
            except RecursionError as error:
                raise self._source.error(_TOO_DEEP) from error
            except ValueError as error:
                cause = getattr(error, "msg", str(error))
                at_end = cause.startswith("Unterminated") or getattr(error, "pos", 0) > len(self._buffer) - 20
                if at_end and len(self._buffer) - self._position > limits.RECORD_CHARACTERS:
                    limit = f"has a record of more than {limits.RECORD_CHARACTERS:,} characters, the limit"
                    raise self._source.error(limit) from error
                if not at_end or not self._read_on():
                    raise self._damaged(cause) from error
            else:
                # A number at the end of the buffer may go on in the next piece.
                if not (isinstance(value, int | float) and end > len(self._buffer) - 3 and self._read_on()):
                    self._position = end
                    return value

    def _read_on(self) -> bool:
        text = next(self._texts, None)
        if text is not None:
            self._buffer, self._position = self._buffer[self._position :] + text, 0
        return text is not None

    def _damaged(self, cause: str) -> Exception:
        return self._source.error(f"is truncated or damaged: not valid JSON at record {next(self._numbers)} ({cause})")
