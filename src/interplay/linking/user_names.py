"""The user's own table of names, which overrides the index."""

import re
from collections import defaultdict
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
        "name": "name names text mention term gene protein drug compound symbol genesymbol genename drugname",
        "id": "id identifier curie hgnc hgncid mesh meshid",
        "type": "type entitytype kind",
        "label": "label preferredname displayname",
        "synonyms": "synonyms synonym aliases alias",
    }.items()
    for heading in headings.split()
}
_TYPES: dict[str, MentionType] = {**{kind: kind for kind in MENTION_TYPES}, "gene": "protein", "drug": "chemical"}
_CURIE = re.compile(r"[A-Za-z][\w.-]*:[^\s,;|]+")
_SYNONYMS = re.compile(r"\s*[|;]\s*|,\s+")
_DATE = re.compile(r"\d{1,2}-(?:Mar|Sep|Oct|Dec)|(?:Mar|Sep|Oct|Dec)-\d\d|\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{4}")
#: How far down the header may stand, below a title.
_HEADER_ROWS = 20


@dataclass(frozen=True, slots=True)
class OwnName:
    #: None keeps the name unlinked.
    id: str | None
    name: str | None


@dataclass(frozen=True, slots=True)
class _Row:
    names: list[str]
    id: str
    type: str
    label: str


class UserNames:
    def __init__(self, path: Path, index: NameIndex) -> None:
        self._index = index
        self._identifiers: dict[tuple[str, MentionType], str | None] = {}
        self._labels: dict[str, str] = {}
        self._first_names: dict[str, str] = {}
        for row in _rows(path):
            try:
                self._add(row)
            except ValueError as error:
                raise InterplayError(f"{path}, in the row for {[*row.names, row.id][0][:60]!r}: {error}") from error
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

    def _add(self, row: _Row) -> None:
        if not row.names:
            raise ValueError("there is an id but no name")
        identifier = self._identifier(row.id)
        if identifier:
            self._first_names.setdefault(identifier, row.names[0])
            if row.label:
                self._labels.setdefault(identifier, " ".join(row.label.split()))
        for name in row.names:
            if _DATE.fullmatch(name):
                raise ValueError(f"{name!r} is a date; a spreadsheet may have made it from a name such as SEPT2")
            for mention_type in self._types(normalise(row.type), identifier):
                earlier = self._identifiers.setdefault((name_key(name, mention_type), mention_type), identifier)
                if earlier != identifier:
                    raise ValueError(f"{name!r} is {identifier or '-'} here, but {earlier or '-'} in an earlier row")

    def _types(self, written: str, identifier: str | None) -> Sequence[MentionType]:
        if written:
            if written not in _TYPES:
                raise ValueError(f"the type is {written!r}, not one of {', '.join(_TYPES)}")
            return [_TYPES[written]]
        # A peptide may be tagged as either, but a gene's row must not catch the disease that is named like it.
        if entry := self._index.entry(identifier or ""):
            return ["disease"] if entry.type == "disease" else ["protein", "chemical"]
        return MENTION_TYPES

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
            "symbol; write - to keep a name unlinked. A header must call the columns name and id"
        )


def _rows(path: Path) -> Iterator[_Row]:
    """Without a header, the columns are name, id and type."""
    rows = [row for row in read_rows(path) if any(row)]
    columns: list[str | None] = ["name", "id", "type"]
    for position, row in enumerate(rows[:_HEADER_ROWS]):
        headings = [_HEADINGS.get(normalise(cell)) for cell in row]
        if "id" in headings and {"name", "synonyms"} & {*headings}:
            header, columns = row, headings
            rows = [row for row in rows[position + 1 :] if row != header]
            break
    for row in rows:
        if not row[0].startswith("#"):
            cells: dict[str | None, list[str]] = defaultdict(list)
            for column, cell in zip(columns, row, strict=False):
                cells[column] += filter(None, _SYNONYMS.split(cell) if column == "synonyms" else [cell])
            identifier, kind, label = (next(iter(cells[column]), "") for column in ("id", "type", "label"))
            yield _Row(cells["name"] + cells["synonyms"], identifier, kind, label)
