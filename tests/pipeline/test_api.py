import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

import interplay
from interplay import Document, Evidence, InterplayError, Mention
from interplay.pipeline import extract_documents

EXAMPLES = Path(__file__).parents[2] / "examples"


def annotated(text, *names, id="PMID:1"):
    spans = sorted(match.span() for name in names for match in re.finditer(rf"\b{re.escape(name)}\b", text))
    return Document(id, "", text, tuple(Mention(text[start:end], start, end, "protein") for start, end in spans))


class EveryPair:
    """A model that relates every pair of mentions, so that what the pipeline drops can be seen."""

    id = "every-pair"

    def find_mentions(self, documents):
        return [list(annotated(document.text, "MEK1", "ERK2").mentions) for document in documents]

    def find_evidence(self, documents, min_confidence=None):
        if any("poison" in document.text for document in documents):
            raise InterplayError("too many mentions in a sentence")
        return [
            [
                Evidence(d.id, "text", d.text, *pair, "binds", False, 0, None, "asserted", 0.9, ((0, len(d.text)),))
                for pair in combinations(d.mentions, 2)
            ]
            for d in documents
        ]


def pairs_in(document, entities="given"):
    [(_, evidence)] = extract_documents([document], EveryPair(), entities=entities)
    return {(row.source.text, row.target.text) for row in evidence}


def test_a_string_gives_a_list_with_offsets_into_that_string():
    text = "  In these cells, gefitinib inhibits\nEGFR."
    [row] = [row for row in interplay.extract(text) if row.relation == "inhibits"]
    assert (text[row.source.start : row.source.end], text[row.target.start : row.target.end]) == ("gefitinib", "EGFR")
    assert (row.source.id, row.target.id) == ("MESH:D000077156", "HGNC:3236")


def test_documents_give_an_iterator_that_is_the_same_for_any_number_of_workers(papers):
    documents = list(interplay.read(papers))[:60]
    rows = interplay.extract(iter(documents), workers=3)
    assert iter(rows) is rows
    assert list(rows) == [row for document in documents for row in interplay.extract(document)] != []


def test_a_repeated_record_gives_its_rows_once_and_a_revised_one_is_announced():
    first = Document("PMID:1", "", "Gefitinib inhibits EGFR.")
    revised = replace(first, text="Ketoconazole inhibits CYP3A4.")
    told = []
    rows = list(interplay.extract([first, first, revised], on_skip=told.append))
    assert rows == interplay.extract(first) + interplay.extract(revised)
    assert [(skipped.record, skipped.notice) for skipped in told] == [("PMID:1", False), ("PMID:1", True)]


def test_given_entities_without_any_mention_are_pointed_out():
    with pytest.warns(UserWarning, match="no record came with mentions"):
        assert interplay.extract("Gefitinib inhibits EGFR.", entities="given") == []


def test_a_given_id_is_not_replaced_by_a_guess_from_the_name():
    document = Document(
        "PMID:1",
        "",
        "Gefitinib inhibits EGFR.",
        (Mention("Gefitinib", 0, 9, "chemical", "LAB:7"), Mention("EGFR", 19, 23, "protein")),
    )
    assert {(row.source.id, row.target.id) for row in interplay.extract(document, entities="given")} == {
        ("LAB:7", "HGNC:3236")
    }


@pytest.mark.parametrize(
    ("source", "options", "error"),
    [
        (EXAMPLES / "search.xml", {}, TypeError),
        (str(EXAMPLES / "search.xml"), {}, InterplayError),
        ("text", {"entities": "gold"}, InterplayError),
        ("text", {"min_confidence": 80}, InterplayError),
        ("text", {"min_confidence": float("nan")}, InterplayError),
        ("text", {"workers": 0}, InterplayError),
    ],
)
def test_mistakes_are_refused_at_the_call(source, options, error):
    with pytest.raises(error):
        interplay.extract(source, **options)


def test_a_record_that_fails_costs_only_itself_and_is_named():
    documents = [Document(f"PMID:{n}", "", f"MEK1 binds ERK2 {'poison' * (n == 3)}") for n in range(6)]
    told = []
    results = list(extract_documents(documents, EveryPair(), on_skip=told.append))
    assert [(document.id, len(rows)) for document, rows in results] == [(f"PMID:{n}", 1) for n in (0, 1, 2, 4, 5)]
    assert [(skipped.record, skipped.reason) for skipped in told] == [("PMID:3", "too many mentions in a sentence")]


def test_a_deleted_record_gives_nothing():
    assert pairs_in(Document("PMID:1", "", "MEK1 binds ERK2.", deleted=True), "predict") == set()


def test_prediction_replaces_given_mentions_but_keeps_a_labels_own_product():
    mentions = (Mention("Lipitor", None, None, "chemical"), Mention("blocks", 3, 9, "protein"))
    assert pairs_in(Document("SPL:1", "", "It blocks MEK1.", mentions), "predict") == {("MEK1", "Lipitor")}


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("Epidermal growth factor (EGF) binds GRB2.", "Epidermal growth factor", "EGF"),
        ("ZQP (zinc quenching protein) binds GRB2.", "ZQP", "zinc quenching protein"),
        ("Human growth hormone (GH) binds GRB2.", "Human growth hormone", "GH"),
        ("HER2 (ERBB2) binds GRB2.", "HER2", "ERBB2"),
    ],
)
def test_two_names_of_one_thing_do_not_interact(text, one, other):
    assert pairs_in(annotated(text, one, other, "GRB2")) == {(one, "GRB2"), (other, "GRB2")}


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [("ATM phosphorylates ATM.", "ATM", "ATM"), ("The MEK1 binding protein (MBP9) was lost.", "MEK1", "MBP9")],
)
def test_real_pairs_that_look_like_synonyms_stay(text, one, other):
    assert pairs_in(annotated(text, one, other)) == {(one, other)}


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, interplay; interplay.Document; print(*{'numpy', 'onnxruntime', 'lxml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
    assert all(getattr(interplay, name) for name in interplay.__all__)
