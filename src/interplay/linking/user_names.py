"""The user's own table of names, which overrides the index."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from interplay.errors import InterplayError
from interplay.linking.given import to_curie
from interplay.linking.index import NameIndex, Rank, name_key
from interplay.linking.matching import MAX_NAME_LENGTH
from interplay.linking.spelling import normalise
from interplay.linking.variants import variants
from interplay.reading import read_rows
from interplay.records import MENTION_TYPES, MentionType

_HEADINGS = {
    heading: column
    for column, headings in {
        "name": "name names text mention term symbol genesymbol genename drugname",
        "id": "id identifier curie",
        "type": "type entitytype kind",
        "label": "label preferredname displayname",
        "synonyms": "synonyms synonym aliases alias",
    }.items()
    for heading in headings.split()
}
_TYPES: dict[str, MentionType] = {**{kind: kind for kind in MENTION_TYPES}, "gene": "protein", "drug": "chemical"}
_CURIE = re.compile(r"[A-Za-z][\w.-]*:[^\s,;|]+")
_DATE = re.compile(r"\d{1,2}-(?:Mar|Sep|Oct|Dec)|(?:Mar|Sep|Oct|Dec)-\d\d|\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{4}")
#: How far down the header may stand, below a title.
_HEADER_ROWS = 20


@dataclass(frozen=True, slots=True)
class OwnName:
    #: None keeps the name unlinked.
    id: str | None
    name: str | None


class UserNames:
    def __init__(self, path: Path, index: NameIndex) -> None:
        self._index = index
        self._identifiers: dict[tuple[str, MentionType], str | None] = {}
        self._labels: dict[str, str] = {}
        self._first_names: dict[str, str] = {}
        for row in _records(path):
            try:
                self._add(row)
            except ValueError as error:
                raise InterplayError(f"{path}, in the row for {row.get('name', '')[:60]!r}: {error}") from error
        if not self._identifiers:
            raise InterplayError(f"{path}: holds no names; it needs the columns name and id")

    def find(self, spellings: Sequence[str], mention_type: MentionType, *, rewrite: bool = False) -> OwnName | None:
        """The row for the first spelling that has one. With `rewrite`, "mutant X" finds the row for X."""
        if rewrite:
            rewritten = (variant for name in spellings for variant in variants(name[:MAX_NAME_LENGTH], mention_type))
            spellings = [*spellings, *(variant.name for variant in rewritten if not variant.described_as)]
        for spelling in spellings:
            key = (name_key(spelling, mention_type), mention_type)
            if key in self._identifiers:
                identifier = self._identifiers[key]
                return OwnName(identifier, self.label(identifier) if identifier else None)
        return None

    def label(self, identifier: str) -> str | None:
        entry = self._index.entry(identifier)
        return self._labels.get(identifier) or (entry.name if entry else self._first_names.get(identifier))

    def _add(self, row: dict[str, str]) -> None:
        name, kind = row.get("name", ""), row.get("type", "").lower()
        if not name:
            raise ValueError(f"the id {row.get('id', '')!r} has no name")
        if _DATE.fullmatch(name):
            raise ValueError(f"that is a date; a spreadsheet may have made it from a name such as SEPT2")
        if kind and kind not in _TYPES:
            raise ValueError(f"the type is {kind!r}, not one of {', '.join(_TYPES)}")
        identifier = self._identifier(row.get("id", ""))
        if identifier:
            self._first_names.setdefault(identifier, name)
            if row.get("label"):
                self._labels.setdefault(identifier, row["label"])
        for spelling in (name, *filter(None, map(str.strip, re.split(r"[|;]|, ", row.get("synonyms", ""))))):
            for mention_type in [_TYPES[kind]] if kind else MENTION_TYPES:
                earlier = self._identifiers.setdefault((name_key(spelling, mention_type), mention_type), identifier)
                if earlier != identifier:
                    raise ValueError(
                        f"{spelling!r} is {identifier or '-'} here, but {earlier or '-'} in an earlier row"
                    )

    def _identifier(self, written: str) -> str | None:
        if written == "-":
            return None
        # A bare number could be HGNC's or NCBI's, so it is not read as a protein's.
        curie = to_curie(re.sub(r"\s*:\s*", ":", written), "chemical", self._index)
        if _CURIE.fullmatch(curie):
            return curie
        for identifier, rank in self._index.exact(written, "protein").items():
            entry = self._index.entry(identifier)
            if entry and entry.name == written and rank <= Rank.OFFICIAL:
                return identifier
        raise ValueError(
            f"the id {written!r} is neither a prefixed id, such as HGNC:6840 or NCBIGene:5604, nor an approved gene "
            "symbol; write - to keep a name unlinked"
        )


def _records(path: Path) -> Iterator[dict[str, str]]:
    """Each row by column. Without a header, the columns are name, id and type."""
    rows = [row for row in read_rows(path) if any(row) and not row[0].startswith("#")]
    columns: list[str | None] = ["name", "id", "type"]
    for position, row in enumerate(rows[:_HEADER_ROWS]):
        headings = [_HEADINGS.get(normalise(cell)) for cell in row]
        if "name" in headings and "id" in headings:
            header, columns = row, headings
            rows = [row for row in rows[position + 1 :] if row != header]
            break
    for row in rows:
        yield {column: cell for column, cell in reversed(list(zip(columns, row, strict=False))) if column}
