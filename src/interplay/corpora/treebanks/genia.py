"""The GENIA treebank, in its makers' XML. It has constituency trees only."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from interplay.corpora.annotations import ParsedSentence
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.files import read_lines, read_members
from interplay.corpora.treebanks.formats import parse_brackets, parsed_sentence

_ARCHIVE, _TEST_IDS = "GENIA_treebank_v1.xml.tar.gz", "test.pmids"
_PENN_TAGS = {
    "PERIOD": ".",
    "COMMA": ",",
    "COLON": ":",
    "LRB": "-LRB-",
    "RRB": "-RRB-",
    "LQT": "``",
    "RQT": "''",
    "PRPP": "PRP$",
    "WPP": "WP$",
}


def _load(folder: Path, split: Split) -> Iterator[ParsedSentence]:
    unread = {int(line) for line in read_lines(folder / _TEST_IDS)}
    parser = etree.XMLParser(resolve_entities=False)
    for name, xml in read_members(folder / _ARCHIVE, ".xml").items():
        article = etree.fromstring(xml.encode(), parser)
        pmid = int(article.findtext(".//PMID", ""))
        for sentence in article.iter("sentence") if pmid not in unread else ():
            for tree in parse_brackets(_as_brackets(sentence), name):
                tree.words = [" ".join(token.text.split()) for token in sentence.iter("tok")]
                yield parsed_sentence(f"PMID:{pmid}", tree)


def _as_brackets(node: etree._Element) -> str:
    """The tree's shape, with a stand-in for each word, since words may hold brackets and spaces."""
    category = node.get("cat", "ROOT")
    if node.tag == "tok":
        return f"({_PENN_TAGS.get(category, category)} word)"
    return f"({category} {''.join(map(_as_brackets, node))})"


GENIA = Corpus(
    name="genia",
    description="Constituency trees for abstracts on blood-cell transcription factors",
    makers="GENIA Project (Tateisi et al. 2005); division by McClosky (2009)",
    licence="annotations CC BY 3.0, (c) GENIA Project",
    url="http://www.geniaproject.org",
    folder="syntax/genia",
    files=(_ARCHIVE, _TEST_IDS),
    splits=("train",),
    load=_load,
    downloads=("https://github.com/allenai/genia-dependency-trees/archive/a155b14b6e85.tar.gz",),
    sizes={"train": 17181},
)
