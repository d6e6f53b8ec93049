import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from interplay.text.trees import Forest, Parse, choose_heads
from interplay.text.words import split_words

seeds = st.integers(0, 2**32)


def way_up(parents, node):
    way = [node]
    while parents[way[-1]] >= 0:
        way.append(parents[way[-1]])
        assert len(way) <= len(parents), "a cycle"
    return way


def words_under(forest):
    under = {}
    for word in range(forest.leaves):
        for node in way_up(forest.parents, word):
            under.setdefault(node, []).append(word)
    return under


@given(seeds, st.lists(st.integers(1, 16), min_size=1, max_size=6))
def test_any_scores_decode_to_one_rooted_tree(seed, lengths):
    scores = np.random.default_rng(seed).normal(size=(len(lengths), 16, 16)).astype(np.float32)
    together = choose_heads(scores, np.array(lengths))
    for row, length in enumerate(lengths):
        heads = together[row, :length]
        assert (heads == -1).sum() == 1
        assert heads.max() < length
        assert len({way_up(heads, word)[-1] for word in range(length)}) == 1
        assert (choose_heads(scores[row : row + 1], np.array([length]))[0, :length] == heads).all()


def test_a_cycle_is_cut_where_it_costs_least():
    scores = np.array([[[9, 0, 0], [1, 0, 5], [4, 5, 0]]], np.float32)
    assert choose_heads(scores, np.array([3])).tolist() == [[-1, 2, 0]]


@given(seeds, st.integers(2, 20))
def test_a_dependency_group_holds_its_word_and_all_below(seed, length):
    scores = np.random.default_rng(seed).normal(size=(1, length, length)).astype(np.float32)
    heads = choose_heads(scores, np.array([length]))[0]
    forest = Forest.from_heads(heads)
    under = words_under(forest)
    for governor in set(heads.tolist()) - {-1}:
        assert under[forest.parents[governor]] == [w for w in range(length) if governor in way_up(heads, w)]


@given(seeds, st.lists(st.integers(2, 15), min_size=1, max_size=4))
def test_each_bracket_becomes_the_group_of_its_words(seed, lengths):
    rng = np.random.default_rng(seed)
    brackets = []

    def divide(start, end, keep):
        if end - start > 1:
            if keep:
                brackets.append((start, end))
            cut = int(rng.integers(start + 1, end))
            divide(start, cut, rng.random() < 0.6)
            divide(cut, end, rng.random() < 0.6)

    for end, length in zip(np.cumsum(lengths).tolist(), lengths, strict=True):
        divide(end - length, end, True)
    brackets = rng.permutation(brackets)
    forest = Forest.from_brackets(*brackets.T, sum(lengths))
    under, heights = words_under(forest), forest.heights()
    assert (forest.parents == -1).sum() == len(lengths)
    for node, (start, end) in enumerate(brackets, start=forest.leaves):
        assert under[node] == list(range(start, end))
        assert heights[node] == 1 + heights[forest.parents == node].max()


def test_parts_of_a_long_sentence_join_under_the_first_root():
    part = Parse((1, -1), ("nsubj", "root"), ((0, 2, "S"),))
    joined = Parse.joined([part, part])
    assert joined.heads == (1, -1, 3, 1)
    assert joined.brackets == ((0, 2, "S"), (2, 4, "S"))


@given(st.text())
def test_words_hold_every_character_but_white_space(text):
    assert "".join(text[start:end] for start, end in split_words(text, 0, len(text))) == "".join(text.split())


def test_words_end_at_marks_but_not_inside_numbers():
    text = "IL-2Rβ (0.5 nM)"
    assert [text[a:b] for a, b in split_words(text, 0, len(text))] == ["IL", "-", "2Rβ", "(", "0.5", "nM", ")"]
