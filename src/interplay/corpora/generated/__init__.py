"""Model-labelled training sentences from a seeded grammar, for constructions that the real corpora are thin on."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.generated.expansion import expand
from interplay.corpora.generated.grammar import Grammar, read_phrases
from interplay.corpora.generated.labels import annotate

SIZE = 30_000
MOST_WORDS = 48


def generate(
    count: int = SIZE, seed: int = 0, start: str = "sentence", grammar: Grammar | None = None
) -> Iterator[AnnotatedDocument]:
    """One-sentence documents derived from the rule `start`. A smaller count gives a prefix of a larger one."""
    grammar = grammar or read_phrases()
    random = Random(seed)
    made = 0
    while made < count:
        draft = expand(grammar, start, random)
        if len(draft.text.split()) <= MOST_WORDS:
            yield annotate(f"generated:{seed}:{made}", draft)
            made += 1


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    return generate()


CORPORA = (
    Corpus(
        name="generated",
        description="Model-labelled sentences from a grammar: signs, nesting, negation, hedging and co-mention",
        makers="Interplay",
        licence="Part of Interplay",
        url="",
        folder="",
        files=(),
        splits=("train",),
        load=_load,
        sizes={"train": SIZE},
    ),
)
