"""Whose gene a mention is, from the organisms that its document names."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Set
from functools import cached_property
from typing import NamedTuple

from interplay.linking.index import NameIndex, Rank
from interplay.linking.matching import Match
from interplay.linking.organism_names import MAMMAL, MAMMALIAN_SETTING, ORGANISMS, PATHOGENS, VIRAL_GENES, Organism
from interplay.linking.spelling import normalise
from interplay.records import Span

_SOME_MAMMAL = Organism(MAMMAL)
_CUES = {word.encode(): cue for word, cue in {**dict.fromkeys(MAMMALIAN_SETTING, _SOME_MAMMAL), **ORGANISMS}.items()}
_WORDS_ONLY = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))

# An organism that is only a tool, a food or part of another name says nothing about whose genes these are.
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
_PARTING = re.compile(r"[,;:(\n]|(?<!\b[A-Z])\.")
_SPELLINGS = {"bacterium": re.compile(r"[a-z]{3}[A-Z]"), "fungus": re.compile(r"[A-Z][a-z]{2}[0-9]+p")}
_CUES_IN_A_SENTENCE = 20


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
        if self._votes[MAMMAL] == 1:
            taxa[MAMMAL] = {None}  # one passing word, as in "a mouse antibody", does not settle the species
        self._organisms = {group: Organism(group, ids.pop() if len(ids) == 1 else None) for group, ids in taxa.items()}
        self._only_mammals = self._votes.keys() == {MAMMAL}
        self._names: Mapping[str, Match] = {}

    def named_beside(self, span: Span, is_known_name: bool) -> Organism | None:
        """The organism in "yeast Rad51", or in "Rad51 of yeast".

        A name that the index knows whole, such as "HIV-1 Tat interactive protein 2", may begin with any organism.
        """
        start, end = span
        after = bisect_left(self._starts, end)
        if after and (cue := self._cues[after - 1]).names_it and cue.end < end:
            inside = cue.start >= start and (cue.organism.group == MAMMAL or not is_known_name)
            if inside or self._joins(cue.end, start, _ATTRIBUTIVE):
                return self._species(cue.organism)
        if after < len(self._cues):
            cue = self._cues[after]
            if cue.names_it and cue.organism.group not in PATHOGENS and self._joins(end, cue.start, _LOCATIVE):
                return self._species(cue.organism)
        return None

    def infer(self, span: Span | None, match: Match, named_elsewhere: Set[Organism]) -> Organism:
        """For a mention with no organism beside it, given those beside the same name elsewhere in the text."""
        if named_elsewhere and len({organism.group for organism in named_elsewhere}) == 1:
            first = next(iter(named_elsewhere))
            if self._votes[first.group] >= self._votes[MAMMAL]:
                return first if len(named_elsewhere) == 1 else Organism(first.group)
        mammal = self._organisms.get(MAMMAL, _SOME_MAMMAL)
        if self._only_mammals:
            return mammal
        if not self._votes:
            return self._by_names_alone(match)
        namesakes = self._namesakes(match)
        groups = [group for group in self._votes if self._may_own(group, match, namesakes)]
        if not groups:
            return mammal
        rival = max(groups, key=lambda group: (self._votes[group], group))
        nearby = self._groups_in_sentence(span) & {MAMMAL, *groups}
        if nearby == {MAMMAL}:
            return mammal
        if len(nearby) == 1:
            # Human symbols are written in capitals, so one passing word does not take such a name away.
            (group,) = nearby
            outweighed = match.found.isupper() and self._votes[MAMMAL] >= 4 * self._votes[group]
            if match.found.istitle() or (group in namesakes and not outweighed):
                return self._organisms[group]
        weight = 2 if rival in namesakes else 1
        return self._organisms[rival] if weight * self._votes[rival] > self._votes[MAMMAL] else mammal

    def consider(self, names: Mapping[str, Match]) -> None:
        """Takes in the text's protein names, which hint at an organism where it names none."""
        self._names = names

    def _by_names_alone(self, match: Match) -> Organism:
        """Beside Mec1 and Dun1, which only yeasts have, Rad53 is the yeast's, though CHEK2 has that alias."""
        if group := _group_by_spelling(match):
            return Organism(group)
        if (namesakes := self._namesakes(match)) and (groups := namesakes & self._hinted):
            return Organism(min(groups))
        return _SOME_MAMMAL

    @cached_property
    def _hinted(self) -> set[str]:
        """The groups that more names point to than to mammals. It takes two mere aliases to count as one hint."""
        hints: Counter[str] = Counter()
        for name, match in self._names.items():
            if not match.best or (match.rank >= Rank.SYNONYM and name.istitle()):
                hints.update(dict.fromkeys(self._index.namesakes(name), 1 if match.best else 2))
        if not hints:
            return set()
        human = sum(bool(match.best) and not self._namesakes(match) for match in self._names.values())
        return {group for group, count in hints.items() if count // 2 > human}

    def _may_own(self, group: str, match: Match, namesakes: set[str]) -> bool:
        if group == MAMMAL:
            return False
        if group not in PATHOGENS or group in namesakes:
            return True
        if group == "virus" or self._votes[MAMMAL]:
            return False
        # A well-known human name in a paper on a pathogen is the host's, unless it is an enzyme that any cell has.
        known = bool(match.best) and (match.rank <= Rank.USUAL or (group == "bacterium" and match.found.isupper()))
        return not known or match.found.endswith("ase")

    def _namesakes(self, match: Match) -> set[str]:
        if not match.best:
            return set()
        groups = set(self._index.namesakes(match.found))
        if normalise(match.found) in VIRAL_GENES:
            groups.add("virus")
        if group := _group_by_spelling(match):
            groups.add(group)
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
        """Whether only these words lie between, and no punctuation that parts two phrases."""
        return (
            0 < end - start < 40
            and words.fullmatch(self._plain, start + 1, end + 1) is not None
            and not _PARTING.search(self._text, start, end)
        )

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return [0, *(end.end() for end in _SENTENCE_END.finditer(self._text)), len(self._text) + 1]

    def _groups_in_sentence(self, span: Span | None) -> set[str]:
        if span is None:
            return set()
        sentence = min(bisect_right(self._sentence_ends, span[0]), len(self._sentence_ends) - 1)
        first, last = (bisect_left(self._starts, self._sentence_ends[i]) for i in (sentence - 1, sentence))
        return {cue.organism.group for cue in self._cues[first : min(last, first + _CUES_IN_A_SENTENCE)]}


def _group_by_spelling(match: Match) -> str | None:
    """Bacterial genes are written like recA, and yeast proteins like Rad51p."""
    if not match.best or match.rank < Rank.SYNONYM:
        return None
    return next((group for group, spelling in _SPELLINGS.items() if spelling.fullmatch(match.found)), None)
