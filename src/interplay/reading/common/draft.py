"""Assembles a Document's text, sections and ids in the same way for every format."""

import re
from collections.abc import Iterable

from interplay.reading import identifiers
from interplay.reading.common.prose import squeeze, strip_copyright, strip_markup
from interplay.reading.skips import BadRecordError
from interplay.records import Document, GivenRelation, Mention, Section

_LABEL_WORDS = "BACKGROUND|OBJECTIVE|AIM|PURPOSE|INTRODUCTION|METHOD|DESIGN|SETTING|RESULT|FINDING|CONCLUSION|"
_LABEL_WORDS += "DISCUSSION|SIGNIFICANCE|INTERPRETATION|SUMMARY|PATIENTS|PARTICIPANTS|OUTCOME|INTERVENTION|CONTEXT"
_LABEL = re.compile(rf"(?:^|(?<=[.?!)]) )((?=[A-Z /&,]{{0,40}}\b(?:{_LABEL_WORDS})S?\b)[A-Z][A-Z /&,()]{{2,60}}:) ")
_NO_ABSTRACT = re.compile(
    r"\[?(?:no abstract(?: available)?|(?:Publisher: )?abstract available from the publisher|n/?a|nan|null)\.?\]?",
    re.IGNORECASE,
)
_RETRACTED_TITLE = re.compile(r"\[?(?:retracted|withdrawn)(?: article)?:", re.IGNORECASE)
_NOTICE_TITLE = re.compile(r"\[?(?:retraction(?: note| notice)?(?: to| of| for)?:|notice of retraction)", re.IGNORECASE)
_YEAR = re.compile(r"(?<![0-9])(?:1[6-9]|20)[0-9]{2}")


def year_in(text: str | None) -> int | None:
    match = _YEAR.search(text) if text else None
    return int(match[0]) if match else None


def clean(text: str) -> str:
    return squeeze(strip_markup(text))


class Draft:
    """A Document in the making. Only text that lies in a section is mined."""

    def __init__(self, title: str = "") -> None:
        self.title = title
        self.mentions: list[Mention] = []
        self.relations: list[GivenRelation] = []
        self._parts = [title] if title else []
        self._length = len(title)
        self._sections = [Section("title", 0, len(title))] if title else []

    @property
    def has_body(self) -> bool:
        return self._length > len(self.title)

    def add(self, name: str, text: str, *, separator: str = "\n", implies_subject: bool = False) -> int:
        """Appends a paragraph to the section of that name, or begins one. Returns the paragraph's offset."""
        if not text:
            return self._length
        previous_end = self._length
        start = first = self._append(text, separator)
        last = self._sections[-1] if self._sections else None
        if separator == "\n" and last and (last.name, last.end) == (name, previous_end) and name != "title":
            first = self._sections.pop().start
        self._sections.append(Section(name, first, self._length, implies_subject))
        return start

    def add_abstract(self, text: str, label: str | None = None) -> None:
        """Labels such as "RESULTS:" stay in the text but outside the sections, and so outside the sentences."""
        text = strip_copyright(clean(text))
        if not text or _NO_ABSTRACT.fullmatch(text):
            return
        if label:
            self._append(f"{squeeze(label).rstrip(':')}:", " ")
        for index, piece in enumerate(_LABEL.split(text) if ": " in text else [text]):
            if index % 2:
                self._append(piece, " ")
            else:
                self.add("abstract", piece, separator=" ")

    def finish(
        self,
        ids: Iterable[str | None] = (),
        *,
        label: str = "",
        year: int | None = None,
        version: int | None = None,
        retracted: bool = False,
        retraction_notice: bool = False,
    ) -> Document:
        """The first of `ids` that is known becomes the id. Without any, one is made from `label` and the text."""
        text = "".join(self._parts)
        known = list(dict.fromkeys(filter(None, ids)))
        if not text and not known:
            raise BadRecordError("has no title and no text")
        sections = self._sections
        if retraction_notice or _NOTICE_TITLE.match(self.title):
            # A notice quotes the claim that it withdraws, which must not become evidence.
            sections = [Section("retraction notice", 0, 0)]
        return Document(
            id=known[0] if known else identifiers.from_content(text, label),
            title=self.title,
            text=text,
            mentions=tuple(sorted(dict.fromkeys(self.mentions), key=lambda mention: mention.span or (-1, -1))),
            sections=tuple(sections),
            relations=tuple(self.relations),
            other_ids=tuple(known[1:]),
            year=year,
            version=version,
            retracted=retracted or bool(_RETRACTED_TITLE.match(self.title)),
        )

    def _append(self, text: str, separator: str) -> int:
        if self._parts:
            self._parts.append(separator if self.has_body else " ")
            self._length += 1
        self._parts.append(text)
        self._length += len(text)
        return self._length - len(text)
