"""The treebanks that teach the two parsers."""

from collections.abc import Iterator
from pathlib import Path

from interplay.corpora.annotations import ParsedSentence
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.files import read_lines, read_members
from interplay.corpora.treebanks.formats import parse_brackets, parse_conllu, parsed_sentence

_GENIA_PARTS = ("train", "dev", "future_use")


def _load_craft(folder: Path, split: Split) -> Iterator[ParsedSentence]:
    pmids = [line.strip() for line in read_lines(folder / f"craft-ids-{split}.txt") if line.strip()]
    penn = read_members(folder / "penn.tar.gz", *(f"/{pmid}.tree" for pmid in pmids))
    conllu = read_members(folder / "conllu.tar.gz", *(f"/{pmid}.conllu" for pmid in pmids))
    for pmid in pmids:
        trees = parse_brackets(penn[f"penn/{pmid}.tree"], f"{pmid}.tree")
        dependencies = parse_conllu(conllu[f"conllu/{pmid}.conllu"].split("\n"), f"{pmid}.conllu")
        for tree, dependency_tree in zip(trees, dependencies, strict=True):
            yield parsed_sentence(f"PMID:{pmid}", tree, dependency_tree)


def _load_genia(folder: Path, split: Split) -> Iterator[ParsedSentence]:
    for part in _GENIA_PARTS:
        path = folder / f"from_xml/{part}.trees.gz"
        trees = parse_brackets("\n".join(read_lines(path)), str(path))
        for pmid, tree in zip(read_lines(folder / f"{part}_per_sentence.pmids"), trees, strict=True):
            tree.words = [word.replace("_", " ") if len(word) > 1 else word for word in tree.words]
            yield parsed_sentence(f"PMID:{int(pmid)}", tree)


CRAFT = Corpus(
    name="craft",
    description="Constituency and dependency trees for 97 full texts on mouse genetics",
    makers="University of Colorado (Verspoor et al. 2012)",
    licence="annotations CC BY 3.0; articles under their own open-access terms",
    url="https://github.com/UCDenver-ccp/CRAFT",
    folder="syntax/craft",
    files=("penn.tar.gz", "conllu.tar.gz", "craft-ids-train.txt", "craft-ids-dev.txt", "craft-ids-test.txt"),
    splits=("train", "dev", "test"),
    load=_load_craft,
    downloads=("https://github.com/UCDenver-ccp/CRAFT/archive/2abe82b8bb80.tar.gz",),
    sizes={"train": 18951, "dev": 2780, "test": 9099},
)
GENIA = Corpus(
    name="genia",
    description="Constituency trees for abstracts on blood-cell transcription factors",
    makers="GENIA Project (Tateisi et al. 2005); division by McClosky (2009)",
    licence="annotations CC BY 3.0, (c) GENIA Project",
    url="http://www.geniaproject.org",
    folder="syntax/genia",
    files=tuple(name for part in _GENIA_PARTS for name in (f"from_xml/{part}.trees.gz", f"{part}_per_sentence.pmids")),
    splits=("train",),
    load=_load_genia,
    sizes={"train": 17181},
)

CORPORA: tuple[Corpus[ParsedSentence], ...] = (CRAFT, GENIA)
