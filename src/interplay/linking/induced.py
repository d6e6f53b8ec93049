"""MeSH files a few diseases under a heading of their own when a drug causes them."""

from collections.abc import Set

_WHEN_INDUCED = {
    "MESH:D006505": "MESH:D056486",  # Chemical and Drug Induced Liver Injury
    "MESH:D020820": "MESH:D004409",  # Dyskinesia, Drug-Induced
    "MESH:D011618": "MESH:D011605",  # Psychoses, Substance-Induced
}
_CAUSED = frozenset({b"induced", b"hepatotoxicity", b"hepatotoxic", b"adverse"})
_OTHER_CAUSE = frozenset({b"viral", b"virus", b"hbv", b"hcv", b"autoimmune", b"schizophrenia"})


def refine(identifier: str, words: Set[bytes], names_a_chemical: bool) -> str:
    """The drug-induced heading, where a text of these words is about what a chemical caused."""
    if identifier in _WHEN_INDUCED and names_a_chemical and words & _CAUSED and not words & _OTHER_CAUSE:
        return _WHEN_INDUCED[identifier]
    return identifier
