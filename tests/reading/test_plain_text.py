import io
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.reading import from_text, read
from interplay.text.sentences import document_sentences

PARAGRAPH = [
    "In the cells that we grew from E. coli stocks, the kinase MEK1 phosphorylates ERK2 (Fig. 2) and binds KSR1.",
    "The phosphatase DUSP6 reverses this, so that ERK2 no longer activates RSK1, MSK1 or ELK1 in any of them.",
]


def sentences(document):
    return [document.text[start:end] for _, (start, end) in document_sentences(document)]


@pytest.mark.parametrize("width", range(30, 110, 3))
def test_hard_wrapped_lines_are_joined(width):
    assert sentences(from_text(textwrap.fill(" ".join(PARAGRAPH), width))) == PARAGRAPH


@pytest.mark.parametrize(
    "lines",
    [
        ["MEK1 phosphorylates ERK2", "p53 binds MDM2", "aspirin inhibits COX1"],
        ["A study of the kinase MEK1", *PARAGRAPH],
        ["Findings:", "- MEK1 binds KSR1 in all of the cells tested", "- ERK2 binds DUSP6 in none of them."],
        ["Ras binds Raf.", "Raf binds MEK1."],
    ],
)
def test_titles_lists_and_whole_sentences_stay_apart(lines):
    assert sentences(from_text("\n".join(lines))) == lines


def test_a_short_line_that_ends_in_a_verb_runs_on():
    assert sentences(from_text("MEK1 binds\nERK2 in every one of the lines.")) == [
        "MEK1 binds ERK2 in every one of the lines."
    ]


@given(st.text("aB .-\n\r\t", max_size=80))
def test_offsets_are_those_of_the_string(text):
    unwrapped = from_text(text).text
    assert len(unwrapped) == len(text)
    assert all(ours == theirs or theirs.isspace() for ours, theirs in zip(unwrapped, text, strict=True))


def test_headings_name_sections_and_references_are_not_mined(outcome_of):
    text = (
        "Results\nRas binds Raf.\n\n© 2020 A Press\n\nReferences\n1. Roe A. Akt binds PDK1. 2001.\n\nMEK1 binds ERK2."
    )
    assert outcome_of(text).mined == [("results", "Ras binds Raf."), ("text", "MEK1 binds ERK2.")]


def test_a_files_broken_words_are_mended(outcome_of):
    text = "MEK1 phos-\nphorylates TNF-\nalpha in a Ras-\ndependent, puriﬁed extract, both up-\nand downstream."
    mended = "MEK1 phosphorylates TNF-alpha in a Ras-dependent, purified extract, both up- and downstream."
    assert outcome_of(text).documents[0].text == mended


@pytest.mark.parametrize(
    "text",
    [
        "Title, abstract, and keywords were searched.\nRas, Raf and MEK1 were found.",
        "Abstract\nRas binds Raf.\nRaf binds MEK1.",
        "[3H]Ouabain binds the pump.",
        "[1] Ras binds Raf.",
        "<5% of Ras binds Raf.",
        "1. Ras binds Raf.\n2. Raf binds MEK1.",
        "Thus, Ras binds Raf.\nThen, Raf binds MEK1.\nLast, MEK1 binds ERK2.",
    ],
)
def test_prose_is_not_taken_for_another_format(outcome_of, text):
    assert [document.text.split() for document in outcome_of(text).documents] == [text.split()]


def test_the_id_follows_the_content_and_not_the_name(outcome_of):
    same, renamed, other = (
        outcome_of(*file).documents[0].id for file in (("Ras.", "a"), ("Ras.\r\n", "b"), ("Raf.", "a"))
    )
    assert same == renamed == from_text("Ras.").id != other
    assert from_text("Ras.", id="mine").id == "mine"


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Ras binds Raf.\n")))
    assert [document.text for document in read("-")] == ["Ras binds Raf."]


def test_a_long_file_is_cut_between_paragraphs(outcome_of):
    paragraphs = [f"Paragraph {number} says that " + "Ras binds Raf. " * 300 + "It ends." for number in range(600)]
    documents = outcome_of("\n\n".join(paragraphs)).documents
    assert len(documents) == 2
    assert [paragraph for document in documents for paragraph in document.text.split("\n\n")] == paragraphs
