"""Which node a mention belongs to."""

from dataclasses import dataclass

from interplay import linking
from interplay.records import Mention, MentionType


@dataclass(frozen=True, slots=True)
class Node:
    """An entity. An unlinked node gathers the mentions of one type, taxon and name that have no identifier."""

    id: str
    name: str
    type: MentionType
    linked: bool
    taxon: int | None = None


def node_of(mention: Mention) -> Node:
    name = mention.name or mention.text
    if mention.id:
        return Node(mention.id, name, mention.type, linked=True)
    key = f"unlinked:{mention.type}:{mention.taxon or ''}:{search_term(name)}"
    return Node(key, name, mention.type, linked=False, taxon=mention.taxon)


def search_term(name: str) -> str:
    """Names of punctuation alone have no normal form, and must not all become one."""
    return linking.normalise(name) or name
