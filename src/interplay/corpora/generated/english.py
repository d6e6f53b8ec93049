"""The little morphology and typography that the grammar needs."""

import re
from functools import cache

#: Enclose each name in a draft's text until its offsets are taken.
OPEN, CLOSE = "\x02", "\x03"

_IRREGULAR_PAST = {
    "bind": "bound", "lead": "led", "have": "had", "drive": "drove", "undergo": "underwent", "show": "showed",
    "fall": "fell", "rise": "rose", "give": "gave", "keep": "kept", "leave": "left", "make": "made", "be": "was",
    "overcome": "overcame",
}  # fmt: skip
_IRREGULAR_PARTICIPLE = {
    "drive": "driven", "undergo": "undergone", "show": "shown", "fall": "fallen", "rise": "risen", "give": "given",
    "be": "been", "overcome": "overcome",
}  # fmt: skip
_DOUBLING = {"control", "occur", "drop", "tag", "confer"}
_BEFORE_VOWEL_SOUND = re.compile(rf"\ba(?= {OPEN}?(?:[aeioAEIO]|u(?!biq|ni[qv]|se)|mRNA|s[ih]RNA|RNA|[8]))")


@cache
def inflect(verb: str, form: str) -> str:
    """`form` is s, past, participle, ing or noun (for verbs in -ate); anything else gives the verb as it is."""
    stem = verb + verb[-1] if verb in _DOUBLING else verb.removesuffix("e")
    softened = re.sub(r"(?<=[^aeiou])y$", "i", stem)
    match form:
        case "s" if verb == "have":
            return "has"
        case "s":
            return softened + "es" if re.search(r"([^aeiou]y|s|sh|ch|x|o)$", verb) else verb + "s"
        case "past":
            return _IRREGULAR_PAST.get(verb, softened + "ed")
        case "participle":
            return _IRREGULAR_PARTICIPLE.get(verb, inflect(verb, "past"))
        case "ing":
            return "being" if verb == "be" else stem + "ing"
        case "noun":
            return stem + "ion"
    return verb


def tidy(text: str) -> str:
    """Mends the joins between phrases: spaces, doubled commas, "a" or "an", and the opening capital."""
    text = " ".join(text.split())
    text = re.sub(r" (?=[,.;:)?])|(?<=\() ", "", text)
    text = re.sub(r",+(?=[,.;:)?]|$)", "", text)
    text = _BEFORE_VOWEL_SOUND.sub("an", text)
    # Words such as "siRNA" and "p53" keep their case.
    return re.sub(rf"^{OPEN}?[a-z]+(?![A-Za-z0-9])", lambda first: first[0].title(), text)
