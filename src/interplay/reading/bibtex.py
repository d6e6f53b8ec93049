"""BibTeX, an entry at a time."""

import logging
import re
from collections.abc import Iterator

import bibtexparser
from pylatexenc.latex2text import LatexNodes2Text

from interplay.reading import limits
from interplay.reading.common import citations
from interplay.reading.skips import BadRecordError
from interplay.reading.sources.source import Source
from interplay.records import Document

_ENTRY_START = re.compile(r"[ \t]*@([A-Za-z]+) ?[{(]")
_NOT_ENTRIES = ("comment", "string", "preamble")
# Databases export these unescaped, and LaTeX would take the rest of an abstract after "5%" for a comment.
_BARE_SPECIAL = re.compile(r"(?<!\\)[%&#]")
_LATEX = LatexNodes2Text()

# What these libraries would log is reported with the record that it concerns.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read(source: Source) -> Iterator[Document]:
    return citations.documents(source, _citations(source))


def _citations(source: Source) -> Iterator[tuple[str, citations.Citation]]:
    for number, text, is_last in _entries(source):
        place = f"entry at line {number}"
        if is_last and text.count("{") > text.count("}"):
            raise source.error(f"is truncated: the {place} is never closed. Export it again.")
        try:
            found = [_citation(entry) for entry in _parse(text)]
        except BadRecordError as error:
            source.skip(place, str(error))
        else:
            yield from ((place, citation) for citation in found)


def _entries(source: Source) -> Iterator[tuple[int, str, bool]]:
    """Each entry's line number and text, and whether it is the last."""
    start, size = 0, 0
    lines: list[str] | None = None
    for number, line in enumerate(source.lines(), 1):
        if opening := _ENTRY_START.match(line):
            if lines:
                yield start, "\n".join(lines), False
            start, size, lines = number, 0, None if opening[1].lower() in _NOT_ENTRIES else []
        if lines is not None and line:
            lines.append(line)
            size += len(line) + 1
            if size > limits.RECORD_CHARACTERS:
                raise source.error(f"line {start} begins over {limits.RECORD_CHARACTERS:,} characters, the limit")
    if lines:
        yield start, "\n".join(lines), True


def _parse(text: str) -> list[bibtexparser.model.Entry]:
    library = bibtexparser.parse_string(text, parse_stack=[])
    # Scopus repeats fields, which makes the entry a failed block that is otherwise sound.
    blocks = [*library.entries, *(block.ignore_error_block for block in library.failed_blocks)]
    entries = [block for block in blocks if isinstance(block, bibtexparser.model.Entry)]
    if not entries or len(entries) < len(blocks):
        raise BadRecordError("is not valid BibTeX; check its braces and commas")
    return entries


def _citation(entry: bibtexparser.model.Entry) -> citations.Citation:
    values = {field.key.lower(): _unwrapped(str(field.value)) for field in reversed(entry.fields)}
    values.pop("id", None)
    if values.get("eprinttype", "").lower() in ("pubmed", "pmid"):
        values["pmid"] = values.get("eprint", "")
    citation = citations.from_named(values)
    citation.title, citation.abstract = _decoded(citation.title), _decoded(citation.abstract)
    citation.doi = citation.doi.replace("\\", "").replace("{", "").replace("}", "")
    citation.link += f" {values.get('note', '')}"
    return citation


def _unwrapped(value: str) -> str:
    value = value.strip()
    return value[1:-1] if value[:1] + value[-1:] in ("{}", '""') else value


def _decoded(text: str) -> str:
    if "\\" not in text and text.count("$") < 2:
        return text.replace("{", "").replace("}", "")
    if len(text) > limits.BIBTEX_FIELD_CHARACTERS:
        raise BadRecordError(f"has a field of more than {limits.BIBTEX_FIELD_CHARACTERS:,} characters, the limit")
    text = _BARE_SPECIAL.sub(r"\\\g<0>", text).replace(" ~", " ∼")
    # Sub- and superscripts run on in the text, as they do in every other format: Ca$^{2+}$ is Ca2+.
    text = re.sub(r"(?<!\\)[_^](?=\{)|(?<=\$)[_^]|\\text(?:sub|super)script", "", text)
    try:
        return str(_LATEX.latex_to_text(text))
    except Exception as error:  # pylatexenc raises errors of many kinds for macros that lack their arguments
        raise BadRecordError("holds LaTeX that cannot be decoded") from error
