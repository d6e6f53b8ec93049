"""Cleaning of running text: stray markup, copyright notices and words broken at line ends."""

import html
import re
import unicodedata

INLINE_TAGS = ("i", "b", "u", "em", "strong", "sub", "sup", "inf", "sc", "scp", "italic", "bold", "span")
_INLINE_TAG = re.compile(rf"</?(?:jats:)?(?:{'|'.join(INLINE_TAGS)})(?: [a-z-]+=[^<>]{{0,200}})?>", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(?:jats:)?(?:p|br|h[1-6]|pre|div|sec|title)(?: [a-z-]+=[^<>]{0,200})? ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#x[0-9A-Fa-f]{1,6});")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060]")

COPYRIGHT = re.compile(
    r"""©|\(©\)|\([cC]\)\ ?(?:19|20)[0-9]{2}\b
    |(?:Crown\ )?(?:Copyright|COPYRIGHT):?\ ?(?:©|\([cC]\)|(?:19|20)[0-9]{2}\b)
    |This\ article\ is\ protected\ by\ copyright|All\ rights\ reserved
    |Published\ by\ (?:Elsevier|the\ BMJ|BMJ|Oxford|Wiley|Wolters|John\ Wiley)""",
    re.VERBOSE,
)
_COPYRIGHT_HINTS = ("©", "opyright", "OPYRIGHT", "(c)", "(C)", "ights reserved", "ublished by")
# A sign inside a sentence may mark a product ("Excel © 2016 was used"), so there it counts only near the very end.
_CLOSING_COPYRIGHT = re.compile(
    rf"""(?<=[.?!])\ ?(?:{COPYRIGHT.pattern})(?!\ (?!by\ |the\ )[a-z]{{3}})
    |(?:(?<=\.)(?:\ [A-Z][\w&]{{0,20}}){{1,5}})?
     \ (?:Copyright\ )?©\ ?(?:19|20)[0-9]{{2}}[,.]?(?:\ [A-Z].{{0,120}})?\Z""",
    re.VERBOSE,
)
_OPENING_COPYRIGHT = re.compile(
    r"(?:(?:Copyright:? )?©.{0,120}?(?:Ltd\.?|B\.V\.|GmbH\.?|LLC\.?|[\w)]{2}\.) ?(?:All rights reserved\. ?)?){1,2}"
)
_LONGEST_COPYRIGHT = 900

#: Stands for a hyphen at the end of a line, until `mend_hyphens` decides whether it belongs to the word.
LINE_END_HYPHEN = "\ufffe"
_BROKEN_WORD = re.compile(rf"(?<!\w)(\w*+){LINE_END_HYPHEN}(\w*)")
_WORD = re.compile(r"\w+")
_COMPOUND = re.compile(r"(?<!\w)(?=(\w++-\w+))")
_COMPOUND_ENDS = frozenset(
    """activated associated based binding bound containing coupled deficient dependent derived driven independent
    induced inducible interacting like linked mediated negative positive regulated related resistant responsive
    selective sensitive specific stimulated terminal treated type""".split()  # noqa: SIM905
)


def squeeze(text: str) -> str:
    is_tidy = text.isprintable() and "  " not in text  # most text is, and this is quicker than splitting it
    return text.strip() if is_tidy else " ".join(text.split())


def strip_markup(text: str) -> str:
    """Removes the HTML tags and entities, and the invisible characters, that exports leave. "p<0.05" is no tag."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return normalise(text)


def normalise(text: str) -> str:
    """One spelling for text that looks the same, so that it has the same id and its names are found."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
        text = unicodedata.normalize("NFC", text)
    return text


def strip_copyright(abstract: str) -> str:
    """Removes the publisher's notice from either end of an abstract."""
    opening = _OPENING_COPYRIGHT.match(abstract)
    return strip_closing_copyright(abstract[opening.end() :] if opening else abstract)


def strip_closing_copyright(text: str) -> str:
    if not any(hint in text for hint in _COPYRIGHT_HINTS):
        return text
    closing = _CLOSING_COPYRIGHT.search(text, max(1, len(text) - _LONGEST_COPYRIGHT))
    return text[: closing.start()] if closing else text


def mend_hyphens(text: str) -> str:
    """Joins "phos-phorylated" and keeps "Ras-dependent". The way that the text spells a word elsewhere decides."""
    if LINE_END_HYPHEN not in text:
        return text
    unbroken = _BROKEN_WORD.sub(" ", text).lower()
    words, compounds = set(_WORD.findall(unbroken)), set(_COMPOUND.findall(unbroken))

    def mend(broken: re.Match[str]) -> str:
        left, right = broken.groups()
        if f"{left}-{right}".lower() in compounds:
            keep = True
        elif (left + right).lower() in words:
            keep = False
        elif not (left.isalpha() and left[1:].islower() and right.isalpha() and right.islower()):
            keep = True
        else:
            both_words = min(len(left), len(right)) > 3 and left.lower() in words and right in words
            keep = both_words or (right in _COMPOUND_ENDS and left.lower() not in ("in", "un", "de", "up", "down"))
        return f"{left}-{right}" if keep else left + right

    return _BROKEN_WORD.sub(mend, text).replace(LINE_END_HYPHEN, "-")
