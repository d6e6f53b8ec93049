"""Identifiers that arrive with the input."""

import re

from interplay.linking.index import NameIndex
from interplay.records import MentionType

_LIST = re.compile(r"\s*[,;|]\s*")
_FORMS = (
    ("MESH", re.compile(r"(?:MESH:|MSH:)?([CD][0-9]{6}(?:[0-9]{3})?)", re.IGNORECASE)),
    ("NCBIGene", re.compile(r"(?:NCBI[ _]?Gene|Entrez(?:[ _]?Gene)?|Gene(?:ID)?): ?([0-9]+)", re.IGNORECASE)),
    ("HGNC", re.compile(r"(?:HGNC:)+([0-9]+)", re.IGNORECASE)),
    ("UniProt", re.compile(r"(?:UniProt(?:KB)?|UP):([A-Z0-9]{6,10})", re.IGNORECASE)),
)
#: What corpora write where their makers found no identifier.
_NONE = frozenset({"", "-", "-1", "None", "MESH:-1"})


def to_curie(identifier: str, mention_type: MentionType, index: NameIndex) -> str:
    """One identifier as Interplay writes it. A human gene's becomes HGNC's; one of an unknown form stays as it is."""
    identifier = identifier.strip()
    if mention_type == "protein" and identifier.isdecimal():
        identifier = f"NCBIGene:{identifier}"
    for space, form in _FORMS:
        if match := form.fullmatch(identifier):
            curie = f"{space}:{match[1].upper()}"
            return (index.equivalent(curie) if space in ("NCBIGene", "UniProt") else None) or curie
    return identifier


def given_identifier(written: str, mention_type: MentionType, index: NameIndex) -> str | None:
    """A list becomes its members' family where they make one, and otherwise stays a list."""
    curies = sorted({to_curie(part, mention_type, index) for part in _LIST.split(written.strip()) if part not in _NONE})
    if len(curies) > 1 and (family := index.family(curies)):
        return family
    return ",".join(curies) or None
