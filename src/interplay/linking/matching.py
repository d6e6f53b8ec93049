"""What a name may stand for, before its document is consulted."""

import re
from collections import deque
from dataclasses import dataclass, field, replace
from functools import lru_cache

from interplay.linking.index import Candidates, NameIndex, Rank
from interplay.linking.variants import Variant, members, variants
from interplay.records import MentionType

#: A longer mention is no name, and stays unlinked.
MAX_NAME_LENGTH = 300
_MAX_VARIANTS = 16
_PHOSPHO = re.compile(r"(?:p-?|P-)(?=[A-Z][A-Za-z])")


@dataclass(frozen=True, slots=True)
class Match:
    candidates: Candidates = field(default_factory=dict)
    #: The candidates of the best rank. More than one makes the name ambiguous.
    best: tuple[str, ...] = ()
    #: The form of the name that was found, and whether that is the name as written.
    found: str = ""
    exact: bool = False

    @property
    def rank(self) -> int:
        return self.candidates[self.best[0]]


NO_MATCH = Match()


class Matcher:
    def __init__(self, index: NameIndex) -> None:
        self._index = index
        self._remembered = lru_cache(maxsize=32768)(self._match)

    def match(self, name: str, mention_type: MentionType) -> Match:
        return self._remembered(name, mention_type) if len(name) <= MAX_NAME_LENGTH else NO_MATCH

    def _match(self, name: str, mention_type: MentionType) -> Match:
        # "p-ERK" is phosphorylated ERK, although it is spelt like the kinase PERK.
        if mention_type == "protein" and (phospho := _PHOSPHO.match(name)):
            plain = self.match(name[phospho.end() :], mention_type)
            if plain.best and plain.rank <= Rank.USUAL:
                return replace(plain, exact=False)
        queue = deque([Variant(" ".join(name.split()))])
        tried: list[Variant] = []
        while queue and len(tried) < _MAX_VARIANTS:
            variant = queue.popleft()
            if variant in tried or not variant.name:
                continue
            if candidates := self._candidates(variant, mention_type):
                rank = min(candidates.values())
                best = tuple(identifier for identifier in candidates if candidates[identifier] == rank)
                return Match(candidates, best, variant.name, exact=not tried)
            tried.append(variant)
            steps = variants(variant.name, mention_type)
            queue.extend(Variant(step.name, step.described_as or variant.described_as) for step in steps)
        return NO_MATCH

    def _candidates(self, variant: Variant, mention_type: MentionType) -> Candidates:
        candidates = self._index.exact(variant.name, mention_type) or self._index.loose(variant.name, mention_type)
        if not candidates and mention_type == "protein":
            candidates = self._joint(members(variant.name))
        if not variant.described_as:
            return candidates
        return {
            identifier: rank
            for identifier, rank in candidates.items()
            if rank == min(candidates.values())
            and (entry := self._index.entry(identifier))
            and variant.described_as in entry.description.lower()
        }

    def _joint(self, names: list[str]) -> Candidates:
        """Several names for one gene, as in "p21/WAF1", or all the members of one family, as in "Smad2/3"."""
        parts = [self._index.exact(name, "protein") for name in names]
        if not parts or not all(parts):
            return {}
        firsts = [next(iter(part)) for part in parts]
        rank = max(min(part.values()) for part in parts)
        if len(set(firsts)) == len(parts) and (family := self._index.family(firsts)):
            return {family: rank}
        # Two approved symbols are two genes, even if one is also an old alias of the other.
        named = [first for first, name in zip(firsts, names, strict=True) if self._is_called(first, name)]
        shared = [identifier for identifier in parts[0] if all(identifier in part for part in parts)]
        return {identifier: rank for identifier in shared if all(identifier == other for other in named)}

    def _is_called(self, identifier: str, name: str) -> bool:
        entry = self._index.entry(identifier)
        return entry is not None and entry.name.lower() == name.lower()
