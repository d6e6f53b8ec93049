"""Precision, recall and F1."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """`right` and `found` differ only where a gold label allows several answers. A ratio with nothing to count is 0."""

    right: int = 0
    predicted: int = 0
    found: int = 0
    gold: int = 0

    @classmethod
    def compare(cls, gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> "Score":
        """Items match one to one. Pass sets to count each once."""
        wanted, given = Counter(gold), Counter(predicted)
        matched = (wanted & given).total()
        return cls(matched, given.total(), matched, wanted.total())

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.right + other.right, self.predicted + other.predicted, self.found + other.found, self.gold + other.gold
        )

    @property
    def precision(self) -> float:
        return self.right / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.found / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


#: By the name of what was scored. A scorer's headline is under ALL.
Scores = dict[str, Score]
ALL = "all"


def scores_by_label(gold: set[tuple[str, Hashable]], predicted: set[tuple[str, Hashable]]) -> Scores:
    """The micro-average over (label, item) pairs, then each label's own score."""
    scores = {ALL: Score.compare(gold, predicted)}
    for label in sorted({label for label, _ in gold | predicted}):
        scores[label] = Score.compare(*((item for name, item in side if name == label) for side in (gold, predicted)))
    return scores
