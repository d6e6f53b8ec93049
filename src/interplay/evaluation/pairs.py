"""DDI-2013, ChemProt and AIMed in their own terms: labels on pairs of given mentions.

Each scorer takes the gold Documents and one list of Evidence for each. Every gold pair counts, also across sentences.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence

from interplay.corpora import mapping
from interplay.corpora.annotations import AnnotatedDocument
from interplay.evaluation.metrics import ALL, Scores, scores_by_label
from interplay.records import RELATIONS, Evidence, Mention, MentionType, Span

Gold = Sequence[AnnotatedDocument]
Predicted = Sequence[Sequence[Evidence]]
#: A chemical and a protein can share a span, so the type is part of a mention's identity.
Place = tuple[Span | None, MentionType]

_DDI_TYPES = {"mechanism": "ddi-mechanism", "effect": "ddi-effect", "advise": "ddi-advice", "int": "ddi-unspecified"}
#: Each scored group, with the corpus's labels and Interplay's relations in it.
_CHEMPROT_GROUPS = {
    "CPR:3": ("ACTIVATOR", "UPREGULATOR", "INDIRECT-UPREGULATOR", "activates", "upregulates"),
    "CPR:4": ("INHIBITOR", "DOWNREGULATOR", "INDIRECT-DOWNREGULATOR", "inhibits", "downregulates"),
    "CPR:5": ("AGONIST", "AGONIST-ACTIVATOR", "AGONIST-INHIBITOR", "agonist-of"),
    "CPR:6": ("ANTAGONIST", "antagonist-of"),
    "CPR:9": ("SUBSTRATE", "PRODUCT-OF", "SUBSTRATE_PRODUCT-OF", "substrate-of", "product-of"),
}


def place(mention: Mention) -> Place:
    return mention.span, mention.type


def unordered(one: Mention, other: Mention) -> frozenset[Place]:
    return frozenset((place(one), place(other)))


def score_ddi(gold: Gold, predicted: Predicted) -> Scores:
    """Micro-F1 over the four types."""
    classes = _DDI_TYPES | {relation: relation for relation in mapping.DDI}
    return _score(gold, predicted, classes, unordered)


def score_chemprot(gold: Gold, predicted: Predicted) -> Scores:
    """Micro-F1 over the five scored groups. The corpus relates a chemical to a protein and no other kind of pair."""
    classes = {member: group for group, members in _CHEMPROT_GROUPS.items() for member in members}
    mixed = [[row for row in rows if row.source.type != row.target.type] for rows in predicted]
    return _score(gold, mixed, classes, lambda source, target: (place(source), place(target)))


def score_aimed(gold: Gold, predicted: Predicted) -> Scores:
    """F1 for whether a pair has any relation but `associated`."""
    classes = dict.fromkeys(("PPI", *RELATIONS.keys() - mapping.ASSOCIATED), "interaction")
    return {ALL: _score(gold, predicted, classes, unordered)[ALL]}


def _score(
    gold: Gold, predicted: Predicted, classes: Mapping[str, str], pair: Callable[[Mention, Mention], Hashable]
) -> Scores:
    """`classes` sends the corpus's labels and Interplay's relations to the scored classes; others are not scored."""
    wanted: set[tuple[str, Hashable]] = set()
    given: set[tuple[str, Hashable]] = set()
    for number, (annotated, rows) in enumerate(zip(gold, predicted, strict=True)):
        mentions = annotated.document.mentions
        wanted.update(
            (classes[statement.label], (number, pair(mentions[statement.source], mentions[statement.target])))
            for statement in annotated.statements
            if statement.label in classes
        )
        given.update(
            (classes[row.relation], (number, pair(row.source, row.target)))
            for row in rows
            if row.relation in classes and row.assertion != "negated"
        )
    return scores_by_label(wanted, given)
