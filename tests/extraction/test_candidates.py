from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.errors import InterplayError
from interplay.extraction.candidates import MAX_SENTENCE_MENTIONS, find_candidates
from interplay.extraction.features import SHAPES, WINDOW_PIECES
from interplay.extraction.loading import SHIPPED_MODEL, load_lexicon
from interplay.records import Document, Mention, Section
from interplay.text.words import split_words

LEXICON = load_lexicon(SHIPPED_MODEL)


def document(text, *names, sections=()):
    mentions = [
        Mention(name, text.index(name), text.index(name) + len(name), kind)
        if name in text
        else Mention(name, None, None, kind)
        for name, kind in names
    ]
    return Document("d", "", text, tuple(mentions), sections)


def pieces(window):
    return " ".join(LEXICON.tokenizer.id_to_token(code // SHAPES) for code in window.codes[1:-1])


def named_pairs(given):
    found = find_candidates(given, LEXICON)
    return [tuple(given.mentions[index].text for index in pair) for one in found for pair in one.mentions]


@given(st.text(min_size=1), st.integers(1, 300))
def test_windows_cover_every_word_within_the_limit(text, repeats):
    text = " ".join([text] * repeats)
    words = split_words(text, 0, len(text))
    windows = LEXICON.windows(text, words)
    assert (windows[0].offset, windows[-1].end) == (0, len(words))
    assert all(before.offset < after.offset < before.end for before, after in pairwise(windows))
    assert max(len(window.codes) for window in windows) <= WINDOW_PIECES + 2


def test_text_cannot_spell_the_encoders_special_pieces():
    text = "a [SEP] b"
    assert pieces(LEXICON.windows(text, split_words(text, 0, len(text)))[0]) == "a [ sep ] b"


def test_overlapping_mentions_share_a_token_and_differ_in_role():
    given = document(
        "Haloperidol blocks the dopamine receptor.",
        ("Haloperidol", "chemical"),
        ("dopamine", "chemical"),
        ("dopamine receptor", "protein"),
    )
    (candidates,) = find_candidates(given, LEXICON)
    assert pieces(candidates.window) == "chemical blocks the protein ."
    assert candidates.words.tolist() == [[0, 3], [0, 3]]
    assert candidates.traits[0, 1] != candidates.traits[1, 1]
    assert named_pairs(given) == [("Haloperidol", "dopamine receptor"), ("Haloperidol", "dopamine")]


def test_pairs_stay_within_a_sentence_and_leave_out_two_diseases():
    names = [("TP53", "protein"), ("MDM2", "protein"), ("asthma", "disease"), ("gout", "disease")]
    assert named_pairs(document("We studied TP53. MDM2 rose in asthma and gout.", *names)) == [
        ("MDM2", "asthma"),
        ("MDM2", "gout"),
    ]


def test_an_implied_product_pairs_only_in_its_section_and_where_it_is_not_named():
    text = "Rifampin lowers its levels. Digoxin raises ZORIL levels. Take aspirin."
    sections = (Section("drug interactions", 0, 56, implies_subject=True), Section("dosage", 57, len(text)))
    names = [(name, "chemical") for name in ("Zoril", "Rifampin", "Digoxin", "ZORIL", "aspirin")]
    assert named_pairs(document(text, *names, sections=sections)) == [("Zoril", "Rifampin"), ("Digoxin", "ZORIL")]


def test_a_sentence_longer_than_a_window_gives_each_near_pair_once():
    names = [f"P{index}x" for index in range(30)]
    pairs = named_pairs(document((" and so on" * 10 + " ").join(names), *((name, "protein") for name in names)))
    assert len(pairs) == len(set(pairs))
    assert set(pairwise(names)) <= set(pairs)


def test_too_many_mentions_in_a_sentence_are_refused():
    names = [f"P{index}x" for index in range(MAX_SENTENCE_MENTIONS + 1)]
    with pytest.raises(InterplayError, match="1,001 mentions; the limit is 1,000"):
        named_pairs(document(", ".join(names), *((name, "protein") for name in names)))
