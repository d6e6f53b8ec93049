"""NCBI's corpora in PubTator format, whose mentions carry database ids."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.files import read_lines
from interplay.reading import pubtator
from interplay.records import Document, Mention, MentionType, Section

_GENES: Mapping[str, MentionType] = dict.fromkeys(("Gene", "FamilyName"), "protein")
_DISEASES: Mapping[str, MentionType] = dict.fromkeys(
    ("SpecificDisease", "DiseaseClass", "Modifier", "CompositeMention"), "disease"
)
_GNORMPLUS_FILES: Mapping[Split, Sequence[str]] = {
    "train": ["GNormPlus_Train.PubTator.gz"],
    "test": ["GNormPlus_Test.PubTator.gz"],
}
_NLM_GENE_FILES: Mapping[Split, Sequence[str]] = {
    "train": ["NLMgene_Train.PubTator.gz"],
    "test": ["NLMgene_Test.PubTator.gz"],
}
_DISEASE_FILES = ("NCBItrainset_corpus.txt.gz", "NCBIdevelopset_corpus.txt.gz")
_NLM_CHEM_FILE = "NLMchem_Test.PubTator.gz"
_AIONER = "https://github.com/ncbi/AIONER/archive/b8fa941dc8f4.tar.gz"


def _read(path: Path, types: Mapping[str, MentionType]) -> Iterator[Document]:
    # The reader mends shifted offsets. What it cannot mend is a known fault of the corpus, and no news to the user.
    return pubtator.parse(read_lines(path), types, source=str(path), on_skip=lambda _: None)


def _abstracts(
    files: Mapping[Split, Sequence[str]], types: Mapping[str, MentionType]
) -> Callable[[Path, Split], Iterable[AnnotatedDocument]]:
    def load(folder: Path, split: Split) -> list[AnnotatedDocument]:
        # NCBI-disease lists one abstract twice.
        documents = {document.id: document for name in files[split] for document in _read(folder / name, types)}
        return [AnnotatedDocument(document, frozenset(types.values())) for document in documents.values()]

    return load


def _load_nlm_chem(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    passages = _read(folder / _NLM_CHEM_FILE, {"Chemical": "chemical"})
    for _, article in groupby(passages, key=lambda passage: passage.id):
        yield AnnotatedDocument(_join(list(article)), frozenset({"chemical"}))


def _join(passages: list[Document]) -> Document:
    """One article from its passages, of which the first is the title."""
    sections: list[Section] = []
    mentions: list[Mention] = []
    offset = 0
    for passage in passages:
        sections.append(Section("body" if sections else "title", offset, offset + len(passage.text)))
        mentions += (replace(m, start=offset + m.span[0], end=offset + m.span[1]) for m in passage.mentions if m.span)
        offset += len(passage.text) + 1
    text = " ".join(passage.text for passage in passages)
    return Document(passages[0].id, passages[0].text, text, tuple(mentions), tuple(sections))


GNORMPLUS = Corpus(
    name="gnormplus",
    description="Gene and family names in abstracts, with NCBI Gene ids",
    makers="NCBI (Wei et al. 2015), extending BioCreative II GN (Morgan et al. 2008)",
    licence="MIT (the repository)",
    url="https://github.com/ncbi/AIONER",
    folder="entities/gnormplus",
    files=(*_GNORMPLUS_FILES["train"], *_GNORMPLUS_FILES["test"]),
    splits=("train", "test"),
    load=_abstracts(_GNORMPLUS_FILES, _GENES),
    downloads=(_AIONER,),
    sizes={"train": 432, "test": 262},
)
NLM_GENE = Corpus(
    name="nlm-gene",
    description="Gene and family names of many species in abstracts, with NCBI Gene ids",
    makers="NLM (Islamaj et al. 2021)",
    licence="MIT (the repository)",
    url="https://github.com/ncbi/AIONER",
    folder="entities/nlm-gene",
    files=(*_NLM_GENE_FILES["train"], *_NLM_GENE_FILES["test"]),
    splits=("train", "test"),
    load=_abstracts(_NLM_GENE_FILES, _GENES),
    downloads=(_AIONER,),
    sizes={"train": 450, "test": 100},
)
NLM_CHEM = Corpus(
    name="nlm-chem",
    description="Chemical names in full texts, with MeSH ids",
    makers="NLM (Islamaj et al. 2021)",
    licence="MIT (the repository)",
    url="https://github.com/ncbi/AIONER",
    folder="entities/nlm-chem",
    files=(_NLM_CHEM_FILE,),
    splits=("test",),
    load=_load_nlm_chem,
    downloads=(_AIONER,),
    sizes={"test": 50},
)
NCBI_DISEASE = Corpus(
    name="ncbi-disease",
    description="Disease names in abstracts, with MeSH and OMIM ids",
    makers="NCBI (Doğan et al. 2014)",
    licence="US public domain",
    url="https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/",
    folder="entities/ncbi-disease",
    files=_DISEASE_FILES,
    splits=("train",),
    load=_abstracts({"train": _DISEASE_FILES}, _DISEASES),
    downloads=tuple(
        f"https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/NCBI{part}set_corpus.zip"
        for part in ("train", "develop")
    ),
    sizes={"train": 692},
)
