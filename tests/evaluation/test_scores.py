from dataclasses import replace

import pytest

from interplay.corpora import catalogue, mapping
from interplay.corpora.annotations import AnnotatedDocument, ParsedSentence, Reading, Statement
from interplay.corpora.files import read_lines
from interplay.evaluation.metrics import ALL, Score
from interplay.evaluation.pairs import score_aimed, score_chemprot, score_ddi
from interplay.evaluation.raw_text import score_biored, score_mentions
from interplay.evaluation.statements import score_statements
from interplay.evaluation.trees import BRACKETS, LAS, UAS, score_trees
from interplay.records import RELATIONS, Document, Evidence, GivenRelation, Mention


def names(*types):
    return tuple(Mention(f"N{at}", 3 * at, 3 * at + 2, kind, id=str(at)) for at, kind in enumerate(types))


def gold(mentions, *statements, **fields):
    return [AnnotatedDocument(Document("d", "", "", mentions), statements=statements, **fields)]


def row(source, relation, target, assertion="asserted", aspect=None):
    kind = RELATIONS[relation]
    return Evidence(
        "d", "", "", source, target, relation, bool(kind.directed), kind.sign or 0, aspect, assertion, 1, ()
    )


def counts(score):
    return score.right, score.predicted, score.found, score.gold


def test_ratios():
    score = Score.compare("aabc", "abd")
    assert (score.precision, score.recall, score.f1) == pytest.approx((2 / 3, 1 / 2, 4 / 7))
    assert Score().f1 == 0


def test_ddi_counts_each_pair_once_in_either_order_and_skips_negated_rows():
    a, b, c = mentions = names("chemical", "chemical", "chemical")
    labelled = gold(mentions, *(Statement(0, at, mapping.DDI2013[n], n) for at, n in ((1, "effect"), (2, "advise"))))
    rows = [
        row(b, "ddi-effect", a, "hedged"),
        row(a, "ddi-effect", b),
        row(a, "ddi-mechanism", c),
        row(a, "ddi-advice", c, "negated"),
    ]
    scores = score_ddi(labelled, [rows])
    assert counts(scores[ALL]) == (1, 2, 1, 2)
    assert counts(scores["ddi-advice"]) == (0, 0, 0, 1)


def test_chemprot_scores_groups_of_chemicals_acting_on_proteins():
    drug, one, other = mentions = names("chemical", "protein", "protein")
    labels = ((1, "INHIBITOR"), (1, "INDIRECT-DOWNREGULATOR"), (2, "REGULATOR"))
    labelled = gold(mentions, *(Statement(0, at, mapping.CHEMPROT[name], name) for at, name in labels))
    unscored = [row(one, "activates", other), row(drug, "binds", other), row(drug, "associated", one)]
    assert counts(score_chemprot(labelled, [[row(drug, "downregulates", one), *unscored]])[ALL]) == (1, 1, 1, 1)
    assert counts(score_chemprot(labelled, [[row(one, "inhibits", drug)]])[ALL]) == (0, 1, 0, 1)


def test_chemprot_gold_is_the_makers_gold_standard(shared):
    documents = catalogue.load("chemprot", "test", shared / "corpora")
    standard = shared / "corpora/relations/chemprot/chemprot_test_gs/chemprot_test_gold_standard.tsv.gz"
    groups = [line.split("\t")[1] for line in set(read_lines(standard))]
    scores = score_chemprot(documents, [[]] * len(documents))
    assert {name: score.gold for name, score in scores.items()} == {ALL: len(groups)} | {
        group: groups.count(group) for group in set(groups)
    }


def test_aimed_takes_any_relation_but_associated():
    a, b, c = mentions = names("protein", "protein", "protein")
    rows = [row(b, "phosphorylates", a), row(a, "binds", b), row(a, "associated", c), row(b, "inhibits", c)]
    assert counts(score_aimed(gold(mentions, Statement(0, 1, mapping.PPI, "PPI")), [rows])[ALL]) == (1, 2, 1, 1)


def test_mentions_must_be_exact_and_of_a_marked_type():
    a, b, c = mentions = names("protein", "chemical", "disease")
    found = [a, replace(b, end=b.end + 1), replace(c, start=0)]
    scores = score_mentions(gold(mentions, tagged=frozenset({"protein", "chemical"})), [found])
    assert {name: counts(score) for name, score in scores.items()} == {
        ALL: (1, 2, 1, 2),
        "protein": (1, 1, 1, 1),
        "chemical": (0, 1, 0, 1),
    }


def test_biored_matches_concepts_by_overlap_once_an_abstract():
    a, b, c, d, illness = names("protein", "protein", "chemical", "chemical", "disease")
    b = replace(b, id="1;9")
    related = [("Bind", "0", "1"), ("Bind", "9", "0"), ("Association", "0", "2"), ("Comparison", "2", "3")]
    related += [("Association", "0", "4"), ("Subject", "0", "3")]
    document = Document("d", "", "", (a, b, c, d, illness), relations=tuple(GivenRelation(*r) for r in related))
    rows = [
        row(replace(b, start=b.start + 1), "associated", a),
        row(a, "binds", b),
        row(c, "inhibits", a, "hedged"),
        row(a, "associated", illness),
        row(c, "inhibits", b),
        row(a, "binds", a),
        row(Mention("other", 50, 55, "protein"), "binds", a),
    ]
    assert counts(score_biored([AnnotatedDocument(document)], [rows])[ALL]) == (2, 4, 2, 3)


def test_statements_judge_only_what_the_corpus_labels():
    a, b, c, d = mentions = names("protein", "protein", "protein", "protein")
    asserted = frozenset({"asserted"})
    labelled = gold(
        mentions,
        Statement(0, 1, Reading(frozenset({"activates"}), True, assertions=asserted)),
        Statement(0, 2, Reading(frozenset({"inhibits", "downregulates"}), True, assertions=asserted)),
        Statement(1, 2, Reading(frozenset({"binds"}), False, assertions=frozenset({"negated"}))),
        denied={mapping.PROTEINS: mapping.PHYSICAL},
        denied_pairs={(2, 3): frozenset()},
    )
    rows = [
        row(b, "activates", a),  # backwards
        row(a, "inhibits", c, "hedged"),
        row(b, "binds", c, "negated"),
        row(a, "binds", d),  # denied
        row(c, "binds", d),  # these three cannot be judged
        row(a, "activates", d),
        row(b, "binds", d, "negated"),
    ]
    assert {name: counts(score) for name, score in score_statements(labelled, [rows]).items()} == {
        ALL: (1, 3, 1, 2),
        "relation activates": (1, 1, 1, 1),
        "relation inhibits": (1, 1, 0, 0),
        "relation binds": (0, 1, 0, 0),
        "sign +1": (0, 1, 0, 1),
        "sign -1": (1, 1, 1, 1),
        "direction": (1, 2, 1, 2),
        "assertion asserted": (1, 2, 1, 2),
        "assertion hedged": (0, 1, 0, 0),
        "assertion negated": (1, 1, 1, 1),
    }


def test_trees():
    words = ((0, 1), (2, 3), (4, 5))
    brackets = ((0, 3, "S"), (0, 1, "NP"), (0, 1, "NP"), (1, 3, "VP"))
    wanted = ParsedSentence("d", "a b c", words, ("N", "V", "N"), brackets, (1, -1, 1), ("nsubj", "root", "dobj"))
    given = replace(wanted, brackets=brackets[:2], heads=(1, -1, 0), labels=("dep", "root", "dobj"))
    scores = score_trees([wanted], [given])
    assert [counts(scores[name]) for name in (LAS, UAS, BRACKETS)] == [(1, 3, 1, 3), (2, 3, 2, 3), (2, 2, 2, 4)]
    assert score_trees([replace(wanted, heads=None, labels=None)], [given]).keys() == {BRACKETS}
