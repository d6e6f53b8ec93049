"""BioRelEx: sentences from full papers, with bindings that are stated, hedged or negated."""

import json
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path
from typing import Any

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split, share_of
from interplay.corpora.events.cues import BINDING_WORD, Cues, overlap
from interplay.corpora.events.pairs import PairLabels, document_of
from interplay.corpora.files import read_lines
from interplay.corpora.mapping import EVENT_DENIALS
from interplay.records import Assertion, Mention, MentionType, Span

_FILE = "1.0alpha7.train.json.gz"
_MENTION_TYPES: dict[str, MentionType] = {
    **dict.fromkeys(("protein", "protein-family", "protein-complex", "protein-isoform", "gene"), "protein"),
    **dict.fromkeys(("chemical", "drug"), "chemical"),
}
_ASSERTIONS: dict[int, Assertion] = {1: "asserted", 0: "hedged", -1: "negated"}


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    for record in json.loads("".join(read_lines(folder / _FILE))):
        if (split == "dev") == (share_of(record["paperid"]) < 0.1):
            yield _annotate(record)


def _spans(entity: dict[str, Any]) -> list[Span]:
    return [(start, end) for name in entity["names"].values() for start, end in name["mentions"]]


def _innermost_names(record: dict[str, Any]) -> dict[Span, MentionType]:
    named = {
        span: _MENTION_TYPES[entity["label"]]
        for entity in record["entities"]
        if entity["label"] in _MENTION_TYPES
        for span in _spans(entity)
    }
    kept: dict[Span, MentionType] = {}
    for span in sorted(named, key=lambda span: span[1] - span[0]):
        if not any(overlap(span, other) for other in kept):
            kept[span] = named[span]
    return dict(sorted(kept.items()))


def _annotate(record: dict[str, Any]) -> AnnotatedDocument:
    """The corpus links entities, not mentions: where a name recurs, one pair is labelled and the rest left open."""
    text, names = record["text"], _innermost_names(record)
    mentions = [Mention(text[start:end], start, end, kind) for (start, end), kind in names.items()]
    document = document_of(f"biorelex:{record['id']}", text.replace("\n", " "), mentions)
    # Sentences with no interaction at all often state one.
    labels = PairLabels(document, EVENT_DENIALS["biorelex"] if record["interactions"] else {})
    cues, spans = Cues(document), list(names)
    for interaction in record["interactions"]:
        partners = [record["entities"][index] for index in interaction["participants"]]
        inside = [[i for i, span in enumerate(spans) if any(overlap(span, s) for s in _spans(p))] for p in partners]
        # A domain or a site may belong to any protein of the sentence.
        for pair in product(*(indices or range(len(spans)) for indices in inside)):
            for first, second in combinations(pair, 2):
                labels.doubt(first, second)
        if interaction["implicit"] or len(partners) != 2 or set(inside[0]) & set(inside[1]):
            continue
        if any(len(indices) > len(_spans(partner)) for indices, partner in zip(inside, partners, strict=True)):
            continue  # a complex of several proteins
        candidates = [(min(spans[a], spans[b]), max(spans[a], spans[b])) for a, b in product(*inside)]
        if stated := _stating_pair(candidates, text):
            assertions = {_ASSERTIONS[interaction["label"]]}
            if assertions == {"asserted"} and cues.perhaps_hedged(stated[1]):
                assertions.add("hedged")
            label = "interacts" if "interact" in text[stated[0][0] : stated[1][1]].lower() else "binds"
            labels.claim(spans.index(stated[0]), spans.index(stated[1]), label, assertions)
    return labels.annotated()


def _stating_pair(candidates: list[tuple[Span, Span]], text: str) -> tuple[Span, Span] | None:
    """The only pair, or else the closest one, if just a few words with one for binding stand between."""
    if len(candidates) == 1:
        return candidates[0]
    gaps = {pair: text[pair[0][1] : pair[1][0]] for pair in candidates}
    close = [pair for pair, gap in gaps.items() if BINDING_WORD.search(gap) and len(gap.split()) < 7 and "," not in gap]
    return min(close, key=lambda pair: len(gaps[pair]), default=None)


BIORELEX = Corpus(
    name="biorelex",
    description="Stated, hedged and negated binding in sentences from full papers",
    makers="Khachatrian et al. 2019",
    licence="not stated",
    url="https://github.com/YerevaNN/BioRelEx/releases",
    folder="relations/biorelex",
    files=(_FILE,),
    splits=("train", "dev"),
    load=_load,
    sizes={"train": 1254, "dev": 151},
)
