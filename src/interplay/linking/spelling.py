"""The keys under which spellings of one name meet."""

import re
import unicodedata
from functools import lru_cache

from interplay.records import MentionType

GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in map(chr, range(ord("α"), ord("ω") + 1))
}
_LOOK_ALIKES = {"ß": "beta", "ĸ": "kappa", "ɑ": "alpha", "ɣ": "gamma", "ɛ": "epsilon", "∆": "delta"}
_PLAIN = str.maketrans(
    {
        **{letter: f" {name} " for letter, name in {**GREEK, **_LOOK_ALIKES}.items()},
        **dict.fromkeys("‐‑‒–—−", "-"),
        **dict.fromkeys("’′", "'"),
        **dict.fromkeys([*map(chr, range(0x300, 0x370)), "\u00ad", "\u200b"]),  # accents and invisible breaks
    }
)
_TRADEMARKS = str.maketrans("", "", "®™©")
# Signs and the marks inside numbers tell names apart: Na+, (-)-menthol, Kv1.2, ERK1/2.
_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:[./]\d+)*|\+|\(-\)")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d) (?=\d)")
_ROMAN = {
    numeral: str(value)
    for value, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"), 1)
    if numeral != "x"
}
_BRITISH = re.compile(r"[ao](?=e[a-z]{2})|(?<=[a-z]{2}o)u(?=r)")
_GREEK_NAMES = frozenset(GREEK.values())
#: The Latin letters that stand in for Greek ones in symbols, as in IL1B.
INITIALS = {"alpha": "a", "beta": "b", "gamma": "g", "delta": "d", "epsilon": "e", "kappa": "k", "zeta": "z"}
_PLAIN_MARKS = _ROMAN | INITIALS

_FUNCTION_WORDS = frozenset({"of", "the", "and", "in", "for", "to", "type"})
_FILLERS: dict[MentionType, frozenset[str]] = {
    "protein": _FUNCTION_WORDS
    | {"protein", "gene", "member", "family", "subfamily", "subunit", "isoform", "chain", "human"},
    "chemical": _FUNCTION_WORDS,
    "disease": _FUNCTION_WORDS,
}
_SAME_IN_DISEASES = {
    word: words[0]
    for words in map(
        str.split,
        (
            "neoplasm cancer tumor malignancy neoplasia",
            "disease disorder",
            "injury damage",
            "abnormality anomaly malformation",
            "impairment impaired",
            "decrease decreased reduction reduced",
            "increase increased elevation elevated",
            "kidney renal",
            "liver hepatic",
            "heart cardiac",
            "lung pulmonary",
            "stomach gastric",
            "brain cerebral",
            "skin cutaneous",
            "eye ocular",
            "colon colonic",
            "prostate prostatic",
            "ovary ovarian",
            "pancreas pancreatic",
            "esophagus esophageal",
            "muscle muscular",
            "artery arterial",
            "vein venous",
            "hemorrhage bleeding",
        ),
    )
    for word in words
}


def tokens(name: str) -> list[str]:
    """Runs of lower-case letters and of digits, with Greek letters spelt out: "TGF-β1" gives tgf, beta, 1."""
    if not name.isascii():
        name = unicodedata.normalize("NFKD", name.translate(_TRADEMARKS)).lower().translate(_PLAIN)
    return _TOKEN.findall(name.lower())


@lru_cache(maxsize=16384)
def normalise(name: str) -> str:
    """The key that a name shares with its spellings in another case, hyphenation or alphabet for Greek letters."""
    return _BETWEEN_NUMBERS.sub("-", " ".join(tokens(name))).replace(" ", "") or " ".join(name.split())


def loose_key(name: str, mention_type: MentionType) -> str | None:
    """A key that also ignores word order, plurals, filler words, Roman numerals and British spelling.

    Numbers and single letters keep their order: "interleukin 1 receptor 2" is not "interleukin 2 receptor 1".
    """
    words, marks = [], []
    for token in tokens(name.replace("'s", "").replace("’s", "")):
        if token in _FILLERS[mention_type]:
            continue
        if len(token) == 1 or token in _ROMAN or token in _GREEK_NAMES or not token.isalpha():
            marks.append(_PLAIN_MARKS.get(token, token))
        else:
            word = stem(token)
            words.append(_SAME_IN_DISEASES.get(word, word) if mention_type == "disease" else word)
    if len(words) < 2 and not any(len(word) > 4 for word in words):
        return None
    if mention_type == "protein" and len(words) + len(marks) < 2:
        return None  # one word may be a symbol, whose last letter is no plural
    return " ".join(sorted(words) + marks)


def stem(word: str) -> str:
    """A lower-case word in the singular and in American spelling. Short words may be symbols, so they stay."""
    if len(word) <= 4:
        return word
    word = _BRITISH.sub("", word).replace("sulph", "sulf")
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word if word.endswith(("ss", "is", "us")) else word.removesuffix("s")


def is_case_sensitive(key: str, mention_type: MentionType) -> bool:
    """Case alone tells short chemical and disease names apart: CO and Co, ALL and all."""
    return mention_type != "protein" and len(key) <= 3


def cased(name: str) -> str:
    return "".join(filter(str.isalnum, name))
