"""Records of tagged lines, where a line without a tag continues the field before it."""

import re
from collections.abc import Iterator

from interplay.reading import limits
from interplay.reading.common.citations import Citation
from interplay.reading.sources.source import Source


class TaggedRecord:
    def __init__(self, line_number: int) -> None:
        self.place = f"record at line {line_number}"
        self._fields: dict[str, list[str]] = {}
        self._size = 0

    def __contains__(self, tag: str) -> bool:
        return tag in self._fields

    def add(self, tag: str, value: str, source: Source) -> None:
        self._fields.setdefault(tag, []).append(value)
        self._size += len(value) + 10
        if self._size > limits.RECORD_CHARACTERS:
            raise source.error(f"the {self.place} has more than {limits.RECORD_CHARACTERS:,} characters, the limit")

    def values(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self._fields.get(tag, ()) if value]

    def first(self, *tags: str) -> str:
        return next(iter(self.values(*tags)), "")

    def joined(self, *tags: str) -> str:
        """All the values of the first of these tags that has any."""
        return next((" ".join(dict.fromkeys(values)) for tag in tags if (values := self.values(tag))), "")

    def citation(self, tags: dict[str, str]) -> tuple[str, Citation]:
        """The record's place, and a Citation whose fields come from these tags."""
        return self.place, Citation(**{field: self.joined(tag) for field, tag in tags.items()})


def fields(source: Source, tagged_line: re.Pattern[str]) -> Iterator[tuple[int, str, str]]:
    """Each field's line number, tag and unwrapped value. Blank lines mean nothing: exports put them anywhere."""
    start, tag, parts, size = 0, "", [""], 0
    for number, line in enumerate(source.lines(), 1):
        line = line.replace("\xa0", " ")  # from a copy through a web page
        if match := tagged_line.match(line):
            if tag:
                yield start, tag, " ".join(parts).strip()
            start, tag, parts, size = number, match[1], [line[match.end() :].strip()], 0
            if tag == "ER":  # the record is whole, even if the file breaks off after it
                yield start, tag, ""
                tag = ""
        elif tag and size <= limits.RECORD_CHARACTERS and (line := line.strip()):
            parts.append(line)
            size += len(line) + 1
    if tag:
        yield start, tag, " ".join(parts).strip()


def records(source: Source, tagged_line: re.Pattern[str], opening: str, closing: str | None) -> Iterator[TaggedRecord]:
    """Records from their opening tag to their closing tag. Stray tags between records are passed over."""
    record: TaggedRecord | None = None
    opened = False
    for number, tag, value in fields(source, tagged_line):
        if tag == opening:
            if record and opened:
                yield record
            record, opened = None, True
        record = record or TaggedRecord(number)
        record.add(tag, value, source)
        if tag == closing:
            # A record that lost its opening line is still a record if it has text.
            if opened or record.values("TI", "T1", "AB", "N2"):
                yield record
            record, opened = None, False
    if record and opened:
        if closing:
            raise source.error(f"is truncated: the {record.place} has no closing {closing} line. Export it again.")
        yield record
