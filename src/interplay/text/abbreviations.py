"""Abbreviations that a text defines: "long form (LF)" and "LF (long form)".

The letters are aligned much as in Schwartz and Hearst (2003), "A simple algorithm for identifying abbreviation
definitions in biomedical text", except that initials are preferred and a long form never crosses a clause.
"""

import re
import unicodedata
from dataclasses import dataclass

from interplay.records import Span

#: The longest long form, in characters. It also keeps the search linear in the text's length.
MAX_LONG_FORM = 160

# One level of nesting covers "(Ang-(1-7))" and "[Ca(2+)]".
_BRACKETED = re.compile(r"[(\[](?<=\s.)\s?((?:[^()\[\]\n]|\([^()\[\]\n]{1,20}\)){2,160})[)\]]")
_ASIDE = re.compile(r"[;,:]\s")
_INTRODUCTION = re.compile(r"(?:(?:also )?(?:known as|called|termed|named)|abbreviated(?: as)?|hereafter|or)\s+")
_CLAUSE_BREAK = re.compile(r"[.;:!?\n(\[](?:(?<=\n)|(?<![(\[])\s|(?<=\s[(\[])(?![^()\[\]]*[)\]]))")
_NOT_A_NAME = re.compile(r"[=<>±%]|^(?:figs?|figures?|tables?|refs?|e\.g|i\.e|see|and)\b", re.IGNORECASE)
_PIECE = re.compile(r"[^\W\d_]+|\d+")
_FUNCTION_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
_CLAUSE_WORD = re.compile(r"\b(?:is|are|was|were|has|have|had|that|which|we|than|but)\b")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5"}


@dataclass(frozen=True, slots=True)
class Abbreviation:
    short: Span
    long: Span


def find_abbreviations(text: str) -> list[Abbreviation]:
    """Every definition in the text, in order."""
    found = []
    for match in _BRACKETED.finditer(text):
        window = max(0, match.start() - MAX_LONG_FORM)
        before = (window, window + len(text[window : match.start()].rstrip()))
        start, end = match.span(1)
        if aside := _ASIDE.search(text, start, end):
            end = aside.start()
        if introduction := _INTRODUCTION.match(text, start, end):
            start = introduction.end()
        inside = (start, start + len(text[start:end].rstrip()))
        if abbreviation := _short_inside(text, before, inside) or _long_inside(text, before, inside):
            found.append(abbreviation)
    return found


def _short_inside(text: str, before: Span, inside: Span) -> Abbreviation | None:
    short = text[inside[0] : inside[1]]
    if not _may_be_short_form(short):
        return None
    start, end = before
    for clause_break in _CLAUSE_BREAK.finditer(text, start, end):
        start = clause_break.end()
    offset = _long_form_start(short, text[start:end])
    return None if offset is None else Abbreviation(inside, (start + offset, end))


def _long_inside(text: str, before: Span, inside: Span) -> Abbreviation | None:
    words = text[before[0] : before[1]].rsplit(maxsplit=1)
    short = words[-1].lstrip("([") if words else ""
    long = text[inside[0] : inside[1]]
    # Without a capital or a digit the word before a bracket is seldom an abbreviation.
    if short.isalpha() and (short.islower() or (short.istitle() and len(short) > 4)):
        return None
    if not _may_be_short_form(short) or _NOT_A_NAME.search(long):
        return None
    offset = _long_form_start(short, long)
    if offset is None or not _FUNCTION_WORDS.issuperset(long[:offset].split()):
        return None
    return Abbreviation((before[1] - len(short), before[1]), (inside[0] + offset, inside[1]))


def _may_be_short_form(short: str) -> bool:
    return (
        2 <= len(short) <= 15
        and short.count(" ") <= 1
        and short[0].isalnum()
        and any(character.isalpha() for character in short)
        and not _NOT_A_NAME.search(short)
    )


def _long_form_start(short: str, candidate: str) -> int | None:
    """Where the ending of `candidate` that `short` abbreviates begins."""
    letters = "".join(_fold(character) for character in short if character.isalnum())
    folded = candidate.lower() if candidate.isascii() else "".join(map(_fold, candidate))
    start = _align_initials(letters.removesuffix("s") if short[-1] == "s" else letters, folded)
    if start is None:
        start = _align_letters(letters, folded)
    if start is None:
        return None
    # "3-hydroxybutyrate (HB)" keeps its locant.
    while start > 0 and not candidate[start - 1].isspace() and candidate[start - 1] != "/":
        start -= 1
    long = candidate[start:]
    words = long.split()
    if (
        len(long) <= len(short) + 1
        or len(words) > min(len(short) + 5, 2 * len(short))
        or short in words
        or words[0] in _FUNCTION_WORDS
        or _CLAUSE_WORD.search(long)
    ):
        return None
    return start


def _align_initials(letters: str, candidate: str) -> int | None:
    """Each letter begins one word, and only function words lie between them."""
    for piece in _PIECE.finditer(candidate[::-1]):
        word = piece.group()[::-1]
        used = next((part for part in (word, word[0], _ROMAN.get(word)) if part and letters.endswith(part)), None)
        if used is None and word not in _FUNCTION_WORDS:
            return None
        letters = letters.removesuffix(used or "")
        if not letters:
            return len(candidate) - piece.end()
    return None


def _align_letters(letters: str, candidate: str) -> int | None:
    """The letters occur in order, and the first begins a word."""
    position = len(candidate)
    for letter in reversed(letters[1:]):
        position = candidate.rfind(letter, 0, position)
        if position < 0:
            return None
    while (position := candidate.rfind(letters[0], 0, position)) > 0 and candidate[position - 1].isalnum():
        pass
    return None if position < 0 else position


def _fold(character: str) -> str:
    """One lower-case character for one, a Greek letter becoming the initial of its name."""
    if "Α" <= character <= "ω":
        character = unicodedata.name(character, character).split()[-1]
    return character.lower()[0]
