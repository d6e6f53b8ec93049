"""PubTator: a title line, an abstract line, then tab-separated mentions and relations."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from interplay.errors import InterplayError
from interplay.reading import identifiers, limits
from interplay.reading.common.annotations import DEFAULT_TYPES, given_mention, locate, shifted
from interplay.reading.common.draft import Draft
from interplay.reading.skips import OnSkip, Skipped, warn
from interplay.reading.sources.source import Source
from interplay.records import Document, GivenRelation, Mention, MentionType, Section

_TEXT_LINE = re.compile(r"([^|\t]{1,200})\|([ta])\|(.*)", re.DOTALL)
_OFFSET = re.compile(r"[0-9]{1,10}")


@dataclass(slots=True)
class _Block:
    label: str
    title: str = ""
    abstract: str | None = None
    rows: list[list[str]] = field(default_factory=list)
    size: int = 0


def read(source: Source) -> Iterator[Document]:
    """Full texts come as one block a passage, all under the paper's id. They become one Document."""
    blocks = parse(source.lines(), source=source.name, on_skip=source.on_skip)
    for _, group in groupby(blocks, key=lambda block: block.id):
        passages: dict[str, Document] = {}
        size = 0
        for block in group:
            if block.text not in passages:
                passages[block.text] = block
                size += len(block.text)
            if size > limits.DOCUMENT_CHARACTERS:  # enough for the Document to be refused
                break
        yield _joined(list(passages.values()))


def _joined(passages: list[Document]) -> Document:
    first, *rest = passages
    if not rest:
        return first
    draft = Draft(first.title)
    # An untitled block's text begins with the space that would follow the title.
    draft.add("abstract", first.text[len(first.title) + bool(first.title) :])
    for passage in passages:
        shift = 0 if passage is first else draft.add("body", passage.text)
        draft.mentions += (shifted(mention, shift) for mention in passage.mentions)
        draft.relations += passage.relations
    return draft.finish([first.id])


def parse(
    lines: Iterable[str],
    types: Mapping[str, MentionType] = DEFAULT_TYPES,
    *,
    source: str = "PubTator",
    on_skip: OnSkip = warn,
) -> Iterator[Document]:
    """Yields a Document for each title line, with mentions in order of position.

    `types` maps the file's entity types, in any case, to ours; other mentions are left out. Identifiers and relation
    labels stay as written. BioREDirect's `A  B  Subject:B` line becomes a relation `Subject` from B to A.
    """
    types = {name.lower(): mention_type for name, mention_type in types.items()}
    for block in _blocks(lines, source, on_skip):
        yield _document(block, types, source, on_skip)


def _blocks(lines: Iterable[str], source: str, on_skip: OnSkip) -> Iterator[_Block]:
    block: _Block | None = None
    for number, line in enumerate(lines, 1):
        line = line.rstrip("\r\n").lstrip("\ufeff")
        if match := _TEXT_LINE.match(line):
            label, kind, text = match[1].strip(), match[2], match[3]
            if block is None or kind == "t" or label != block.label or block.abstract is not None:
                if block:
                    yield block
                block = _Block(label)
            if kind == "t":
                block.title = text
            else:
                block.abstract = text
        elif line.strip():
            label, *row = line.split("\t")
            if block and row and label.strip() == block.label:
                block.rows.append(row)
                block.size += len(line)
                if block.size > limits.RECORD_CHARACTERS:
                    raise InterplayError(f"{source}: {block.label} has over {limits.RECORD_CHARACTERS:,} characters")
            else:
                on_skip(Skipped(source, f"line {number}", "belongs to no PubTator record; left out", notice=True))
    if block:
        yield block


def _document(block: _Block, types: Mapping[str, MentionType], source: str, on_skip: OnSkip) -> Document:
    text = f"{block.title} {block.abstract}" if block.abstract else block.title
    mentions: list[Mention] = []
    relations: list[GivenRelation] = []
    for row in block.rows:
        if len(row) >= 4 and _OFFSET.fullmatch(row[0]) and _OFFSET.fullmatch(row[1]):
            mention_type = types.get(row[3].strip().lower())
            if mention_type is None:
                continue
            if span := locate(text, row[2], int(row[0]), int(row[1])):
                mentions.append(given_mention(text, span, mention_type, row[4] if len(row) > 4 else ""))
            else:
                reason = f"the annotation {row[2][:60]!r} is not at {row[0]}-{row[1]} of the text; left out"
                on_skip(Skipped(source, block.label, reason, notice=True))
        elif len(row) >= 3:
            relations.append(_relation(*(column.strip() for column in row[:3])))
    sections = (Section("title", 0, len(block.title)), Section("abstract", len(block.title) + 1, len(text)))
    return Document(
        id=identifiers.recognise(block.label) or identifiers.from_content(text, block.label),
        title=block.title,
        text=text,
        mentions=tuple(sorted(dict.fromkeys(mentions), key=lambda mention: mention.span or (0, 0))),
        sections=tuple(section for section in sections if section.start < section.end),
        relations=tuple(relations),
    )


def _relation(first: str, second: str, third: str) -> GivenRelation:
    if third.startswith("Subject:"):
        subject = third.removeprefix("Subject:")
        return GivenRelation("Subject", subject, first if subject == second else second)
    return GivenRelation(first, second, third)
