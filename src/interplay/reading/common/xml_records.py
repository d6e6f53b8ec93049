"""XML, one record at a time.

Records are cut out of the text by their tags and parsed alone. So memory is flat, a malformed record costs no other,
replies that were joined end to end are read, and the parser never sees a DTD: no entity can be fetched or expanded.
"""

import codecs
import re
from collections.abc import Collection, Iterator
from functools import cache
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from interplay.reading import limits
from interplay.reading.common.prose import normalise, squeeze
from interplay.reading.skips import BadRecordError
from interplay.reading.sources.recognition import xml_root
from interplay.reading.sources.source import Source

Element: TypeAlias = etree._Element

_DECLARED_ENCODING = re.compile(r"""\s*<\?xml[^>]{0,40}encoding=["'](ISO-8859-[0-9]+|windows-125[0-8])["']""", re.I)
_NAMESPACE = re.compile(r"""xmlns:([A-Za-z][\w.-]{0,30})=["']([\w:/.#-]{1,200})["']""")
# The DTDs declare these, so files need not.
_USUAL_NAMESPACES = {"mml": "http://www.w3.org/1998/Math/MathML", "xlink": "http://www.w3.org/1999/xlink"}
_NAMED_CHARACTER = re.compile(r"&(?!(?:lt|gt|amp|quot|apos);)([A-Za-z][A-Za-z0-9]{1,30};)")
_FORBIDDEN_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_FIRST_ID = re.compile(r"<(?:PMID|article-id|id)\b[^<>]{0,60}>([\w./-]{1,60})<")
_LONGEST_TAG = 100


def records(source: Source, names: Collection[str]) -> Iterator[tuple[str, Element]]:
    """Each outermost element of one of these names, with its place for messages."""
    namespaces = _USUAL_NAMESPACES | dict(_NAMESPACE.findall(source.opening[:10_000])[:50])
    wrapper = "<wrapper {}>".format(" ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in namespaces.items()))
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    for number, (markup, fault) in enumerate(_Scanner(source, names).cut(), 1):
        first_id = _FIRST_ID.search(markup, 0, 2000)
        place = f"record {number} ({first_id[1]})" if first_id else f"record {number}"
        try:
            if fault:
                raise BadRecordError(fault)
            element = _parse(f"{wrapper}{markup}</wrapper>", parser)
        except BadRecordError as error:
            source.skip(place, str(error))
        else:
            yield place, element


def without_namespaces(record: Element) -> Element:
    for element in record.iter(etree.Element):
        if element.tag[0] == "{":
            element.tag = element.tag.rpartition("}")[2]
    return record


def inline_text(element: Element | None) -> str:
    """All the text in an element, on one line. Inline markup neither ends nor splits it."""
    if element is None:
        return ""
    if not len(element):
        return squeeze(element.text or "")
    return " ".join(paragraphs(element, blocks=("break", "br", "p", "title")))


def paragraphs(element: Element, blocks: Collection[str], left_out: Collection[str] = ()) -> list[str]:
    """The text in an element, cut before and after each of `blocks`."""
    pieces: list[str] = []

    def gather(parent: Element, in_formula: bool) -> None:
        # White space between MathML elements is layout: it would split "Cu2O".
        pieces.append((parent.text or "").strip() if in_formula else parent.text or "")
        for child in parent:
            name = child.tag.rpartition("}")[2]
            if name not in left_out and name not in ("annotation", "annotation-xml", "tex-math"):
                edge = "\0" if name in blocks else " " if name in ("break", "mspace") else ""
                pieces.append(edge)
                gather(child, in_formula or name == "math")
                pieces.append(edge)
            pieces.append((child.tail or "").strip() if in_formula else child.tail or "")

    gather(element, False)
    return [text for piece in "".join(pieces).split("\0") if (text := normalise(squeeze(piece)))]


def _parse(markup: str, parser: etree.XMLParser) -> Element:
    if len(markup) > limits.XML_TAGS_IN_RECORD and markup.count("<") > limits.XML_TAGS_IN_RECORD:
        raise BadRecordError(f"has more than {limits.XML_TAGS_IN_RECORD:,} tags, the limit")
    try:
        try:
            return etree.fromstring(markup.encode(), parser)[0]
        except etree.XMLSyntaxError:
            # Publishers' DTDs define characters such as &alpha;. We take those from HTML's fixed list.
            markup = _NAMED_CHARACTER.sub(_numbered_character, _FORBIDDEN_CHARACTER.sub(" ", markup))
            return etree.fromstring(markup.encode(), parser)[0]
    except UnicodeEncodeError as error:
        raise BadRecordError("holds bytes that are not valid in the file's encoding; save the file as UTF-8") from error
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? line \d+.*", "", error.msg, flags=re.DOTALL)
        if "Excessive depth" in cause:
            raise BadRecordError("is nested more than 256 elements deep, the limit") from error
        if cause.startswith("Entity"):
            cause += "; entities are never expanded"
        raise BadRecordError(f"is not well-formed XML ({squeeze(cause)})") from error


def _numbered_character(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], "")) or entity[0]


@cache
def _tag(*names: str) -> re.Pattern[str]:
    return re.compile(rf"<(?:!--|(/?)((?:[a-z][a-z0-9]{{0,9}}:)?(?:{'|'.join(names)}))(?:\s*+(/?)>|\s))")


class _Scanner:
    """Finds the records in a text that arrives in pieces."""

    def __init__(self, source: Source, names: Collection[str]) -> None:
        self._source = source
        self._root = xml_root(source.opening) or ""
        self._names = tuple(names)
        self._texts = source.texts(self._encoding())
        self._buffer = ""
        self._position = 0
        #: Where the open record begins in the buffer. Text before it, or before the position, can be dropped.
        self._start: int | None = None

    def cut(self) -> Iterator[tuple[str, str | None]]:
        """Each record's markup, with its fault if it has one."""
        root_open = False
        between_records = _tag(*self._names, re.escape(self._root))
        while tag := self._next(between_records):
            closing, name = tag[1], tag[2].rpartition(":")[2]
            if name not in self._names:
                root_open = not closing and not tag[3] and not self._is_empty(tag)
            elif closing:
                yield "", f"has no opening <{name}>"
            elif not tag[3]:
                yield self._record(tag, name)
        if root_open:
            raise self._truncated()

    def _record(self, opening: re.Match[str], name: str) -> tuple[str, str | None]:
        self._start = opening.start()
        tag = self._next(_tag(name))
        start, self._start = self._start, None
        if tag is None:
            raise self._truncated()
        if not tag[1]:
            self._position = tag.start()
        if start is None or tag.end() - start > limits.RECORD_CHARACTERS:
            return "", f"has more than {limits.RECORD_CHARACTERS:,} characters, the limit"
        return self._buffer[start : self._position], None if tag[1] else f"has no closing </{name}>"

    def _next(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The next tag outside comments."""
        while tag := self._search(pattern):
            if tag[2]:
                return tag
            self._search(re.compile("-->"))
        return None

    def _search(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        while True:
            match = pattern.search(self._buffer, self._position)
            if match and match.end() < len(self._buffer):
                break
            text = next(self._texts, None) if not match or not match[0].endswith(">") else None
            if text is None:
                break
            self._position = match.start() if match else max(self._position, len(self._buffer) - _LONGEST_TAG)
            if self._start is not None and self._position - self._start > limits.RECORD_CHARACTERS:
                self._start = None
            kept = self._position if self._start is None else self._start
            self._buffer = self._buffer[kept:] + text
            self._position -= kept
            self._start = None if self._start is None else 0
        self._position = match.end() if match else len(self._buffer)
        return match

    def _is_empty(self, tag: re.Match[str]) -> bool:
        """Whether a tag with attributes closes itself."""
        return not tag[0].endswith(">") and bool(re.compile(r"[^<>]*/>").match(self._buffer, tag.end()))

    def _encoding(self) -> str | None:
        """XML is UTF-8 unless it declares otherwise or is in a wide encoding, so one bad byte spoils one record."""
        if (self._source.encoding or "").startswith(("utf_16", "utf_32")):
            return None
        declared = _DECLARED_ENCODING.match(self._source.opening)
        try:
            return codecs.lookup(declared[1]).name if declared else "utf_8"
        except LookupError as error:
            raise self._source.error(f"declares an {error}") from error

    def _truncated(self) -> Exception:
        return self._source.error("is truncated: the XML breaks off before its end. Download or export it again.")
