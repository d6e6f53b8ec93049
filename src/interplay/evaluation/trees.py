"""Parsing scores over gold tokens, punctuation included."""

from collections.abc import Sequence
from typing import Protocol

from interplay.corpora.annotations import ParsedSentence
from interplay.evaluation.metrics import Score, Scores

LAS, UAS, BRACKETS = "LAS", "UAS", "brackets"


class Trees(Protocol):
    """A sentence's two trees, in ParsedSentence's form."""

    @property
    def heads(self) -> Sequence[int] | None: ...
    @property
    def labels(self) -> Sequence[str] | None: ...
    @property
    def brackets(self) -> Sequence[tuple[int, int, str]]: ...


def score_trees(gold: Sequence[ParsedSentence], predicted: Sequence[Trees]) -> Scores:
    """Labelled and unlabelled attachment, where the treebank has dependencies, and labelled bracket F1."""
    scores = dict.fromkeys((LAS, UAS, BRACKETS), Score())
    for wanted, given in zip(gold, predicted, strict=True):
        scores[BRACKETS] += Score.compare(wanted.brackets, map(tuple, given.brackets))
        if wanted.heads is not None:
            gold_arcs, arcs = _arcs(wanted), _arcs(given)
            scores[LAS] += Score.compare(gold_arcs, arcs)
            scores[UAS] += Score.compare((arc[:2] for arc in gold_arcs), (arc[:2] for arc in arcs))
    return {name: score for name, score in scores.items() if score.gold}


def _arcs(trees: Trees) -> list[tuple[int, int, str]]:
    if trees.heads is None or trees.labels is None:
        return []
    return [(word, head, label) for word, (head, label) in enumerate(zip(trees.heads, trees.labels, strict=True))]
