"""A corpus teaches only what it labels."""

from dataclasses import replace
from random import Random

import pytest

from interplay.corpora.annotations import AnnotatedDocument, ParsedSentence, Reading, Statement
from interplay.extraction.labels import ASSERTION, DIRECTION, PLACES
from interplay.extraction.loading import SHIPPED_MODEL, load_lexicon
from interplay.records import Document, Mention
from interplay.text.words import split_words
from interplay.training.tasks.supervision import relation_examples
from interplay.training.tasks.tagging import Tagging
from interplay.training.tasks.task import IGNORED
from interplay.training.tasks.treebank import blind_names

LEXICON = load_lexicon(SHIPPED_MODEL)
DENIED = {("protein", "protein"): frozenset({"binds", "inhibits"})}


def item(text, **labels):
    mentions = tuple(Mention(name, text.index(name), text.index(name) + 4, "protein") for name in ("ABC1", "XYZ2"))
    return AnnotatedDocument(Document("d", "", text, mentions), **labels)


def example(text, **labels):
    (only,) = relation_examples(item(text, **labels), LEXICON)
    return only


def relations(mask):
    return {relation for relation, place in PLACES.items() if mask[place]}


def test_a_statement_lifts_the_denial_of_what_it_allows():
    statement = Statement(1, 0, Reading(frozenset({"inhibits", "downregulates"}), directed=True))
    found = example("ABC1 is blocked by XYZ2.", statements=(statement,), denied=DENIED)
    assert relations(found.denied[0]) == {"binds"}
    assert relations(found.stated_relations[0]) == {"inhibits", "downregulates"}
    assert found.stated_attributes[0, PLACES["inhibits"][0], DIRECTION].tolist() == [False, True, False]


@pytest.mark.parametrize(("text", "hedged"), [("ABC1 blocks XYZ2.", False), ("ABC1 may block XYZ2.", True)])
def test_a_silent_corpus_teaches_no_direction_and_allows_a_hedge_only_beside_a_cue(text, hedged):
    attributes = example(text, statements=(Statement(0, 1, Reading(frozenset({"inhibits"}))),)).stated_attributes
    assert attributes[0, :, DIRECTION].all()
    assert attributes[0, 0, ASSERTION].tolist() == [True, hedged, False]


def test_a_denial_hides_a_negated_statement_only_where_negation_is_unmarked():
    assert example("ABC1 does not bind XYZ2.", denied=DENIED).may_negate
    assert not example("ABC1 does not bind XYZ2.", denied=DENIED, marks_negation=True).may_negate
    assert not example("ABC1 lies near XYZ2.", denied=DENIED).may_negate


def test_unlabelled_pairs_and_withheld_sentences_teach_nothing():
    labelled = item("ABC1 binds XYZ2.", denied=DENIED, tagged=frozenset({"protein"}))
    assert not list(relation_examples(replace(labelled, denied_pairs={(0, 1): frozenset()}), LEXICON))
    withheld = replace(labelled, withheld=((0, 16),))
    assert not list(relation_examples(withheld, LEXICON))
    assert not list(Tagging(LEXICON).examples([withheld]))


def test_the_tagger_learns_only_the_types_that_a_corpus_marks():
    (found,) = Tagging(LEXICON).examples([item("ABC1 binds XYZ2.", tagged=frozenset({"protein"}))])
    assert found.tags[:, 0].tolist() == [1, 0, 1, 0]
    assert (found.tags[:, 1:] == IGNORED).all()


def test_a_treebank_name_with_a_number_becomes_one_word_in_both_trees():
    text = "IL-2 binds it"
    words, tags = tuple(split_words(text, 0, len(text))), ("NN", "HYPH", "CD", "VBZ", "PRP")
    brackets, labels = ((0, 5, "S"), (0, 3, "NP"), (3, 5, "VP")), ("nsubj", "punct", "nummod", "root", "dobj")
    sentence, replaced = blind_names(
        ParsedSentence("d", text, words, tags, brackets, (3, 0, 0, -1, 3), labels), Random(0)
    )
    assert [text[start:end] for start, end in sentence.words] == ["IL-2", "binds", "it"]
    assert list(replaced) == [0]
    assert (sentence.heads, sentence.labels) == ((1, -1, 1), ("nsubj", "root", "dobj"))
    assert sentence.brackets == ((0, 3, "S"), (0, 1, "NP"), (1, 3, "VP"))
