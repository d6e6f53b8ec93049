"""BioRED and BC5CDR: PubTator files whose relations join concepts, somewhere in an abstract."""

import gzip
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

from interplay.corpora import mapping
from interplay.corpora.annotations import AnnotatedDocument, PairKind, Reading, Statement
from interplay.corpora.corpus import Corpus, Split
from interplay.reading import pubtator
from interplay.records import Document, Mention, MentionType
from interplay.text.sentences import document_sentences

_TYPES: Mapping[str, MentionType] = {
    "GeneOrGeneProduct": "protein",
    "ChemicalEntity": "chemical",
    "DiseaseOrPhenotypicFeature": "disease",
    "Chemical": "chemical",
    "Disease": "disease",
}
_BIORED_FILES = ("bioredirect_train_dev.pubtator.gz", "bioredirect_test.pubtator.gz")
#: The first file holds BioRED's training abstracts, then its development ones.
_BIORED_TRAINING_SIZE = 400
_BC5CDR_FILES = tuple(f"CDR_{part}Set.PubTator.txt.gz" for part in ("Training", "Development", "Test"))
#: The relation by which the PubTator reader passes on BioREDirect's directions.
DIRECTION = "Subject"

Pair = tuple[int, int]
Concepts = frozenset[str]


def load_biored(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    documents = _read(folder / _BIORED_FILES[split == "test"])
    if split != "test":
        documents = documents[:_BIORED_TRAINING_SIZE] if split == "train" else documents[_BIORED_TRAINING_SIZE:]
    for document in documents:
        yield _annotate(document, frozenset(_TYPES.values()), mapping.BIORED, mapping.BIORED_DENIES)


def load_bc5cdr(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    for name in _BC5CDR_FILES[2:] if split == "test" else _BC5CDR_FILES[:2]:
        for document in _read(folder / name):
            yield _annotate(document, frozenset({"chemical", "disease"}), mapping.BC5CDR, mapping.BC5CDR_DENIES)


def concepts_of(mention: Mention) -> Concepts:
    """The identifiers that a gold mention stands for: several for "ERK1/2", none where the makers found none."""
    return frozenset(re.split(r"[,;|]", mention.id or "")) - {"", "-", "-1"}


def _read(path: Path) -> list[Document]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(pubtator.parse(lines, _TYPES, source=str(path)))


def _annotate(
    document: Document,
    tagged: frozenset[MentionType],
    readings: Mapping[PairKind, Mapping[str, Reading]],
    denied: mapping.Denials,
) -> AnnotatedDocument:
    """A relation becomes a Statement only where one sentence alone names both concepts, so that it must be the place.

    The other pairs of related concepts stay unlabelled, since any of them may or may not state the relation.
    """
    mentions = document.mentions
    concepts = [concepts_of(mention) for mention in mentions]
    labels = {
        frozenset((relation.source, relation.target)): relation.label
        for relation in document.relations
        if relation.label != DIRECTION and relation.label not in mapping.BIORED_NOT_INTERACTIONS
    }
    subjects = {frozenset((r.source, r.target)): r.source for r in document.relations if r.label == DIRECTION}
    starts = [start for _, (start, _) in document_sentences(document)]
    sentence_of = [bisect_right(starts, mention.start or 0) for mention in mentions]

    places: dict[Concepts, list[Pair]] = defaultdict(list)
    denied_pairs: dict[Pair, frozenset[str]] = {}
    for one, other in combinations(range(len(mentions)), 2):
        related = [key for key in map(frozenset, product(concepts[one], concepts[other])) if key in labels]
        if related or not (concepts[one] and concepts[other]):
            denied_pairs[one, other] = frozenset()
        elif concepts[one] == concepts[other]:
            denied_pairs[one, other] = mapping.EVERYTHING
        if sentence_of[one] == sentence_of[other]:
            for key in related:
                places[key].append((one, other))

    statements = []
    for key, pairs in places.items():
        if len({sentence_of[one] for one, _ in pairs}) > 1:
            continue
        source, target = min(pairs, key=lambda pair: (mentions[pair[1]].start or 0) - (mentions[pair[0]].end or 0))
        first, second = sorted((mentions[source].type, mentions[target].type))
        reading = readings.get((first, second), {}).get(labels[key])
        if reading is None:
            continue
        subject = subjects.get(key)
        if (first, second) == mapping.CHEMICAL_PROTEIN:
            if mentions[source].type == "protein":
                source, target = target, source
            if subject in concepts[target]:
                reading = mapping.BIORED_PROTEIN_ON_CHEMICAL.get(labels[key], reading)
        elif subject in concepts[target]:
            source, target = target, source
        if subject in concepts[source] and reading.directed is None and labels[key] != "Bind":
            reading = replace(reading, directed=True)
        statements.append(Statement(source, target, reading, labels[key]))
    return AnnotatedDocument(document, tagged, tuple(dict.fromkeys(statements)), denied, denied_pairs)


BIORED = Corpus(
    name="biored",
    description="Genes, chemicals and diseases with their relations in each abstract, and BioREDirect's directions",
    makers="Luo et al. 2022; Lai et al. 2025",
    licence="not stated",
    url="https://ftp.ncbi.nlm.nih.gov/pub/lu/BioREDirect/",
    folder="relations/bioredirect",
    files=_BIORED_FILES,
    splits=("train", "dev", "test"),
    load=load_biored,
    downloads=("https://ftp.ncbi.nlm.nih.gov/pub/lu/BioREDirect/datasets.zip",),
    sizes={"train": 400, "dev": 100, "test": 100},
)

BC5CDR = Corpus(
    name="bc5cdr",
    description="Chemicals, diseases, and the diseases that chemicals induce in each abstract",
    makers="Li et al. 2015; Wei et al. 2015, BioCreative V",
    licence="public domain (US Government work)",
    url="http://www.biocreative.org/tasks/biocreative-v/track-3-cdr/",
    folder="relations/bc5cdr",
    files=_BC5CDR_FILES,
    splits=("train", "test"),
    load=load_bc5cdr,
    sizes={"train": 1000, "test": 500},
)
