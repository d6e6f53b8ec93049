"""CRAFT: Penn Treebank brackets, and dependencies converted from them."""

from collections.abc import Iterator
from pathlib import Path

from interplay.corpora.annotations import ParsedSentence
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.files import read_lines, read_members
from interplay.corpora.treebanks.formats import parse_brackets, parse_conllu, parsed_sentence


def _load(folder: Path, split: Split) -> Iterator[ParsedSentence]:
    pmids = [line.strip() for line in read_lines(folder / f"craft-ids-{split}.txt") if line.strip()]
    penn = read_members(folder / "penn.tar.gz", *(f"/{pmid}.tree" for pmid in pmids))
    conllu = read_members(folder / "conllu.tar.gz", *(f"/{pmid}.conllu" for pmid in pmids))
    for pmid in pmids:
        trees = parse_brackets(penn[f"penn/{pmid}.tree"], f"{pmid}.tree")
        dependencies = parse_conllu(conllu[f"conllu/{pmid}.conllu"].split("\n"), f"{pmid}.conllu")
        for tree, dependency_tree in zip(trees, dependencies, strict=True):
            yield parsed_sentence(f"PMID:{pmid}", tree, dependency_tree)


CRAFT = Corpus(
    name="craft",
    description="Constituency and dependency trees for 97 full texts on mouse genetics",
    makers="University of Colorado (Verspoor et al. 2012)",
    licence="annotations CC BY 3.0; articles under their own open-access terms",
    url="https://github.com/UCDenver-ccp/CRAFT",
    folder="syntax/craft",
    files=("penn.tar.gz", "conllu.tar.gz", "craft-ids-train.txt", "craft-ids-dev.txt", "craft-ids-test.txt"),
    splits=("train", "dev", "test"),
    load=_load,
    downloads=("https://github.com/UCDenver-ccp/CRAFT/archive/2abe82b8bb80.tar.gz",),
    sizes={"train": 18951, "dev": 2780, "test": 9099},
)
