"""Words: runs of letters and digits, decimal numbers, and single marks."""

import re

from interplay.records import Span

_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+|\S")


def split_words(text: str, start: int, end: int) -> list[Span]:
    """Locate the words of `text[start:end]`. "IL-2" is three words, so that a name can end at any mark."""
    return [match.span() for match in _WORD.finditer(text, start, end)]
