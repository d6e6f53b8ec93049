"""The name index: what each name may stand for, and what is known about each identifier."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

from interplay.linking.spelling import cased, is_case_sensitive, loose_key, normalise
from interplay.linking.tables import Table
from interplay.records import MentionType

SHIPPED = Path(__file__).parents[1] / "data" / "names"


class Rank(IntEnum):
    """How strong a claim an entry has on a name. Only entries of the best rank compete for it."""

    CURATED = 0  # FamPlex's readings, and MeSH's own headings
    USUAL = 1  # what the training corpora nearly always mean by it
    OFFICIAL = 2  # an approved gene symbol or name
    SYNONYM = 3
    RARE = 4  # rodent synonyms, brand lists and other ontologies


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    name: str
    type: MentionType
    #: A gene's approved name, or "drug" for a medicine.
    description: str = ""


#: The identifiers that a name may stand for, best first.
Candidates = dict[str, int]


def name_key(name: str, mention_type: MentionType) -> str:
    key = normalise(name)
    return f"{key} {cased(name)}" if is_case_sensitive(key, mention_type) else key


def members_key(identifiers: Iterable[str]) -> str:
    return "+".join(sorted(set(identifiers)))


class NameIndex:
    """Each table is opened on first use."""

    def __init__(self, folder: Path) -> None:
        self._table = cache(lambda name: Table(folder, name))
        self.entry = lru_cache(maxsize=16384)(self._entry)
        self.namesakes = lru_cache(maxsize=16384)(self._namesakes)

    def exact(self, name: str, mention_type: MentionType) -> Candidates:
        return self._candidates(name_key(name, mention_type), mention_type)

    def loose(self, name: str, mention_type: MentionType) -> Candidates:
        key = loose_key(name, mention_type)
        return self._candidates(f"~{key}", mention_type) if key else {}

    def cross_references(self, identifier: str) -> dict[str, str]:
        cells = self._table("entries").get(identifier)[3:]
        return {space: value for space, value in zip(("NCBIGene", "UniProt"), cells, strict=False) if value}

    def equivalent(self, identifier: str) -> str | None:
        """The HGNC id of a human NCBI Gene or UniProt id."""
        return next(iter(self._table("equivalents").get(identifier)), None)

    def family(self, members: Iterable[str]) -> str | None:
        """The family or complex that has exactly these members."""
        return self.equivalent(members_key(members))

    def _namesakes(self, name: str) -> tuple[str, ...]:
        """The groups of non-mammals that have a gene of this name."""
        return tuple(self._table("namesakes").get(normalise(name)))

    def _entry(self, identifier: str) -> Entry | None:
        cells = self._table("entries").get(identifier)
        return Entry(identifier, cells[1], cast(MentionType, cells[0]), "".join(cells[2:3])) if cells else None

    def _candidates(self, key: str, mention_type: MentionType) -> Candidates:
        return {cell[2:]: int(cell[0]) for cell in self._table(f"{mention_type}s").get(key)}


@cache
def open_index(folder: Path = SHIPPED) -> NameIndex:
    return NameIndex(folder)
