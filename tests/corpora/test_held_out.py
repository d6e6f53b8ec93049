"""The held-out rule on small made-up corpora."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.corpora import catalogue
from interplay.corpora.annotations import AnnotatedDocument, ParsedSentence
from interplay.corpora.corpus import Corpus
from interplay.corpora.held_out import HeldOut, training_items
from interplay.errors import InterplayError
from interplay.records import Document

SCORED = "Zorafenib (5 mg/kg) raised the plasma level of belotan in healthy volunteers."
ALSO_SCORED = "KRM1 binds the tail of PLX-4, and so keeps it out of the nucleus."
TUNED_ON = "Loss of QRT2 left the phosphorylation of the receptor unchanged in liver."
FRESH = (
    "Nothing here has been seen before, and it goes on for a good while. "
    "A second sentence makes sure that most of this document is its own."
)


def abstract(id_, text, **fields):
    return AnnotatedDocument(Document(id_, "", text, **fields))


def parsed(id_, text):
    return ParsedSentence(id_, text, ((0, len(text)),), ("NN",), ())


def corpus(name, files=(), **splits):
    return Corpus(name, "", "", "", "", name, files, tuple(splits), lambda _, split: splits[split])


@pytest.fixture
def learned(monkeypatch, tmp_path):
    """What training gets from one corpus, when two others are scored."""

    def learned(*items):
        test = [abstract("PMID:10", f"Results. {SCORED} {ALSO_SCORED}", other_ids=("PMCID:PMC77",))]
        corpora = (corpus("a", test=test), corpus("b", dev=[parsed("PMID:20", TUNED_ON)]), corpus("c", train=items))
        monkeypatch.setattr(catalogue, "CORPORA", {each.name: each for each in corpora})
        return training_items("c", tmp_path, HeldOut(tmp_path))

    return learned


def withheld_text(item):
    return [item.document.text[start:end] for start, end in item.withheld]


def test_unrelated_items_pass_unchanged(learned):
    items = [abstract("PMID:100", f"Results. {FRESH}"), abstract("PMID:77", ""), parsed("PMID:3", "Results.")]
    assert learned(*items) == items


@pytest.mark.parametrize(
    "item",
    [
        abstract("PMID:10", FRESH),
        abstract("PMID:20", FRESH),
        abstract("PMID:0000010", FRESH),
        abstract("PMCID:PMC77", FRESH),
        abstract("PMC-77-02-Results", FRESH),
        abstract("own-1", FRESH, other_ids=("PMID:10",)),
        parsed("PMID:10", FRESH),
    ],
)
def test_a_held_out_id_is_dropped_whatever_its_text(learned, item):
    assert learned(item) == []


def test_a_copy_under_another_id_is_dropped(learned):
    assert learned(abstract("own-1", f"{SCORED} {ALSO_SCORED} Copyright 2020."), parsed("own-2", SCORED)) == []


@pytest.mark.parametrize(
    "repeat",
    [
        SCORED,
        TUNED_ON,
        "ZORAFENIB ( 5 mg / kg ) raised the plasma level of belotan in healthy volunteers .",
        "Zorafenib (5 mg/kg) raised the plasma level of belotan in healthy men.",
        "Raised the plasma level of belotan in healthy volunteers.",
        f"As an earlier report from another laboratory put it: {ALSO_SCORED}",
    ],
)
def test_a_repeated_sentence_is_withheld_and_the_rest_kept(learned, repeat):
    [item] = learned(abstract("own-1", f"{FRESH} {repeat} That is all."))
    assert withheld_text(item) == [repeat]


def test_a_shared_turn_of_phrase_is_no_repeat(learned):
    item = abstract(
        "own-1", "Grapefruit juice, taken twice daily, raised the plasma level of belotan in healthy volunteers."
    )
    assert learned(item) == [item]


def test_any_spacing_of_a_held_out_sentence_is_caught(learned):
    @given(st.lists(st.sampled_from(["", "", " ", "-", "\u2009"]), min_size=len(SCORED), max_size=len(SCORED)))
    def respaced_is_dropped(gaps):
        assert learned(parsed("own-1", "".join(map(str.__add__, SCORED, gaps)))) == []

    respaced_is_dropped()


def test_further_items_can_be_held_out(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogue, "CORPORA", {})
    items = [abstract("own-1", FRESH)]
    assert HeldOut(tmp_path).filter(items) == items
    assert HeldOut(tmp_path, also=[abstract("own-2", FRESH)]).filter(items) == []


def test_a_missing_scored_corpus_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogue, "CORPORA", {"a": corpus("a", files=("test.txt",), test=[])})
    with pytest.raises(InterplayError, match="interplay corpora fetch a"):
        HeldOut(tmp_path)
