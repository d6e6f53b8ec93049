"""BioCreative IV CHEMDNER: chemical names in abstracts."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.files import read_lines
from interplay.records import Document, Mention

_PARTS = ("training", "development")


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    for part in _PARTS:
        rows = defaultdict(list)
        for line in read_lines(folder / f"{part}.annotations.txt.gz"):
            pmid, field, first, last, *_ = line.split("\t")
            rows[pmid].append((field, int(first), int(last)))
        for line in read_lines(folder / f"{part}.abstracts.txt.gz"):
            pmid, title, abstract = line.split("\t")
            text = f"{title} {abstract}"
            origins = {"T": 0, "A": len(title) + 1}
            spans = sorted({(origins[field] + start, origins[field] + end) for field, start, end in rows[pmid]})
            mentions = tuple(Mention(text[start:end], start, end, "chemical") for start, end in spans)
            yield AnnotatedDocument(Document(f"PMID:{pmid}", title, text, mentions), frozenset({"chemical"}))


CHEMDNER = Corpus(
    name="chemdner",
    description="Chemical names in abstracts",
    makers="CNIO (Krallinger et al. 2015)",
    licence="not stated",
    url="http://www.biocreative.org/resources/corpora/bc-iv-chemdner-corpus/",
    folder="entities/chemdner",
    files=tuple(f"{part}.{kind}.txt.gz" for part in _PARTS for kind in ("abstracts", "annotations")),
    splits=("train",),
    load=_load,
    sizes={"train": 7000},
)
