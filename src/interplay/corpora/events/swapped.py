"""More examples of the rare modifications, made by swapping the words for one modification with another's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from interplay.corpora.annotations import AnnotatedDocument, Statement
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.events.bel import BEL
from interplay.corpora.events.bionlp import BIONLP
from interplay.corpora.events.cues import Cues, overlap, words
from interplay.corpora.events.pairs import document_of
from interplay.corpora.events.regulatome import REGULATOME
from interplay.corpora.mapping import MODIFYING
from interplay.records import MODIFICATIONS, Span

_SOURCES = (*BIONLP, BEL, REGULATOME)
_STEM = words(r"(de-?)?(phosphorylat|ubiquit[iy]n?y?l?at|acetylat|methylat)")
_COPIES = 2

#: For each modification: the word for its enzyme, and a residue that it is made on.
_VOCABULARY = {
    "phosphorylat": ("kinase", "serine"),
    "dephosphorylat": ("phosphatase", "serine"),
    "ubiquitinat": ("E3 ligase", "lysine"),
    "deubiquitinat": ("deubiquitinase", "lysine"),
    "acetylat": ("acetyltransferase", "lysine"),
    "deacetylat": ("deacetylase", "lysine"),
    "methylat": ("methyltransferase", "arginine"),
    "demethylat": ("demethylase", "lysine"),
}
_SWAPPABLE = words(rf"""(?P<stem>(?:poly-?|mono-?|di-?|tri-?|hyper-?)?{_STEM.pattern})
    |\b(?P<enzyme>kinase|phosphatase|(?:E3\s)?(?:ubiquitin[-\s](?:protein\s)?)?ligase|\w+yltransferase|de\w+ylase)
    |\b(?P<residue>serine|threonine|tyrosine|lysine|arginine)""")


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    """Each copy is one sentence under its paper's id, so that it is held out whenever its paper is."""
    stems = cycle(_VOCABULARY)
    for corpus in _SOURCES:
        for annotated in corpus.load(folder / Path(corpus.folder).name, "train"):
            for sentence, old in modification_sentences(annotated):
                others = (stem for stem in stems if stem != old)
                for _ in range(_COPIES):
                    yield swap(annotated, sentence, old, next(others))


def modification_sentences(annotated: AnnotatedDocument) -> Iterator[tuple[Span, str]]:
    """The sentences that name one modification and have a statement about it, each with that modification's stem."""
    cues = Cues(annotated.document)
    stated: dict[Span, set[str | None]] = {}
    for statement in annotated.statements:
        ends = [annotated.document.mentions[index].span for index in (statement.source, statement.target)]
        first, second = (cues.sentence(span) for span in ends if span)
        if first == second:
            stated.setdefault(first, set()).update(statement.reading.aspects & set(MODIFICATIONS.values()))
    for (start, end), aspects in sorted(stated.items(), key=lambda item: item[0]):
        named = {_stem(match) for match in _STEM.finditer(cues.text, start, end)}
        if len(named) == 1 and aspects == {f"{stem}ion" for stem in named}:
            yield (start, end), named.pop()


def _stem(match: re.Match[str]) -> str:
    stem = match[2].lower()
    return ("de" if match[1] else "") + ("ubiquitinat" if stem.startswith("ubiquit") else stem)


def swap(annotated: AnnotatedDocument, sentence: Span, old: str, new: str) -> AnnotatedDocument:
    """The sentence and its labels, with the modification `new` in place of `old`."""
    document, (start, end) = annotated.document, sentence
    inside = {index: m.span for index, m in enumerate(document.mentions) if m.span and overlap(m.span, sentence)}
    replacements = dict(zip(("stem", "enzyme", "residue"), (new, *_VOCABULARY[new]), strict=True))
    edits = [
        (match.span(), word[0].upper() + word[1:] if match[0].istitle() else word)
        for match in _SWAPPABLE.finditer(document.text, start, end)
        if not any(overlap(match.span(), span) for span in inside.values())
        for word in [replacements[match.lastgroup or ""]]
    ]
    text = document.text[start:end].replace("\n", " ")
    for (left, right), word in reversed(edits):
        text = text[: left - start] + word + text[right - start :]

    def moved(offset: int) -> int:
        return offset - start + sum(len(word) - (right - left) for (left, right), word in edits if right <= offset)

    mentions = [replace(document.mentions[i], start=moved(s), end=moved(e)) for i, (s, e) in inside.items()]
    renumbered = {index: number for number, index in enumerate(inside)}
    names = {f"{old}{ending}": f"{new}{ending}" for ending in ("es", "ion")}

    def swapped(statement: Statement) -> Statement:
        reading = replace(
            statement.reading,
            relations=frozenset(names.get(name, name) for name in statement.reading.relations),
            aspects=frozenset(names.get(name or "", name) for name in statement.reading.aspects),
        )
        label = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), statement.label)
        return Statement(renumbered[statement.source], renumbered[statement.target], reading, label)

    def denials(denied: frozenset[str]) -> frozenset[str]:
        """The sentence names one modification, so what was denied of that one now holds for all."""
        return denied | MODIFYING if f"{old}es" in denied else denied - MODIFYING

    return AnnotatedDocument(
        document_of(document.id, text, mentions),
        statements=tuple(swapped(s) for s in annotated.statements if s.source in inside and s.target in inside),
        denied={kind: denials(denied) for kind, denied in annotated.denied.items()},
        denied_pairs={
            (renumbered[first], renumbered[second]): denials(denied)
            for (first, second), denied in annotated.denied_pairs.items()
            if first in inside and second in inside
        },
        marks_negation=annotated.marks_negation,
    )


SWAPPED_MODIFICATIONS = Corpus(
    name="swapped-modifications",
    description="Training sentences of the other event corpora, with one modification swapped for another",
    makers="Derived by rule from the BioNLP, BEL and RegulaTome corpora",
    licence="As its sources",
    url=BIONLP[0].url,
    folder="relations",
    files=tuple(f"{Path(corpus.folder).name}/{file}" for corpus in _SOURCES for file in corpus.files),
    splits=("train",),
    load=_load,
    sizes={"train": 1456},
)
