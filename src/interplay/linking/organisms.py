"""Whose gene a mention is, from the organisms that its document names."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from interplay.linking.index import NameIndex, Rank
from interplay.linking.matching import Match
from interplay.linking.organism_names import MAMMAL, MAMMALIAN_SETTING, ORGANISMS, PATHOGENS, VIRAL_GENES, Organism
from interplay.linking.spelling import normalise
from interplay.records import Span

_SOME_MAMMAL = Organism(MAMMAL)
_CUES = {word.encode(): cue for word, cue in {**dict.fromkeys(MAMMALIAN_SETTING, _SOME_MAMMAL), **ORGANISMS}.items()}
_WORDS_ONLY = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))

# An organism that is only the laboratory's tool, a food or part of another name says nothing about whose genes these are.
_TOOL_AFTER = re.compile(
    rb"\w+ +(?:(?:two|2|one|three|tri) +hybrid|artificial|oocytes?|laevis oocytes?|expression|expressed|lps|"
    rb"lipopolysaccharide|endotoxin|toxins?|derived|extracts?|oil|bran|germ agglutinin|ovalbumin|chorioallantoic|"
    rb"vectors?|mediated|free|based)\b|insect cell|chicken ovalbumin"
)
_TOOL_BEFORE = re.compile(
    rb"(?:(?:expressed|expression|produced|purified|synthesized) (?:\w+ +){0,3}?(?:in|from) +(?:e|escherichia)|"
    rb"polyposis|medicinal) +$"
)
_ATTRIBUTIVE = re.compile(rb" *(?:(?:1|2|16|18|cov|type|gene|protein|kinase|encoded|recombinant|mutant) +){0,3}")
_LOCATIVE = re.compile(rb" *(?:(?:genes?|proteins?) +)?(?:of|from) +(?:(?:the|budding|fission|[a-z]) +){0,2}")
_SENTENCE_END = re.compile(r"[.!?](?<!\b[A-Z]\.)\s+(?![a-z]{3,}\b)|\n")
_BACTERIAL_SPELLING = re.compile(r"[a-z]{3}[A-Z]")
_YEAST_SPELLING = re.compile(r"[A-Z][a-z]{2}[0-9]+p")


class _Cue(NamedTuple):
    start: int
    end: int
    organism: Organism
    #: False for a word, such as "patients", that only shows the setting.
    names_it: bool


class Setting:
    """The organisms of one text."""

    def __init__(self, text: str, title_length: int, index: NameIndex) -> None:
        self._text = text
        self._index = index
        # One byte a character, so offsets carry over.
        self._plain = b" " + text.encode("ascii", "replace").translate(_WORDS_ONLY) + b" "
        self.words = set(self._plain.split())
        self._cues = sorted(cue for word in self.words & _CUES.keys() for cue in self._occurrences(word))
        self._starts = [cue.start for cue in self._cues]
        self._votes: Counter[str] = Counter()
        taxa: dict[str, set[int | None]] = {}
        for cue in self._cues:
            self._votes[cue.organism.group] += 3 if cue.start < title_length else 1
            taxa.setdefault(cue.organism.group, set()).add(cue.organism.taxon)
        if "fungus" in taxa:
            taxa["fungus"].discard(None)  # "yeast" is short for the species named
        self._organisms = {group: Organism(group, ids.pop() if len(ids) == 1 else None) for group, ids in taxa.items()}
        self._sentence_ends: list[int] | None = None

    def named_beside(self, span: Span) -> Organism | None:
        """The organism in "yeast Rad51", or in "Rad51 of yeast"."""
        start, end = span
        after = bisect_left(self._starts, end)
        if after and (cue := self._cues[after - 1]).names_it:
            if cue.start == start and cue.end < end:
                return self._species(cue.organism)
            if 0 < start - cue.end < 40 and self._joins(cue.end, start, _ATTRIBUTIVE):
                return self._species(cue.organism)
        if after < len(self._cues) and (cue := self._cues[after]).names_it:
            if cue.start - end < 40 and cue.organism.group not in PATHOGENS and self._joins(end, cue.start, _LOCATIVE):
                return self._species(cue.organism)
        return None

    def infer(self, span: Span | None, match: Match, named_elsewhere: Sequence[Organism]) -> Organism:
        """For a mention with no organism beside it, given those beside the same name elsewhere in the text."""
        if len({organism.group for organism in named_elsewhere}) == 1:
            first = named_elsewhere[0]
            if self._votes[first.group] >= self._votes[MAMMAL]:
                return first if len(set(named_elsewhere)) == 1 else Organism(first.group)
        if self._votes.keys() == {MAMMAL}:
            return self._organisms[MAMMAL]
        namesakes = self._namesakes(match)
        if not self._votes:
            # "Rad53" is an alias of a human gene, but with no mammal in sight it is more likely the yeast's own.
            return Organism("other") if namesakes and match.rank >= Rank.SYNONYM else _SOME_MAMMAL
        groups = [group for group in self._votes if self._may_own(group, match, namesakes)]
        if not groups:
            return self._organisms.get(MAMMAL, _SOME_MAMMAL)
        rival = max(groups, key=lambda group: (self._votes[group], group))
        nearby = self._groups_in_sentence(span) & {MAMMAL, *groups}
        if len(nearby) == 1 and (MAMMAL in nearby or nearby & namesakes):
            return self._organisms[nearby.pop()]
        weight = 2 if rival in namesakes else 1
        return self._organisms[rival if weight * self._votes[rival] > self._votes[MAMMAL] else MAMMAL]

    def _may_own(self, group: str, match: Match, namesakes: set[str]) -> bool:
        if group == MAMMAL:
            return False
        if group not in PATHOGENS or group in namesakes:
            return True
        # A well-known human name in a paper on a pathogen is the host's.
        known = bool(match.best) and match.rank <= Rank.USUAL
        return group != "virus" and not known and not self._votes[MAMMAL]

    def _namesakes(self, match: Match) -> set[str]:
        if not match.best:
            return set()
        groups = set(self._index.namesakes(match.found))
        if normalise(match.found) in VIRAL_GENES:
            groups.add("virus")
        if _BACTERIAL_SPELLING.fullmatch(match.found):
            groups.add("bacterium")
        if _YEAST_SPELLING.fullmatch(match.found):
            groups.add("fungus")
        return groups

    def _occurrences(self, word: bytes) -> list[_Cue]:
        cues = []
        organism, padded = _CUES[word], b" " + word + b" "
        start = -1
        while (start := self._plain.find(padded, start + 1)) >= 0:
            if organism.group != MAMMAL and (
                _TOOL_AFTER.match(self._plain, start + 1)
                or _TOOL_BEFORE.search(self._plain, max(0, start - 60), start + 1)
            ):
                continue
            if word == b"human" and self._plain.startswith((b"immunodeficiency", b"papilloma"), start + 7):
                continue
            cues.append(_Cue(start, start + len(word), organism, organism is not _SOME_MAMMAL))
        return cues

    def _species(self, organism: Organism) -> Organism:
        return organism if organism.taxon or organism.group == MAMMAL else self._organisms[organism.group]

    def _joins(self, start: int, end: int, words: re.Pattern[bytes]) -> bool:
        return bool(words.fullmatch(self._plain, start + 1, end + 1)) and not any(
            mark in self._text[start:end] for mark in (",", ";", "(") + ((".",) if words is _ATTRIBUTIVE else ())
        )

    def _groups_in_sentence(self, span: Span | None) -> set[str]:
        if span is None:
            return set()
        if self._sentence_ends is None:
            self._sentence_ends = [0, *(end.end() for end in _SENTENCE_END.finditer(self._text)), len(self._text) + 1]
        sentence = min(bisect_right(self._sentence_ends, span[0]), len(self._sentence_ends) - 1)
        first, last = (bisect_left(self._starts, self._sentence_ends[i]) for i in (sentence - 1, sentence))
        return {cue.organism.group for cue in self._cues[first : min(last, first + 20)]}
