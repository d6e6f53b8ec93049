"""The layout of the relation heads' outputs.

A pair may carry one relation from each family. `relations` is [pairs, families, CHOICES] of log-probabilities, where
choice 0 is "none of this family". `attributes` is [pairs, families, ATTRIBUTES] and holds four distributions.
"""

import numpy as np
from numpy.typing import NDArray

from interplay.records import ASPECTS, ASSERTIONS, MODIFICATIONS, MentionType

FAMILIES: dict[str, tuple[str, ...]] = {
    "physical": ("binds", "interacts"),
    "modification": tuple(MODIFICATIONS),
    "regulation": (
        "regulates",
        "activates",
        "upregulates",
        "agonist-of",
        "inhibits",
        "downregulates",
        "antagonist-of",
    ),
    "metabolism": ("substrate-of", "product-of"),
    "ddi": ("ddi-mechanism", "ddi-effect", "ddi-advice", "ddi-unspecified"),
    "association": ("associated",),
}
CHOICES = 1 + max(map(len, FAMILIES.values()))
#: Each relation's (family, choice).
PLACES = {
    relation: (family, choice)
    for family, relations in enumerate(FAMILIES.values())
    for choice, relation in enumerate(relations, start=1)
}

#: Forward means that the earlier mention is the source.
DIRECTIONS = ("forward", "backward", "undirected")
SIGNS = (-1, 0, 1)
DIRECTION = slice(0, len(DIRECTIONS))
SIGN = slice(DIRECTION.stop, DIRECTION.stop + len(SIGNS))
ASPECT = slice(SIGN.stop, SIGN.stop + len(ASPECTS))
ASSERTION = slice(ASPECT.stop, ASPECT.stop + len(ASSERTIONS))
ATTRIBUTE_PARTS = (DIRECTION, SIGN, ASPECT, ASSERTION)
ATTRIBUTES = ASSERTION.stop


def relation_mask(relations: frozenset[str] | tuple[str, ...]) -> NDArray[np.bool_]:
    """[families, CHOICES], true at the given relations."""
    mask = np.zeros((len(FAMILIES), CHOICES), bool)
    for relation in relations:
        mask[PLACES[relation]] = True
    return mask


def possible_relations(first: MentionType, second: MentionType) -> tuple[str, ...]:
    types = {first, second}
    if "disease" in types:
        return FAMILIES["association"]
    if types == {"chemical"}:
        return FAMILIES["ddi"]
    families = ["physical", "regulation", "metabolism", "association"]
    if types == {"protein"}:
        families.append("modification")
    return tuple(relation for family in families for relation in FAMILIES[family])
