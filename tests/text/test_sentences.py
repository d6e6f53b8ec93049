from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interplay.records import Document, Mention, Section
from interplay.text.sentences import document_sentences, split_sentences


def sentences(text, **options):
    return [text[start:end] for start, end in split_sentences(text, **options)]


@pytest.mark.parametrize(
    "marked",
    [
        "Myc induces cyclin D.| EGF binds its receptor.",
        "Clotting needs vitamin K.| Warfarin blocks its recycling.",
        "PMA activates protein kinase C.| p38 is not involved.",
        "It was eluted from protein A.| Binding was then measured.",
        "They lacked vitamins C and E.| Supplements restored growth.",
        "As Okafor et al. showed, RecA of E. coli binds DNA.| So does Rad51.",
        "This was shown by Okafor et al. (2004) in mice.",
        "This was shown by Okafor et al.| We repeated it.",
        "The kinase C. elegans lacks is found in S. Typhimurium and H. Pylori strains.",
        "Binding fell (Fig. 2).| Fig. 3A and Suppl. Fig. S1 show why.",
        "One i.v. dose of 2.5 mg was compared with i.p. MK-801.",
        "The drug was given i.v.| Plasma was sampled hourly.",
        "We compared aspirin vs. Placebo, e.g. MEK1 levels, i.e. ERK activity.",
        "Antibodies came from J. R. Okafor and M. Lindqvist in Uppsala.",
        "Levels rose 1.5-fold (p < 0.05).| mTOR was unchanged.| miR-21 fell.| β-catenin rose.| c-myc did not.",
        "Growth stopped.| dpp mutants were normal.",
        "Fos binds Jun.| AP-1 sites are then occupied.",
        "Arginine yields NO.| 5-HT does not.",
        "It was seen before (see Methods. Also Table 1) in yeast.| (Data are not shown.)| Next we used mice.",
        'They called it a "danger signal."| Does it bind?| It does!| Yes.',
        "An open (bracket is never closed.| The next sentence stands alone.",
        "Akt is activated.12,13| This needs PI3K. [4]| PTEN opposes it.",
        "1. Rats were treated.| 2. Livers were removed.",
        "Two things follow.| (i) Ras binds Raf.| (ii) Raf binds MEK.",
        "Growth was blocked.|These cells died.",
        "St. John's wort induces CYP3A4 in ca. 40% of U.S. Army recruits.",
        "The c.35G>A and p.Gly12Asp variants of Bacillus sp. strain 4 were studied.",
        "A heading|\nIts paragraph",
    ],
)
def test_sentences_end_at_the_marks(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_nothing_breaks_inside_a_kept_span():
    text = "It binds Exo. Seventy\nprotein. It is large."
    assert sentences(text, keep=[(9, 29)]) == ["It binds Exo. Seventy\nprotein.", "It is large."]


def test_offsets_count_from_the_start_of_the_whole_text():
    assert split_sentences("Skip this. Ras binds. Raf too. Skip.", 10, 30) == [(11, 21), (22, 30)]


def test_a_title_without_a_stop_is_its_own_sentence():
    document = Document("x", "Ras and Raf", "Ras and Raf They bind. Tightly.")
    found = [(section.name, span) for section, span in document_sentences(document)]
    assert found == [("title", (0, 11)), ("abstract", (12, 22)), ("abstract", (23, 31))]


def test_only_sections_are_split_and_mentions_stay_whole():
    text = "Left out. Exo. Seventy binds."
    document = Document("x", "", text, (Mention("Exo. Seventy", 10, 22, "protein"),), (Section("results", 10, 29),))
    assert [span for _, span in document_sentences(document)] == [(10, 29)]


PIECES = st.sampled_from([*'. . ? ( ) [ ] " E al Fig The p53 coli 1 e.g'.split(), " ", " ", "\n", "\xa0"])  # noqa: SIM905


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES | st.text(max_size=3), max_size=40).map("".join))
def test_sentences_cover_all_text_in_order(text):
    spans = split_sentences(text)
    assert all(left[1] <= right[0] for left, right in pairwise(spans))
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
