"""Two names for one thing, as in "epidermal growth factor (EGF)", do not interact."""

import re

from interplay.records import Document, Evidence, Mention
from interplay.text.abbreviations import find_abbreviations

_OPENING = re.compile(r"[®™]?\s*[(\[]\s*")
_CLOSING = re.compile(r"[®™]?\s*[)\],;]")


def without_synonym_pairs(document: Document, evidence: list[Evidence]) -> list[Evidence]:
    """Drop Evidence between an abbreviation and its long form, or between a name and the synonym in its brackets.

    Other Evidence between two mentions of one entity stays: a kinase can phosphorylate itself.
    """
    if not evidence:
        return evidence
    text = document.text
    abbreviations = find_abbreviations(text)
    defined = {(text[slice(*found.short)], text[slice(*found.long)].casefold()) for found in abbreviations}
    long_ends = {found.short: found.long[1] for found in abbreviations}

    def is_other_name(one: Mention, other: Mention) -> bool:
        if (one.text, other.text.casefold()) in defined:
            return True
        if one.span is None or other.span is None:
            return False
        # The long form's mention may begin elsewhere than the letters do: "human growth hormone (GH)".
        if long_ends.get(one.span) == other.end:
            return True
        in_brackets = _OPENING.fullmatch(text, one.span[1], other.span[0]) and _CLOSING.match(text, other.span[1])
        return bool(in_brackets) and one.id is not None and one.id == other.id

    return [
        row for row in evidence if not (is_other_name(row.source, row.target) or is_other_name(row.target, row.source))
    ]
