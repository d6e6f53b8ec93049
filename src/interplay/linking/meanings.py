"""What the names of one document stand for, given its abbreviations and its other names."""

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property, lru_cache

from interplay.linking.index import NameIndex, Rank
from interplay.linking.induced import refine
from interplay.linking.matching import NO_MATCH, Match, Matcher
from interplay.linking.spelling import cased, normalise, stem, tokens
from interplay.records import Document, Mention, MentionType
from interplay.text.abbreviations import find_abbreviations

_WORD = re.compile(r"[A-Za-z0-9]+")
#: Words that too many genes' names hold to tell one from another.
_GENERIC = frozenset(
    """protein gene family member subfamily subunit domain containing like type factor associated related binding
    homolog with human cell alpha beta gamma complex group class small specific""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Definition:
    short: str
    #: The long form, then the mention that ends where it does, if that reads differently.
    long_forms: tuple[str, ...]

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.short, *self.long_forms)


class Meanings:
    def __init__(self, document: Document, words: Set[bytes], matcher: Matcher, index: NameIndex) -> None:
        self._mentions = document.mentions
        self._words = words
        self._names_a_chemical = any(mention.type == "chemical" for mention in document.mentions)
        self._matcher = matcher
        self._index = index
        self._definitions: dict[str, Definition] = {}
        self._matches: dict[tuple[str, MentionType], Match] = {}
        for mention in document.mentions:
            # A drug label's product stands for its active ingredient, as a short form does for its long one.
            if mention.span is None and mention.name and mention.name != mention.text:
                self._define(mention.text, mention.name, None)
        by_end = {mention.end: mention for mention in document.mentions}
        for found in find_abbreviations(document.text):
            short, long = (document.text[start:end] for start, end in (found.short, found.long))
            self._define(short, " ".join(long.split()), by_end.get(found.long[1]))

    def definition(self, name: str) -> Definition | None:
        """The definition of which this name is the short or the long form."""
        return self._definitions.get(_key(name)) if self._definitions else None

    def match(self, name: str, mention_type: MentionType) -> Match:
        if (name, mention_type) not in self._matches:
            if definition := self.definition(name):
                match = self._match_defined(definition, mention_type)
            else:
                match = self._match_undefined(name, mention_type)
            self._matches[name, mention_type] = match
        return self._matches[name, mention_type]

    def identifier(self, name: str, mention_type: MentionType) -> str | None:
        """The name's one meaning, or the one among several for which the document speaks."""
        match = self.match(name, mention_type)
        if not match.best:
            return None
        is_alias = mention_type == "protein" and match.rank >= Rank.SYNONYM
        contenders = tuple(match.candidates) if is_alias else match.best
        # An alias of two characters, such as L1, is too little to go on by itself.
        is_settled = len(match.best) == 1 and not (is_alias and len(normalise(match.found)) <= 2)
        if (len(contenders) > 1 or not is_settled) and (winner := self._favoured(contenders, match.best)):
            return winner
        return refine(match.best[0], self._words, self._names_a_chemical) if is_settled else None

    def _favoured(self, contenders: tuple[str, ...], best: tuple[str, ...]) -> str | None:
        """The one that the document also calls by another name, or failing that, describes."""
        for evidence in (lambda id_: self._names_by_identifier[id_] - (id_ in best), self._described):
            (top, winner), (second, _) = sorted([(0, ""), *((evidence(id_), id_) for id_ in contenders)])[:-3:-1]
            if top > second:
                return winner
        return None

    def _define(self, short: str, long: str, mention: Mention | None) -> None:
        forms = [long]
        if mention and mention.text != long and _key(mention.text) != _key(short):
            # A tagger's span that is longer is the better reading of where the name begins.
            forms.insert(0 if len(mention.text) > len(long) else 1, mention.text)
        definition = Definition(short, tuple(forms))
        definition = self._definitions.setdefault(_key(short), definition)
        other_number = short[:-1] if short.endswith("s") and short[-2:-1].isupper() else short + "s"
        for name in (other_number, long, forms[0]):
            self._definitions.setdefault(_key(name), definition)

    def _match_undefined(self, name: str, mention_type: MentionType) -> Match:
        match = self._matcher.match(name, mention_type)
        if match.best or not self._definitions:
            return match
        expanded = _WORD.sub(lambda word: self._expand(word[0]), name)
        return match if expanded == name else self._matcher.match(expanded, mention_type)

    def _expand(self, word: str) -> str:
        definition = self.definition(word)
        return definition.long_forms[0] if definition and definition.short == word else word

    def _match_defined(self, definition: Definition, mention_type: MentionType) -> Match:
        short = self._matcher.match(definition.short, mention_type)
        matches = (self._match_undefined(form, mention_type) for form in definition.long_forms)
        long = next((match for match in matches if match.best), NO_MATCH)
        if mention_type != "protein":
            return long if long.best or not _is_distinctive(definition.short, 6) else short
        if shared := {
            id_: rank + short.candidates[id_] for id_, rank in long.candidates.items() if id_ in short.candidates
        }:
            return _narrowed(short, [id_ for id_ in shared if shared[id_] == min(shared.values())])
        if long.best:
            return long
        # The text says what it means, in words that the index lacks. The short form must not contradict them.
        words = _telling_words(definition.long_forms[0])
        overlaps = {id_: len(words & self._description(id_)) for id_ in short.candidates}
        if most := max(overlaps.values(), default=0):
            return _narrowed(short, [id_ for id_ in overlaps if overlaps[id_] == most])
        is_family = len(short.best) == 1 and short.best[0].startswith("FPLX:")
        return short if _is_distinctive(definition.short, 3 if is_family else 4) else NO_MATCH

    @cached_property
    def _names_by_identifier(self) -> Counter[str]:
        names = {
            (definition.short if (definition := self.definition(m.text)) else normalise(match.found), match.best)
            for m in self._mentions
            if (match := self.match(m.text, m.type)).best
        }
        return Counter(identifier for _, best in names for identifier in best)

    @cached_property
    def _stems(self) -> set[str]:
        return {word.decode().removesuffix("s") for word in self._words}

    def _described(self, identifier: str) -> int:
        """How many words of a gene's full name the document uses, if that is at least half of them."""
        words = self._description(identifier)
        used = len(words & self._stems)
        return used if 2 * used >= len(words) else 0

    def _description(self, identifier: str) -> set[str]:
        entry = self._index.entry(identifier)
        return _telling_words(entry.description) if entry and entry.type == "protein" else set()


@lru_cache(maxsize=16384)
def _key(name: str) -> str:
    key = normalise(name)
    return key if len(key) > 3 else cased(name)


def _is_distinctive(short: str, letters: int) -> bool:
    """Few abbreviations that are this long, or hold a digit, have a second meaning."""
    return len(cased(short)) >= letters or (len(cased(short)) > 2 and any(map(str.isdigit, short)))


def _telling_words(name: str) -> set[str]:
    return {stem(word) for word in tokens(name) if len(word) > 3} - _GENERIC


def _narrowed(match: Match, identifiers: list[str]) -> Match:
    """The document has spelt the name out, so it counts as well known whatever the index thinks."""
    rank = min(match.candidates[identifier] for identifier in identifiers)
    best = tuple(identifier for identifier in identifiers if match.candidates[identifier] == rank)
    return Match(dict.fromkeys(best, min(rank, Rank.OFFICIAL)), best, match.found, match.exact)
