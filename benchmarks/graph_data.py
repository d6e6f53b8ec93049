"""A generated literature for benchmarks/graph.py: 8 Evidence a paper, and names as unevenly used as real ones."""

import random
from collections.abc import Iterator
from itertools import accumulate

from interplay.records import MODIFICATIONS, RELATIONS, Assertion, Document, Evidence, Mention, MentionType

ROWS_PER_DOCUMENT = 8
ENTITIES = 60_000

_TYPES: tuple[MentionType, ...] = ("protein", "protein", "protein", "chemical")
_RELATIONS = ("binds", "activates", "inhibits", "upregulates", "downregulates", "regulates", "phosphorylates")
_ASSERTIONS: tuple[Assertion, ...] = (*["asserted"] * 17, "hedged", "hedged", "negated")
_ASPECTS = {"activates": "activity", "inhibits": "activity", "upregulates": "amount", "downregulates": "amount"}
_FILLER = " in cultured cells, as measured by three independent assays after a day of treatment with the vehicle."


def name(rank: int) -> str:
    """Rank 0 is the largest hub."""
    return f"GEN{rank}X"


def _mention(rank: int, start: int) -> Mention:
    text, kind = name(rank), _TYPES[rank % len(_TYPES)]
    if rank % 5 == 4:
        return Mention(text, start, start + len(text), kind)
    identifier = f"HGNC:{rank + 1}" if kind == "protein" else f"MESH:D{rank:06}"
    return Mention(text, start, start + len(text), kind, identifier, text)


def papers(count: int, first: int = 0) -> Iterator[tuple[Document, list[Evidence]]]:
    """Each paper is about five entities, drawn by Zipf's law, and says two things in each of four sentences."""
    generator = random.Random(first)
    popularity = list(accumulate(1 / (rank + 3) for rank in range(ENTITIES)))
    for number in range(first, first + count):
        cast: set[int] = set()
        while len(cast) < 5:
            cast.update(generator.choices(range(ENTITIES), cum_weights=popularity, k=5 - len(cast)))
        identifier, text, evidence = f"PMID:{number + 1}", f"Study {number}.", []
        title = text
        for _ in range(ROWS_PER_DOCUMENT // 2):
            source, *targets = generator.sample(sorted(cast), 3)
            sentence = f"{name(source)} acts on {name(targets[0])} and {name(targets[1])}{_FILLER}"
            start = len(text) + 1
            text += " " + sentence
            for target in targets:
                # A pair mostly keeps its relation, so that well-known edges gather many papers.
                habit = source * 31 + target if generator.random() < 0.8 else generator.randrange(100)
                relation = _RELATIONS[habit % len(_RELATIONS)]
                evidence.append(
                    Evidence(
                        document=identifier,
                        section="abstract",
                        sentence=sentence,
                        source=_mention(source, start),
                        target=_mention(target, start + sentence.index(name(target))),
                        relation=relation,
                        directed=bool(RELATIONS[relation].directed),
                        sign=RELATIONS[relation].sign or 0,
                        aspect=MODIFICATIONS.get(relation) or _ASPECTS.get(relation),
                        assertion=generator.choice(_ASSERTIONS),
                        confidence=round(generator.uniform(0.5, 0.99), 3),
                        spans=((start, len(text)),),
                    )
                )
        doi = f"DOI:10.1000/{generator.getrandbits(48):x}"
        yield Document(identifier, title, text, other_ids=(doi,), year=1990 + number % 35, version=1), evidence
