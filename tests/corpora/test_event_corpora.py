"""The event corpora's loaders, on small files in each corpus's own format."""

import gzip
import io
import json
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.corpora.events import CORPORA
from interplay.corpora.events.standoff import parse_standoff
from interplay.corpora.events.swapped import modification_sentences, swap

BY_NAME = {corpus.name: corpus for corpus in CORPORA}


def write_archive(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


def write_gzip(path, text):
    path.write_bytes(gzip.compress(text.encode()))


def said(documents):
    return [
        (mentions[s.source].text, "/".join(sorted(s.reading.relations)), mentions[s.target].text)
        for annotated in documents
        for mentions in [annotated.document.mentions]
        for s in annotated.statements
    ]


def kinase_files(stem):
    return {
        f"{stem}.txt": "Heading\nThe kinase Aa1 phosphorylates β-Bb2 on serine.\n",
        f"{stem}.a1": "T1\tProtein 19 22\tAa1\nT2\tProtein 38 43\tβ-Bb2\n",
        f"{stem}.a2": "T3\tPhosphorylation 23 37\tphosphorylates\nE1\tPhosphorylation:T3 Theme:T2 Cause:T1\n",
    }


@given(st.lists(st.text(min_size=1, max_size=20), min_size=1, max_size=4))
def test_joined_parts_keep_their_offsets(texts):
    standoff = parse_standoff((text, f"T1\tProtein 0 {len(text)}\tx") for text in texts)
    assert [standoff.text[slice(*entity.span)] for entity in standoff.entities] == texts


def test_a_papers_sections_are_one_document_in_one_edition_only(tmp_path):
    files = kinase_files("train/PMC-77-00-TIAB") | kinase_files("train/PMC-77-01-Results")
    write_archive(tmp_path / "ge.tar.gz", files | kinase_files("train/PMID-5"))
    paper, _ = BY_NAME["bionlp-ge13"].load(tmp_path, "train")
    assert paper.document.id == "PMCID:PMC77"
    assert [paper.document.text[m.start : m.end] for m in paper.document.mentions] == ["Aa1", "β-Bb2"] * 2
    assert said([paper]) == [("Aa1", "phosphorylates", "β-Bb2")] * 2
    assert [a.document.id for a in BY_NAME["bionlp-ge11"].load(tmp_path, "train")] == ["PMID:5"]


def test_the_makers_development_set_is_halved(tmp_path):
    files = {name: text for n in range(20) for name, text in kinase_files(f"PC_development_data/PMID-{n}").items()}
    write_archive(tmp_path / "pc.tar.gz", files)
    train, dev, test = (
        {a.document.id for a in BY_NAME["bionlp-pc"].load(tmp_path, s)} for s in ("train", "dev", "test")
    )
    assert not train
    assert dev and test and dev.isdisjoint(test)
    assert len(dev | test) == 20


def test_swapping_changes_words_labels_and_offsets(tmp_path):
    write_archive(tmp_path / "pc.tar.gz", kinase_files("train/PMID-5"))
    (annotated,) = BY_NAME["bionlp-pc"].load(tmp_path, "train")
    ((sentence, stem),) = modification_sentences(annotated)
    swapped = swap(annotated, sentence, stem, "deacetylat")
    document = swapped.document
    assert (document.id, document.text.strip()) == ("PMID:5", "The deacetylase Aa1 deacetylates β-Bb2 on lysine.")
    assert [document.text[m.start : m.end] for m in document.mentions] == ["Aa1", "β-Bb2"]
    assert said([swapped]) == [("Aa1", "deacetylates", "β-Bb2")]
    assert swapped.statements[0].reading.aspects == {"deacetylation"}


@pytest.mark.parametrize(
    ("statement", "sentence", "expected"),
    [
        ("p(MGI:Tgfb1) increases r(MGI:Il6)", "TGF-beta1 induced IL-6 mRNA.", [("TGF-beta1", "upregulates", "IL-6")]),
        (
            "p(MGI:Trp53) decreases p(MGI:Il6)",
            "IL-6 levels increased in p53-/- mice.",
            [("p53", "downregulates", "IL-6")],
        ),
        (
            "kin(p(HGNC:LCK)) directlyIncreases p(HGNC:CD5,pmod(P,Y))",
            "Lck phosphorylates CD5.",
            [("Lck", "phosphorylates", "CD5")],
        ),
        ("p(HGNC:LCK) increases deg(p(HGNC:CD5))", "Lck induces CD5 degradation.", [("Lck", "downregulates", "CD5")]),
        ("p(HGNC:LCK) increases r(HGNC:CD5)", "The kinase induced CD5 mRNA.", []),
        ("p(HGNC:LCK) increases r(HGNC:CD5)", "Lck induced CD5, and CD5 rose.", []),
        ("p(HGNC:LCK) increases r(HGNC:CD5)", "Lck did not induce CD5.", []),
        ("p(HGNC:LCK,sub(Y,505,F)) increases r(HGNC:CD5)", "Lck induced CD5.", []),
    ],
)
def test_bel_statements_are_kept_only_where_the_sentence_bears_them_out(tmp_path, statement, sentence, expected):
    write_gzip(tmp_path / "Training.tab.gz", f"BEL:1\t{statement}\t{sentence}\tSEN:1\t12\n")
    assert said(BY_NAME["bel"].load(tmp_path, "train")) == expected


def test_biorelex_labels_one_pair_of_a_repeated_name(tmp_path):
    def protein(name, *starts):
        return {"label": "protein", "names": {name: {"mentions": [[start, start + 3] for start in starts]}}}

    record = {
        "id": "1",
        "paperid": "1",
        "text": "Aa1 does not bind Bb2, so we purified Aa1.",
        "entities": [protein("Aa1", 0, 38), protein("Bb2", 18)],
        "interactions": [{"participants": [0, 1], "label": -1, "implicit": False}],
    }
    corpus = BY_NAME["biorelex"]
    write_gzip(tmp_path / corpus.files[0], json.dumps([record]))
    (annotated,) = [item for split in corpus.splits for item in corpus.load(tmp_path, split)]
    assert [(s.source, s.target, s.reading.assertions) for s in annotated.statements] == [(0, 1, {"negated"})]
    assert annotated.denied_pairs[1, 2] == frozenset()


def test_regulatome_triples_go_to_the_sentence_that_states_them(tmp_path):
    corpus = BY_NAME["regulatome"]
    triples = ["source\ttarget\ttype", "Aa1\tBb2\tCatalysis_of_deacetylation", "Cc3\tDd4\tNegative_regulation"]
    write_gzip(tmp_path / corpus.files[0], "\n".join(triples))
    text = "Aa1 and Bb2 are nuclear.\nAa1 deacetylates Bb2 in cells with Cc3. Cc3 inhibits Dd4."
    write_archive(tmp_path / corpus.files[1], {"texts/9_2.txt": text, "all_entities/9_2.txt": "Aa1\nBb2\nCc3\nDd4"})
    (annotated,) = corpus.load(tmp_path, "train")
    assert annotated.document.id == "PMID:9"
    assert [(s.source, s.target) for s in annotated.statements] == [(2, 3), (5, 6)]
    assert said([annotated]) == [("Aa1", "deacetylates", "Bb2"), ("Cc3", "inhibits", "Dd4")]
    assert annotated.denied_pairs[0, 1] == frozenset()
    assert (2, 4) not in annotated.denied_pairs
    assert not annotated.marks_negation


@pytest.mark.parametrize("corpus", [c for c in CORPORA if "dev" in c.splits], ids=lambda corpus: corpus.name)
def test_real_development_sets_load_with_true_offsets(shared, corpus):
    documents = list(corpus.load(shared / "corpora" / corpus.folder, "dev"))
    assert len(documents) == corpus.sizes["dev"]
    assert any(annotated.statements for annotated in documents)
    for document in (annotated.document for annotated in documents):
        assert all(document.text[m.start : m.end] == m.text for m in document.mentions)
