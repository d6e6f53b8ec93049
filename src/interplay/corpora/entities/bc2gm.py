"""BioCreative II Gene Mention: single sentences."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.files import read_lines
from interplay.records import Document, Mention

_SENTENCES, _GENES = "train/train.in.gz", "train/GENE.eval.gz"


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    spans = defaultdict(set)
    for line in read_lines(folder / _GENES):
        label, offsets, _ = line.split("|", 2)
        spans[label].add(tuple(map(int, offsets.split())))
    for line in read_lines(folder / _SENTENCES):
        label, text = line.split(" ", 1)
        # The corpus's offsets skip spaces, and include their end.
        places = [place for place, character in enumerate(text) if character != " "] if label in spans else []
        bounds = [(places[first], places[last] + 1) for first, last in sorted(spans.get(label, ()))]
        mentions = tuple(Mention(text[start:end], start, end, "protein") for start, end in bounds)
        # A label such as P00001606T0076 holds the PMID of the sentence's abstract.
        document = Document(f"BC2GM:{label}", "", text, mentions, other_ids=(f"PMID:{int(label[1:9])}",))
        yield AnnotatedDocument(document, frozenset({"protein"}))


BC2GM = Corpus(
    name="bc2gm",
    description="Gene and protein names in single sentences",
    makers="NCBI (Smith et al. 2008)",
    licence="US public domain",
    url="https://biocreative.bioinformatics.udel.edu/resources/corpora/biocreative-ii-corpus/",
    folder="entities/bc2gm",
    files=(_SENTENCES, _GENES),
    splits=("train",),
    load=_load,
    sizes={"train": 15000},
)
