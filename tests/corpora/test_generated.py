"""The grammar of model-labelled sentences."""

from collections import Counter
from pathlib import Path

import pytest

from interplay.corpora.generated import CORPORA, generate
from interplay.corpora.generated.english import inflect, tidy
from interplay.corpora.generated.grammar import parse_grammar, read_phrases
from interplay.corpora.mapping import ASSOCIATED, DDI, METABOLISM, MODIFYING, MOLECULAR, PHYSICAL, REGULATION
from interplay.records import ASPECTS, ASSERTIONS, RELATIONS


@pytest.fixture(scope="module")
def sample():
    return list(generate(4000))


def derive(phrase, count=1):
    """Sentences from one phrase, which may call any of the shipped rules."""
    return list(generate(count, grammar=read_phrases() | parse_grammar(f"topic:\n  {phrase}")))


def test_offsets_locate_every_name(sample):
    for annotated in sample:
        document = annotated.document
        assert not set(document.text) & set("{}[]|@$~\x02\x03"), document.text
        assert "  " not in document.text
        for mention in document.mentions:
            if mention.span is None:
                assert document.sections[0].implies_subject
            else:
                assert document.text[mention.start : mention.end] == mention.text


def test_the_seed_decides_the_sentences(sample):
    assert list(generate(50)) == sample[:50]
    assert next(iter(CORPORA[0].load(Path(), "train"))) == sample[0]
    assert [a.document.text for a in generate(50, seed=1)] != [a.document.text for a in sample[:50]]


def test_the_whole_vocabulary_is_covered(sample):
    readings = [statement.reading for annotated in sample for statement in annotated.statements]
    stated = {(relation, assertion) for r in readings for relation in r.relations for assertion in r.assertions}
    assert {relation for relation, _ in stated} == set(RELATIONS)
    assert stated >= {(relation, assertion) for relation in MODIFYING | {"binds"} for assertion in ASSERTIONS}
    assert {aspect for reading in readings for aspect in reading.aspects} == set(ASPECTS)
    assert 0.15 < sum(not annotated.statements for annotated in sample) / len(sample) < 0.35


def test_relations_fit_their_mention_types(sample):
    allowed = {
        ("protein", "protein"): MOLECULAR | ASSOCIATED,
        ("chemical", "protein"): PHYSICAL | REGULATION | METABOLISM,
        ("chemical", "chemical"): DDI,
        ("protein", "disease"): ASSOCIATED,
        ("chemical", "disease"): ASSOCIATED,
    }
    for annotated in sample:
        mentions = annotated.document.mentions
        for statement in annotated.statements:
            kind = (mentions[statement.source].type, mentions[statement.target].type)
            assert statement.reading.relations <= allowed[kind], annotated.document.text


def test_a_pair_has_one_statement_in_each_family(sample):
    for annotated in sample:
        counts = Counter(
            (frozenset((statement.source, statement.target)), family)
            for statement in annotated.statements
            for family in (PHYSICAL, MODIFYING, REGULATION, METABOLISM, DDI, ASSOCIATED)
            if statement.reading.relations <= family
        )
        assert set(counts.values()) <= {1}, annotated.document.text


@pytest.mark.parametrize(
    ("worded", "done", "aspect", "relation", "labelled_aspect"),
    [
        ("+", "+", "activity", "activates", "activity"),
        ("+", "-", "activity", "inhibits", "activity"),
        ("+", "-", "amount", "downregulates", "amount"),
        ("-", "-", "amount", "upregulates", "amount"),
        ("0", "-", "amount", "regulates", "amount"),
        ("+", "+", "degradation", "downregulates", "amount"),
        ("+", "-", "degradation", "upregulates", "amount"),
        ("-", "+", "modification", "downregulates", "phosphorylation"),
    ],
)
def test_a_sign_is_the_sources_normal_action(worded, done, aspect, relation, labelled_aspect):
    roles = f"{{A=protein B=protein r=affect s={worded} p={done} x={aspect}}}"
    for annotated in derive(roles + "@A {change-verb} @B {event-noun}{fact}", 5):
        (statement,) = annotated.statements
        assert (statement.source, statement.target) == (0, 1)
        assert (statement.reading.relations, statement.reading.aspects) == ({relation}, {labelled_aspect})


@pytest.mark.parametrize(("wording", "relation"), [("blocked", "upregulates"), ("enhanced", "downregulates")])
def test_nested_signs_multiply(wording, relation):
    """Each sentence says that A blocked, or enhanced, the fall in B that C causes."""
    sign = "-" if wording == "blocked" else "+"
    rules = f"outer-verb:\n  {wording}\ninduced:\n  the fall in @B caused by @C\nnames:\n  @N\n"
    topic = f"topic:\n  {{nested A=chemical B=protein C=protein r=affect s={sign} i=- x=amount}}"
    checked = 0
    for annotated in generate(100, grammar=read_phrases() | parse_grammar(rules + topic)):
        opens_with_a = annotated.document.text.startswith(f"{annotated.document.mentions[0].text} {wording} the fall")
        if opens_with_a and all(s.reading.assertions == {"asserted"} for s in annotated.statements):
            found = {(s.source, s.target): s.reading.relations for s in annotated.statements}
            assert found == {(0, 1): {relation}, (2, 1): {"downregulates"}}
            assert annotated.denied_pairs[0, 2] == frozenset()
            checked += 1
    assert checked > 10


def test_less_clearance_is_more_exposure():
    (annotated,) = derive("{A=chemical B=chemical s=- x=clearance}@A slows the clearance of @B{A ddi-mechanism B}")
    reading = annotated.statements[0].reading
    assert (reading.signs, reading.aspects, reading.directed) == ({1}, {"exposure"}, True)


def test_both_forms_of_a_name_carry_the_statement_and_deny_each_other():
    (annotated,) = derive("{A=protein B=protein}@A (@A) binds @B{A binds B}")
    assert [(s.source, s.target) for s in annotated.statements] == [(0, 2), (1, 2)]
    assert not annotated.denied_pairs
    assert annotated.denied["protein", "protein"] == set(RELATIONS)


def test_a_repeated_name_leaves_its_other_pairs_open():
    (annotated,) = derive("{A=protein B=protein C=protein}@A binds @B, and @B' binds @C{A binds B}{B' binds C}")
    assert annotated.document.mentions[1].text == annotated.document.mentions[2].text
    assert annotated.denied_pairs == {(0, 2): frozenset(), (1, 3): frozenset()}


@pytest.mark.parametrize("text", ["rule:\n  [a|b", "rule:\n  a]", "rule:\n  a\nrule:\n  b"])
def test_a_malformed_grammar_is_refused(text):
    with pytest.raises(ValueError, match=r"Unclosed|Stray|twice"):
        parse_grammar(text)


def test_english():
    assert [inflect(verb, "s") for verb in ("amplify", "abolish", "play")] == ["amplifies", "abolishes", "plays"]
    assert [inflect(verb, "past") for verb in ("control", "bind", "modify")] == ["controlled", "bound", "modified"]
    assert tidy(" a inhibitor , , of a ubiquitin ligase ( here ) ,.") == "An inhibitor, of a ubiquitin ligase (here)."
    assert tidy("siRNA had no effect") == "siRNA had no effect"
