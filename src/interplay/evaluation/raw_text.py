"""Scores for a model that finds its own mentions."""

from collections.abc import Hashable, Sequence
from itertools import product

from interplay.corpora import mapping
from interplay.corpora.relations.concepts import DIRECTION, concepts_of
from interplay.evaluation.metrics import ALL, Score, Scores, scores_by_label
from interplay.evaluation.pairs import Gold, Predicted
from interplay.records import Document, Evidence, Mention


def score_mentions(gold: Gold, predicted: Sequence[Sequence[Mention]]) -> Scores:
    """Exact span and type, for the types that each gold Document marks throughout."""
    wanted: set[tuple[str, Hashable]] = set()
    given: set[tuple[str, Hashable]] = set()
    for number, (annotated, found) in enumerate(zip(gold, predicted, strict=True)):
        for side, mentions in ((wanted, annotated.document.mentions), (given, found)):
            side.update((m.type, (number, m.span)) for m in mentions if m.span and m.type in annotated.tagged)
    return scores_by_label(wanted, given)


def score_biored(gold: Gold, predicted: Predicted) -> Scores:
    """Which genes and chemicals an abstract relates, in any way, each pair of concepts once."""
    scores = (_score_abstract(annotated.document, rows) for annotated, rows in zip(gold, predicted, strict=True))
    return {ALL: sum(scores, Score())}


def _score_abstract(document: Document, rows: Sequence[Evidence]) -> Score:
    molecules = [mention for mention in document.mentions if mention.type != "disease"]
    concepts = {concept for mention in molecules for concept in concepts_of(mention)}
    wanted = {
        frozenset((relation.source, relation.target))
        for relation in document.relations
        if relation.label not in (DIRECTION, *mapping.BIORED_NOT_INTERACTIONS)
        and {relation.source, relation.target} <= concepts
    }
    given: set[frozenset[str]] = set()
    for row in rows:
        if row.assertion == "asserted" and "disease" not in (row.source.type, row.target.type):
            ends = (_concepts_under(mention, molecules) for mention in (row.source, row.target))
            candidates = [frozenset(pair) for pair in product(*ends)]
            # A name such as "ERK1/2" stands for several concepts, but a wrong row is still one error.
            # A row about one concept and itself makes no edge, so it is no error.
            is_reflexive = any(len(pair) == 1 and pair <= concepts for pair in candidates)
            given.update(wanted.intersection(candidates) or ([] if is_reflexive else candidates[:1]))
    return Score.compare(wanted, given)


def _concepts_under(mention: Mention, gold: Sequence[Mention]) -> list[str]:
    """The concepts of the gold mentions that it overlaps. Without any, its own text stands for a wrong concept."""
    start, end = mention.span or (0, 0)
    overlapping = (other for other in gold if other.span and other.span[0] < end and start < other.span[1])
    return sorted({concept for other in overlapping for concept in concepts_of(other)}) or [f"?{mention.text.lower()}"]
