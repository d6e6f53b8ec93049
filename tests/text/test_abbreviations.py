import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.text.abbreviations import find_abbreviations


def pairs(text):
    return [(text[slice(*found.short)], text[slice(*found.long)]) for found in find_abbreviations(text)]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We measured tumor necrosis factor (TNF) in serum.", "TNF", "tumor necrosis factor"),
        ("We measured TNF (tumor necrosis factor) in serum.", "TNF", "tumor necrosis factor"),
        ("It binds transforming growth factor-beta1 (TGF-β1).", "TGF-β1", "transforming growth factor-beta1"),
        ("Rats got 5-fluorouracil (5-FU; 10 mg/kg) daily.", "5-FU", "5-fluorouracil"),
        ("Levels of 3-hydroxybutyrate (HB) rose.", "HB", "3-hydroxybutyrate"),
        ("It blocks matrix metalloproteinases (MMPs).", "MMPs", "matrix metalloproteinases"),
        ("The atrial natriuretic peptide [ANP] fell.", "ANP", "atrial natriuretic peptide"),
        ("It needs the aryl amine acetylase (AAA).", "AAA", "aryl amine acetylase"),
        ("Both angiotensin-(1-7) (Ang-(1-7)) and more.", "Ang-(1-7)", "angiotensin-(1-7)"),
        ("Loss of protein kinase B (also known as PKB) helps.", "PKB", "protein kinase B"),
        ("İİ doxorubicin (DOX)", "DOX", "doxorubicin"),
    ],
)
def test_finds_a_definition(text, short, long):
    assert pairs(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "Pressure fell (P < 0.05).",
        "Ten people were enrolled (n = 10).",
        "The first group gained weight (Fig. 2).",
        "Tumours grew. No factor (TNF) was seen.",
        "MEK1 binds its substrate (ERK2).",
        "Aspirin is one salicylate (AS) here.",
        "IL-2 and IL-2 receptor (IL-2) differ.",
        "MDM2 (a ligase for p53) is induced.",
    ],
)
def test_leaves_other_brackets_alone(text):
    assert pairs(text) == []


@given(
    st.lists(st.sampled_from(["alpha", "beta", "AB", "İ", "ß", "β", " ", " ", " (", ")", "-", ". ", "1", "\n", "["]))
)
def test_spans_lie_in_the_text_and_apart(pieces):
    text = "".join(pieces) + " alpha beta (AB)"
    for found in find_abbreviations(text):
        first, second = sorted((found.short, found.long))
        assert 0 <= first[0] < first[1] <= second[0] < second[1] <= len(text)
        assert found.short[1] - found.short[0] < found.long[1] - found.long[0]
