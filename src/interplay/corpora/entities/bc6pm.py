"""BioCreative VI Precision Medicine: its triage abstracts, as text without labels."""

import gzip
from collections.abc import Iterator, Mapping
from pathlib import Path

from lxml import etree

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.records import Document

# The task's relation sets are subsets of these.
_FILES: Mapping[Split, str] = {"train": "PMtask_Triage_TrainingSet.xml.gz", "test": "PMtask_Triage_TestSet.xml.gz"}


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    with gzip.open(folder / _FILES[split]) as file:
        for _, element in etree.iterparse(file, tag="document", resolve_entities=False):
            passages = [passage.findtext("text") or "" for passage in element.iterfind("passage")]
            yield AnnotatedDocument(Document(f"PMID:{element.findtext('id')}", passages[0], " ".join(passages)))


BC6PM = Corpus(
    name="bc6pm",
    description="Abstracts on protein interactions and mutations; text only",
    makers="NCBI and BioGRID (Islamaj Doğan et al. 2019)",
    licence="US public domain",
    url="https://github.com/ncbi-nlp/BC6PM",
    folder="relations/bc6pm",
    files=tuple(_FILES.values()),
    splits=("train", "test"),
    load=_load,
    downloads=("https://github.com/ncbi-nlp/BC6PM/raw/70331ed36929/PMtask_xml.zip",),
    sizes={"train": 4082, "test": 1427},
)
