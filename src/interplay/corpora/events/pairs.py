"""Gathers claims and doubts about pairs of mentions into an AnnotatedDocument."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from interplay.corpora.annotations import AnnotatedDocument, Reading, Statement
from interplay.corpora.mapping import EVENT_LABELS, EVERYTHING, MODIFYING, PHYSICAL, REGULATION, Denials
from interplay.records import Assertion, Document, Mention, MentionType, Section

_FAMILIES = (PHYSICAL, MODIFYING, REGULATION)
_Pair = tuple[int, int]


def document_of(document_id: str, text: str, mentions: Iterable[Mention] = ()) -> Document:
    """A Document whose title is the first line of the text."""
    title, _, rest = text.partition("\n")
    sections = (Section("title", 0, len(title)), Section("body", len(title) + 1, len(title) + 1 + len(rest)))
    return Document(document_id, title, f"{title} {rest}", tuple(mentions), sections)


class PairLabels:
    """Keeps one Statement for each pair and family of relations, wide enough for every claim made about it."""

    def __init__(self, document: Document, denied: Denials) -> None:
        self._document = document
        self._denied = denied
        self._claims: defaultdict[tuple[_Pair, frozenset[str]], list[Statement]] = defaultdict(list)
        self._doubts: defaultdict[_Pair, set[str]] = defaultdict(set)

    def claim(self, source: int, target: int, label: str, assertions: Iterable[Assertion]) -> None:
        reading = replace(EVENT_LABELS[label], assertions=frozenset(assertions))
        family = next(family for family in _FAMILIES if family & reading.relations)
        source_type, target_type = self._types((source, target))
        if reading.directed:
            expressible = target_type == "protein" and (source_type == "protein" or family is REGULATION)
        else:
            expressible = "protein" in (source_type, target_type)
            source, target = _ordered(source, target)
        if not expressible:
            self.doubt(source, target)
        elif source != target:
            self._claims[_ordered(source, target), family].append(Statement(source, target, reading, label))

    def doubt(self, first: int, second: int, relations: frozenset[str] = EVERYTHING) -> None:
        """Stops the corpus from denying these relations of the pair."""
        if first != second:
            self._doubts[_ordered(first, second)] |= relations

    def doubt_unless_claimed(self, first: int, second: int, relations: frozenset[str]) -> None:
        if not any((_ordered(first, second), family) in self._claims for family in _FAMILIES):
            self.doubt(first, second, relations)

    def annotated(self, tagged: frozenset[MentionType] = frozenset(), marks_negation: bool = True) -> AnnotatedDocument:
        statements = []
        for (pair, family), claims in self._claims.items():
            if len({claim.source for claim in claims}) == 1:
                statements.append(_widest(claims))
            else:
                self.doubt(*pair, family)
        denied_pairs = {}
        for pair, doubted in self._doubts.items():
            first, second = sorted(self._types(pair))
            if denied := self._denied.get((first, second)):
                denied_pairs[pair] = denied - doubted
        return AnnotatedDocument(self._document, tagged, tuple(statements), self._denied, denied_pairs, marks_negation)

    def _types(self, pair: _Pair) -> list[MentionType]:
        return [self._document.mentions[index].type for index in pair]


def _ordered(first: int, second: int) -> _Pair:
    return min(first, second), max(first, second)


def _widest(claims: list[Statement]) -> Statement:
    readings = [claim.reading for claim in claims]
    reading = Reading(
        relations=frozenset().union(*(reading.relations for reading in readings)),
        directed=readings[0].directed,
        aspects=frozenset().union(*(reading.aspects for reading in readings)),
        assertions=frozenset().union(*(reading.assertions for reading in readings)),
    )
    return replace(claims[0], reading=reading, label="; ".join(sorted({claim.label for claim in claims})))
