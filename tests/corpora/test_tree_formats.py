import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.corpora.treebanks.formats import parse_brackets, parse_conllu, parsed_sentence
from interplay.errors import InterplayError


def row(number, word, head, notes="_", tag="NN"):
    return f"{number}\t{word}\t_\tNOUN\t{tag}\t_\t{head}\tdep\t_\t{notes}"


def test_empty_elements_wrappers_and_function_tags_are_left_out():
    [tree] = parse_brackets(
        """( (TITLE (S (NP-SBJ-1 (NP (NN KRM1)) (SBAR (-NONE- *ICH*-2)))
                       (VP=3 (VBZ is) (VP (VBN cleaved) (NP (-NONE- *-1)))))) )"""
    )
    assert (tree.words, tree.tags) == (["KRM1", "is", "cleaved"], ["NN", "VBZ", "VBN"])
    assert tree.brackets == [(0, 3, "S"), (0, 1, "NP"), (1, 3, "VP"), (2, 3, "VP")]


def test_the_outer_of_two_equal_spans_comes_first():
    first, second = parse_brackets("(ROOT (S (VP (VB Stop))))(NP (CD 5\u2009000))")
    assert first.brackets == [(0, 1, "S"), (0, 1, "VP")]
    assert second.words == ["5\u2009000"]


def test_text_is_restored_from_tokens():
    [tree] = parse_brackets(
        "(NP (`` ``) (NN Ca-LRB-2+-RRB-) ('' '') (-LRB- -LSB-) (NN A) (SYM /) (NN B) (-RRB- -RSB-) (, ,)"
        " (NN dose) (HYPH -) (JJ free) (NN cell) (POS 's) (CD 5) (NN %) (. .))"
    )
    sentence = parsed_sentence("own", tree)
    assert sentence.text == '"Ca(2+)" [A/B], dose-free cell\'s 5%.'
    assert [sentence.text[start:end] for start, end in sentence.words] == tree.words


def test_dependencies_bring_their_own_spacing():
    lines = ["# text = IL-2", "1-2\tIL-", row(1, "IL", 3, "SpaceAfter=No"), row(2, "-", 3, "SpaceAfter=No", "_")]
    [dependencies] = parse_conllu([*lines, "2.1\tghost", row(3, "2", 0)])
    [tree] = parse_brackets("(NP (NN IL) (SYM -) (CD 2))")
    sentence = parsed_sentence("own", tree, dependencies)
    assert (sentence.text, sentence.heads, dependencies.tags) == ("IL-2", (2, 2, -1), ["NN", "NOUN", "NN"])
    with pytest.raises(InterplayError, match="1 and 3 words"):
        parsed_sentence("own", next(parse_brackets("(NP (NN IL-2))")), dependencies)


@pytest.mark.parametrize("text", ["(S (NN a)", "(S (NN a)))", "words (NN a)", "(S (NN a) b)"])
def test_bad_brackets_name_the_file(text):
    with pytest.raises(InterplayError, match=r"my\.trees"):
        list(parse_brackets(text, "my.trees"))


@pytest.mark.parametrize(
    "lines",
    [
        ["1\ta"],
        ["Plain text. With a full stop"],
        [row(2, "a", 0)],
        [row(1, "a", "_")],
        [row(1, "a", 5)],
        [row(1, "a", 2), row(2, "b", 1)],
    ],
)
def test_bad_conllu_names_the_file(lines):
    with pytest.raises(InterplayError, match=r"my\.conllu.*line"):
        list(parse_conllu(lines, "my.conllu"))


def test_deep_trees_need_no_recursion():
    [tree] = parse_brackets("(NP (NN a) " * 5000 + ")" * 5000)
    assert len(tree.brackets) == 5000


@given(
    st.recursive(st.from_regex(r"[a-zβ0-9]{1,5}", fullmatch=True), lambda kids: st.lists(kids, min_size=2, max_size=3))
)
def test_brackets_match_the_tree_they_were_written_from(shape):
    words, brackets = [], []

    def write(node):
        if isinstance(node, str):
            words.append(node)
            return f"(NN {node})"
        start, place = len(words), len(brackets)
        inside = "\n".join(map(write, node))
        brackets.insert(place, (start, len(words), "NP"))
        return f"(NP {inside})"

    [tree] = parse_brackets(f"( {write(shape)} )")
    assert (tree.words, tree.brackets) == (words, brackets)
