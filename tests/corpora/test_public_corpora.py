"""The catalogue over the real corpora. Leaks are sought in the raw files, without the loaders or the guard's code."""

import csv
import gzip
import html
import re
import tarfile
import zipfile
from functools import cache

import pytest

from interplay.corpora import catalogue
from interplay.corpora.annotations import ParsedSentence
from interplay.corpora.held_out import HeldOut, training_items

PUBTATOR_FILES = (
    "relations/biored/Dev.PubTator.gz",
    "relations/biored/Test.PubTator.gz",
    "relations/bc5cdr/CDR_TestSet.PubTator.txt.gz",
    "entities/gnormplus/GNormPlus_Test.PubTator.gz",
    "entities/nlm-gene/NLMgene_Test.PubTator.gz",
    "entities/nlm-chem/NLMchem_Test.PubTator.gz",
)
#: As overlaps.tsv names them. The BioNLP development sets give our dev and test splits.
SCORED_SPLITS = {
    *((name, "test") for name in ("ChemProt", "BioRED", "BC5CDR", "DDI", "PMTriage", "PMRelations")),
    *((name, "dev") for name in ("BioRED", "2011_epi", "2013_pc", "2013_cg")),
}


@pytest.fixture(scope="module")
def root(shared):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "load", cache(catalogue.load))
        yield shared / "corpora"


@pytest.fixture(scope="module")
def unguarded(root):
    names = [name for name, corpus in catalogue.CORPORA.items() if "train" in corpus.splits]
    return {name: catalogue.load(name, "train", root) for name in names}


@pytest.fixture(scope="module")
def guarded(root, unguarded):
    held_out = HeldOut(root)
    return {name: training_items(name, root, held_out) for name in unguarded}


@pytest.fixture(scope="module")
def scored(root):
    """The PMIDs and passages of scored splits, from the files themselves."""

    def raw(name):
        return gzip.decompress((root / name).read_bytes()).decode()

    rows = [row for name in PUBTATOR_FILES for row in re.findall(r"^(\d+)\|[ta]\|(.*)", raw(name), re.MULTILINE)]
    chemprot = raw("relations/chemprot/chemprot_test_gs/chemprot_test_abstracts_gs.tsv.gz")
    rows += re.findall(r"^(\d+)\t(.*)", chemprot, re.MULTILINE)
    craft = [
        pmid for split in ("dev", "test") for pmid in (root / f"syntax/craft/craft-ids-{split}.txt").read_text().split()
    ]
    with tarfile.open(root / "syntax/craft/txt.tar.gz") as articles:
        rows += [(pmid, articles.extractfile(f"txt/{pmid}.txt").read().decode()) for pmid in sorted(craft)]
    triage = raw("relations/bc6pm/PMtask_Triage_TestSet.xml.gz")
    with zipfile.ZipFile(root / "relations/ddi2013/DDICorpus-2013.zip") as ddi:
        names = [name for name in ddi.namelist() if re.search(r"DDI Extraction.*/[^./][^/]*\.xml$", name)]
        marked_up = "".join(ddi.read(name).decode() for name in names) + raw("relations/ppi5/AIMed-test.xml.gz")
    assert len(names) == 191
    escaped = re.findall(r'<sentence [^>]*text="([^"]*)"', marked_up) + re.findall(r"<text>([^<]*)", triage)
    pmids = {pmid for pmid, _ in rows} | set(re.findall(r"<id>(\d+)", triage))
    return pmids, [text for _, text in rows] + [html.unescape(text) for text in escaped]


def pmids_in(items):
    ids = (
        id_
        for item in items
        for id_ in (
            [item.document] if isinstance(item, ParsedSentence) else [item.document.id, *item.document.other_ids]
        )
    )
    return {id_.removeprefix("PMID:") for id_ in ids}


def learned_text(item):
    if isinstance(item, ParsedSentence):
        return item.text
    text = item.document.text
    for start, end in sorted(item.withheld, reverse=True):
        text = f"{text[:start]}\n{text[end:]}"
    return text


def long_sentences(texts):
    pieces = re.split(r"[.?] +(?=[A-Z])|[\t\n]", "\n".join(texts))
    return {letters for piece in pieces if len(letters := re.sub(r"[^a-z0-9]+", "", piece.lower())) >= 60}


def test_no_scored_pmid_is_learned(root, scored, guarded, unguarded):
    with (root / "relations/overlaps.tsv").open() as table:
        overlaps = [
            row["shared_ids"].split(",")
            for row in csv.DictReader(table, delimiter="\t")
            if {(row["corpus_a"], row["split_a"]), (row["corpus_b"], row["split_b"])} & SCORED_SPLITS
        ]
    pmids = scored[0].union(*overlaps)
    assert len(pmids & pmids_in(unguarded["chemdner"])) > 100
    assert {name: leaks for name, items in guarded.items() if (leaks := pmids & pmids_in(items))} == {}


def test_no_scored_sentence_is_learned(scored, guarded, unguarded):
    sentences = long_sentences(scored[1])

    def leaks(items):
        return sentences & long_sentences(map(learned_text, items))

    assert all(leaks(unguarded[name]) for name in ("ddi2013", "nlm-gene", "craft"))
    assert {name: found for name, items in guarded.items() if (found := leaks(items))} == {}


def test_the_guard_leaves_most_of_each_corpus(guarded, unguarded):
    assert [name for name in guarded if len(guarded[name]) < 0.7 * len(unguarded[name])] == []


@pytest.mark.parametrize("name", catalogue.CORPORA)
def test_each_split_is_whole_and_its_offsets_hold(root, name):
    for split, count in catalogue.check(name, root).items():
        assert count > 0
        for item in catalogue.load(name, split, root):
            if isinstance(item, ParsedSentence):
                assert len(item.words) == len(item.tags) == len(item.heads or item.tags)
                assert item.words[-1][1] == len(item.text)
            else:
                text = item.document.text
                assert all(text[m.start : m.end] == m.text != "" for m in item.document.mentions if m.span)


@pytest.mark.parametrize(
    ("name", "split", "mentions"),
    [
        ("bc2gm", "train", 18265),
        ("chemdner", "train", 59004),
        ("gnormplus", "train", 5499),
        ("nlm-chem", "test", 11772),
    ],
)
def test_no_published_mention_is_lost(root, name, split, mentions):
    assert sum(len(item.document.mentions) for item in catalogue.load(name, split, root)) == mentions


def test_craft_has_its_published_tokens(root):
    assert sum(len(sentence.words) for sentence in catalogue.load("craft", "test", root)) == 232619
