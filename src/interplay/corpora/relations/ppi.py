"""The five protein interaction corpora, in the XML form that Pyysalo et al. (2008) gave them."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from interplay.corpora import mapping
from interplay.corpora.annotations import AnnotatedDocument, Statement
from interplay.corpora.corpus import Corpus, Split, share_of
from interplay.corpora.relations.sentences import SentenceDocument
from interplay.records import Span

_DEV_SHARE = 0.1


def load_aimed(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    for annotated in _read(folder / ("AIMed-test.xml.gz" if split == "test" else "AIMed-train.xml.gz")):
        if split == "test" or (share_of(annotated.document.id) < _DEV_SHARE) == (split == "dev"):
            yield annotated


def _read(path: Path) -> Iterator[AnnotatedDocument]:
    for element in etree.fromstring(gzip.decompress(path.read_bytes())).iter("document"):
        built = SentenceDocument(f"PMID:{element.get('PMID') or element.get('origId')}")
        for sentence in element.iter("sentence"):
            entities = sentence.findall("entity")
            added = built.add(sentence.get("text"), [(_pieces(e.get("charOffset")), "protein") for e in entities])
            index = dict(zip((entity.get("id") for entity in entities), added, strict=True))
            for pair in sentence.iter("interaction"):
                built.statements.append(Statement(index[pair.get("e1")], index[pair.get("e2")], mapping.PPI, "PPI"))
        yield AnnotatedDocument(built.document(), statements=tuple(built.statements), denied=mapping.PPI_DENIES)


def _pieces(offsets: str) -> list[Span]:
    return [(int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", offsets)]


AIMED = Corpus(
    name="aimed",
    description="Protein interactions, untyped, in PubMed abstracts",
    makers="Bunescu et al. 2005",
    licence="not stated",
    url="http://mars.cs.utu.fi/PPICorpora/",
    folder="relations/ppi5",
    files=("AIMed-train.xml.gz", "AIMed-test.xml.gz"),
    splits=("train", "dev", "test"),
    load=load_aimed,
    sizes={"train": 168, "dev": 12, "test": 44},
)
