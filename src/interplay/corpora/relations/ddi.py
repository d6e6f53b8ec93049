"""DDI-2013: drug-drug interactions in DrugBank texts and MEDLINE abstracts."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from lxml import etree

from interplay.corpora import mapping
from interplay.corpora.annotations import AnnotatedDocument, Statement
from interplay.corpora.corpus import Corpus, Split, share_of
from interplay.corpora.relations.sentences import SentenceDocument
from interplay.records import Span

ARCHIVE = "DDICorpus-2013.zip"
_DEV_SHARE = 0.08


def load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    part = "DDICorpus/Test/Test for DDI Extraction task/" if split == "test" else "DDICorpus/Train/"
    with ZipFile(folder / ARCHIVE) as archive:
        for name in sorted(archive.namelist()):
            if name.startswith(part) and name.endswith(".xml"):
                annotated = _read(PurePosixPath(name), etree.fromstring(archive.read(name)))
                if split == "test" or (share_of(annotated.document.id) < _DEV_SHARE) == (split == "dev"):
                    yield annotated


def _read(path: PurePosixPath, root: etree._Element) -> AnnotatedDocument:
    abstract = path.parent.name == "MedLine"
    built = SentenceDocument(f"PMID:{path.stem}" if abstract and path.stem.isdigit() else root.get("id"))
    for sentence in root.iter("sentence"):
        entities = sentence.findall("entity")
        added = built.add(sentence.get("text"), [(_pieces(e.get("charOffset")), "chemical") for e in entities])
        index = dict(zip((entity.get("id") for entity in entities), added, strict=True))
        for pair in sentence.iterfind("pair[@ddi='true']"):
            label = pair.get("type", "untyped")
            built.statements.append(
                Statement(index[pair.get("e1")], index[pair.get("e2")], mapping.DDI2013[label], label)
            )
    # Only drugs are marked. That is nearly every chemical in DrugBank's texts, but not in abstracts.
    return built.annotated(mapping.DDI2013_DENIES, tagged=frozenset() if abstract else frozenset({"chemical"}))


def _pieces(offsets: str) -> list[Span]:
    return [(int(first), int(last) + 1) for first, last in re.findall(r"(\d+)-(\d+)", offsets)]


DDI2013 = Corpus(
    name="ddi2013",
    description="Four types of drug-drug interaction in DrugBank texts and MEDLINE abstracts",
    makers="Herrero-Zazo et al. 2013",
    licence="CC BY-NC 4.0",
    url="https://github.com/isegura/DDICorpus",
    folder="relations/ddi2013",
    files=(ARCHIVE,),
    splits=("train", "dev", "test"),
    load=load,
    downloads=(f"https://github.com/isegura/DDICorpus/raw/master/{ARCHIVE}",),
    sizes={"train": 675, "dev": 39, "test": 191},
)
