"""ChemProt and DrugProt: what chemicals do to proteins, in three tables of the same layout."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from interplay.corpora import mapping
from interplay.corpora.annotations import AnnotatedDocument, Reading, Statement
from interplay.corpora.corpus import Corpus, Split, share_of
from interplay.corpora.files import read_lines
from interplay.corpora.relations.sentences import titled_document
from interplay.records import Mention

#: The abstracts, entities and relations of one part.
Tables = tuple[str, ...]

_TABLES = ("abstracts", "entities", "relations")
_CHEMPROT_TRAIN = tuple(f"chemprot_training/chemprot_training_{table}.tsv.gz" for table in _TABLES)
_CHEMPROT_DEV = tuple(f"chemprot_development/chemprot_development_{table}.tsv.gz" for table in _TABLES)
_CHEMPROT_TEST = tuple(f"chemprot_test_gs/chemprot_test_{table}_gs.tsv.gz" for table in _TABLES)
_CHEMPROT_ABSTRACTS = tuple(f"../chemprot/{part[0]}" for part in (_CHEMPROT_TRAIN, _CHEMPROT_DEV, _CHEMPROT_TEST))
_DRUGPROT = tuple(
    tuple(f"{part}/drugprot_{part}_{table}.tsv.gz" for table in ("abstracs", "entities", "relations"))  # sic
    for part in ("training", "development")
)
_DEV_SHARE = 1 / 3

#: How far from a protein's name, in characters, a word may stand and still say what of it changes.
_REACH = 60
_MODIFICATION = re.compile(r"phospho(?:rylat|-)|acetylat|methylat|ubiquitinat|\bp-(?-i:[A-Z])", re.IGNORECASE)
_AMOUNT = re.compile(r"expression|mRNA|\blevels?\b", re.IGNORECASE)


def load_chemprot(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    if split != "dev":
        tables = _CHEMPROT_TEST if split == "test" else _CHEMPROT_TRAIN
        yield from _read(folder, tables, mapping.CHEMPROT_DENIES, marks_negation=True)
    if split != "test":
        for annotated in _read(folder, _CHEMPROT_DEV, mapping.CHEMPROT_DENIES, marks_negation=True):
            if (share_of(annotated.document.id) < _DEV_SHARE) == (split == "dev"):
                yield annotated


def load_drugprot(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    """The makers' training and development parts, less every abstract that ChemProt holds."""
    in_chemprot = {f"PMID:{row[0]}" for name in _CHEMPROT_ABSTRACTS for row in _rows(folder / name)}
    for tables in _DRUGPROT:
        for annotated in _read(folder, tables, mapping.DRUGPROT_DENIES, marks_negation=False):
            if annotated.document.id not in in_chemprot:
                yield annotated


def _read(
    folder: Path, tables: Tables, denied: mapping.Denials, *, marks_negation: bool
) -> Iterator[AnnotatedDocument]:
    abstracts, entities, relations = (_rows_by_abstract(folder / name) for name in tables)
    for pmid, [(title, abstract)] in abstracts.items():
        rows = sorted(entities[pmid], key=lambda row: (int(row[2]), -int(row[3])))
        mentions = [
            Mention(text, int(start), int(end), "chemical" if kind == "CHEMICAL" else "protein")
            for _, kind, start, end, text in rows
        ]
        document = titled_document(f"PMID:{pmid}", title, abstract, mentions)
        index = {row[0]: at for at, row in enumerate(rows)}
        labelled = dict.fromkeys(
            (index[chemical.removeprefix("Arg1:")], index[protein.removeprefix("Arg2:")], label)
            for *_, label, chemical, protein in relations[pmid]
        )
        statements = []
        denied_pairs: dict[tuple[int, int], frozenset[str]] = {}
        for chemical, protein, label in labelled:
            if label in mapping.CHEMPROT:
                statements.append(Statement(chemical, protein, _reading(label, document.text, rows[protein]), label))
            if hidden := mapping.CHEMPROT_HIDES.get(label):
                pair = min(chemical, protein), max(chemical, protein)
                denied_pairs[pair] = denied_pairs.get(pair, denied[mapping.CHEMICAL_PROTEIN]) - hidden
        yield AnnotatedDocument(
            document, frozenset({"chemical", "protein"}), tuple(statements), denied, denied_pairs, marks_negation
        )


def _reading(label: str, text: str, protein: Sequence[str]) -> Reading:
    start, end = int(protein[2]), int(protein[3])
    nearby = text[max(0, start - _REACH) : end + _REACH]
    if _MODIFICATION.search(nearby):
        return mapping.CHEMPROT_OF_MODIFICATION.get(label, mapping.CHEMPROT[label])
    if _AMOUNT.search(nearby):
        return mapping.CHEMPROT_OF_AMOUNT.get(label, mapping.CHEMPROT[label])
    return mapping.CHEMPROT[label]


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.split("\t") for line in read_lines(path))


def _rows_by_abstract(path: Path) -> Mapping[str, list[list[str]]]:
    grouped = defaultdict(list)
    for pmid, *fields in _rows(path):
        grouped[pmid].append(fields)
    return grouped


CHEMPROT = Corpus(
    name="chemprot",
    description="What chemicals do to proteins, with negated statements, in PubMed abstracts",
    makers="Krallinger et al. 2017, BioCreative VI",
    licence="not stated",
    url="https://biocreative.bioinformatics.udel.edu/news/corpora/chemprot-corpus-biocreative-vi/",
    folder="relations/chemprot",
    files=(*_CHEMPROT_TRAIN, *_CHEMPROT_DEV, *_CHEMPROT_TEST),
    splits=("train", "dev", "test"),
    load=load_chemprot,
    sizes={"train": 1453, "dev": 179, "test": 800},
)

DRUGPROT = Corpus(
    name="drugprot",
    description="ChemProt's successor, without the abstracts that the two share",
    makers="Miranda et al. 2021, BioCreative VII",
    licence="not stated",
    url="https://zenodo.org/record/5119892",
    folder="relations/drugprot",
    files=(*_DRUGPROT[0], *_DRUGPROT[1], *_CHEMPROT_ABSTRACTS),
    splits=("train",),
    load=load_drugprot,
    sizes={"train": 1818},
)
