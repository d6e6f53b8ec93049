import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from interplay.extraction.mentions import decode_mentions
from interplay.records import MENTION_TYPES
from interplay.text.words import split_words


def decoded(text, *tagged):
    """Each of `tagged` is (start, end, type, chance): what the tagger believes of those characters."""
    words = split_words(text, 0, len(text))
    chances = np.zeros((len(words), 3, 3), np.float32)
    for start, end, kind, chance in tagged:
        for index, word in enumerate(words):
            if start <= word[0] < end:
                chances[index, MENTION_TYPES.index(kind), 1 if word[0] == start else 2] = chance
    chances[..., 0] = 1 - chances.sum(-1)
    return [(m.text, m.type) for m in decode_mentions(text, words, chances, np.arange(len(words)) == 0)]


def test_a_name_has_one_type_throughout_and_a_missed_use_is_found():
    tagged = (0, 3, "protein", 1), (5, 8, "chemical", 0.7), (10, 13, "protein", 0.4)
    assert decoded("Bax, Bax, Bax", *tagged) == [("Bax", "protein")] * 3


def test_a_word_that_is_mostly_not_a_name_is_dropped():
    assert decoded("Qorx, Qorx, Qorx", (0, 4, "chemical", 0.9)) == []


def test_the_index_settles_what_the_tagger_doubts_but_a_new_name_stays():
    assert decoded("BARD1", (0, 5, "chemical", 0.5), (0, 5, "protein", 0.3)) == [("BARD1", "protein")]
    assert decoded("Qorx7", (0, 5, "protein", 0.6)) == []
    assert decoded("Qorx7", (0, 5, "protein", 0.95)) == [("Qorx7", "protein")]


def test_an_abbreviation_of_what_is_no_name_is_none():
    assert decoded("maternal and newborn health (MNH)", (29, 32, "chemical", 0.95)) == []


def test_a_name_inside_a_longer_one_is_not_repeated():
    assert decoded("EGF and EGF receptor", (0, 3, "protein", 1), (8, 20, "protein", 1)) == [
        ("EGF", "protein"),
        ("EGF receptor", "protein"),
    ]


def test_an_abbreviation_follows_its_long_form():
    found = decoded("contrast media (CM)", (0, 14, "chemical", 1), (16, 18, "disease", 0.5))
    assert found == [("contrast media", "chemical"), ("CM", "chemical")]


def test_stray_marks_go_and_brackets_close():
    assert decoded("p62/ and CaCl(2) rose", (0, 4, "protein", 1), (9, 15, "chemical", 1)) == [
        ("p62", "protein"),
        ("CaCl(2)", "chemical"),
    ]


@given(st.text("AB ab1-/()[].", min_size=1).filter(str.strip), st.integers(0, 2**32))
def test_any_chances_give_ordered_mentions_that_match_the_text(text, seed):
    words = split_words(text, 0, len(text))
    chances = np.random.default_rng(seed).dirichlet([3, 0.5, 0.7], (len(words), 3)).astype(np.float32)
    position = 0
    for mention in decode_mentions(text, words, chances, np.arange(len(words)) == 0):
        assert position <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.text == mention.text.strip()
        position = mention.end
