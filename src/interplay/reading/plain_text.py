"""Plain text. Hard-wrapped lines are joined; paragraphs, headings and list items stay on lines of their own."""

import re
from collections.abc import Iterator
from itertools import pairwise

from interplay.errors import InterplayError
from interplay.reading import identifiers, limits
from interplay.reading.common import headings, prose
from interplay.reading.sources.source import Source
from interplay.records import Document, Section

#: A longer file becomes several Documents, cut between paragraphs, so that memory stays flat.
_PART_CHARACTERS = 2_000_000
_NARROWEST_WRAP = 30

_BLOCK = re.compile(r"^[^\S\n]*+\S.*(?:\n[^\S\n]*+\S.*)*+", re.MULTILINE)
_LINE = re.compile(r"\S(?:.*\S)?")
_CONTINUATION = re.compile(r"[a-z]+(?![\w-]*[A-Z0-9])")
# No title, heading or sentence ends like this.
_DANGLING = re.compile(
    r"""(?:[,(/-]|\b(?:Figs?|al|e\.g|i\.e|vs)\.
    |\b(?:an?|the|of|in|to|by|and|or|with|for|that|is|are|was|were|on|from)
    |(?:binds|inhibits|blocks|induces|activates|regulates|ylates|inates|stimulates|represses|suppresses))\Z""",
    re.VERBOSE,
)
_LIST_ITEM = re.compile(r"[-*•–#]{1,6} |[0-9]{1,2}[.)] +[A-Z]")
_SENTENCE_OPENER = re.compile(r"(?:The|We|This|These|In|Here|It|Our|An?|Although|However|To)\b(?!-)")
_STOP = re.compile(r"[.?!][\"'”’)\]]{0,2}\Z")
_LINE_END_HYPHEN = re.compile(r"(?<=\w)-\n *(?!(?:and|or|to)\b)(?=\w)")
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")


def read(source: Source) -> Iterator[Document]:
    empty = True
    for part in _parts(source):
        text = "\n".join(map(str.rstrip, prose.strip_markup(part).replace("\xa0", " ").split("\n"))).strip()
        if text:
            empty = False
            yield _document(prose.mend_hyphens(_LINE_END_HYPHEN.sub(prose.LINE_END_HYPHEN, text)), None)
    if empty:
        raise source.error("is empty")


def from_text(text: str, id: str | None = None) -> Document:
    """A Document whose offsets are those of `text`. Without `id`, one is made from the text."""
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise InterplayError(f"the text has more than {limits.DOCUMENT_CHARACTERS:,} characters, the limit")
    return _document(re.sub("[\ud800-\udfff]", "\ufffd", text).replace("\r\n", " \n"), id)


def unwrap(text: str) -> str:
    """Turns each line end that merely wraps a paragraph into a space. No offset changes."""
    return _BLOCK.sub(lambda block: _unwrap_block(block[0]), text) if "\n" in text else text


def _document(text: str, id: str | None) -> Document:
    text = unwrap(text)
    return Document(id or identifiers.from_content(text), "", text, sections=_sections(text))


def _parts(source: Source) -> Iterator[str]:
    pending = ""
    for text in source.texts():
        pending = (pending + text).lstrip()
        while len(pending) > _PART_CHARACTERS:
            cuts = (
                pending.rfind(mark, _PART_CHARACTERS // 2, _PART_CHARACTERS) for mark in ("\n\n", ".\n", "\n", ". ")
            )
            cut = next((cut + 1 for cut in cuts if cut >= 0), None)
            if cut is None:
                raise source.error(f"has {_PART_CHARACTERS // 2:,} characters with no line or sentence end, the limit")
            yield pending[:cut]
            pending = pending[cut:].lstrip()
    yield pending


def _unwrap_block(block: str) -> str:
    raw_lines = block.split("\n")
    lines = [line.strip() for line in raw_lines]
    width = max(map(len, lines))
    # Without a stop or a wide line, lines that begin in lower case are a list, not a sentence.
    is_prose = width >= 2 * _NARROWEST_WRAP or any(_STOP.search(line[-3:]) or ". " in line for line in lines)
    running_on = [
        bool(_DANGLING.search(line[-12:]) or (is_prose and _CONTINUATION.match(following[:60])))
        for line, following in pairwise(lines)
    ]
    is_wrapped = width >= _NARROWEST_WRAP and (
        any(running_on) or (bool(_STOP.search(lines[-1][-3:])) and not any(_STOP.search(x[-3:]) for x in lines[:-1]))
    )
    pieces = [raw_lines[0]]
    for (line, following), runs_on, raw in zip(pairwise(lines), running_on, raw_lines[1:], strict=True):
        is_full = len(line) + 1 + len(following.partition(" ")[0]) > 0.8 * width
        if (_LIST_ITEM.match(following) and not runs_on) or line.startswith("#") or _is_heading(line, following):
            joined = False
        else:
            joined = runs_on or (is_wrapped and is_full and not _SENTENCE_OPENER.match(following))
        pieces += (" " if joined else "\n", raw)
    return "".join(pieces)


def _is_heading(*lines: str) -> bool:
    return any(not line[0].islower() and headings.section_name(line) for line in lines)


def _sections(text: str) -> tuple[Section, ...]:
    """Follows the usual headings. Dated lines after "References", and copyright lines, lie in no section."""
    sections: list[Section] = []
    name, adjoining = "text", False
    for line in _LINE.finditer(text):
        if _is_heading(line[0]):
            heading = headings.section_name(line[0])
            name, adjoining = "text" if heading in (None, headings.BACK_MATTER) else str(heading), False
        elif (name == headings.REFERENCES and _YEAR.search(line[0])) or (
            prose.COPYRIGHT.match(line[0]) and len(line[0]) < 300
        ):
            adjoining = False
        else:
            start = sections.pop().start if adjoining else line.start()
            kept = len(prose.strip_closing_copyright(line[0]))
            sections.append(Section("text" if name == headings.REFERENCES else name, start, line.start() + kept))
            adjoining = kept == len(line[0])
    return tuple(sections) or (Section("text", 0, 0),)
