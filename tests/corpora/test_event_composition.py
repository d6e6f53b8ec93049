"""Each composition rule, on a sentence whose events are written as nested tuples."""

import re

import pytest

from interplay.corpora.events.composition import compose
from interplay.corpora.events.standoff import parse_standoff
from interplay.corpora.mapping import EVENT_DENIALS

UP, DOWN, ANY = "Positive_regulation", "Negative_regulation", "Regulation"
DENIED = EVENT_DENIALS["bionlp-pc"]
ENTITY_TYPES = {"Drugol": "Simple_chemical"}


def event(kind, trigger, *themes, cause=None, marks=()):
    return kind, trigger, themes, cause, marks


def annotate(text, *events, extra=""):
    """Aa1, Bb2, Cc3 and Dd4 are proteins and Drugol is a chemical. Each occurs once."""
    lines, ids = [extra], {}
    for match in re.finditer(r"Aa1|Bb2|Cc3|Dd4|Drugol", text):
        ids[match[0]] = f"T{match[0]}"
        lines.append(f"T{match[0]}\t{ENTITY_TYPES.get(match[0], 'Protein')} {match.start()} {match.end()}\t{match[0]}")

    def write(node):
        if node not in ids:
            kind, trigger, themes, cause, marks = node
            roles = [f"Theme{n + 1 if n else ''}:{write(theme)}" for n, theme in enumerate(themes)]
            roles += [f"Cause:{write(cause)}"] if cause else []
            number, start = len(lines), text.index(trigger)
            ids[node] = f"E{number}"
            lines.append(f"T{number}\t{kind} {start} {start + len(trigger)}\t{trigger}")
            lines.append(f"E{number}\t{kind}:T{number} {' '.join(roles)}")
            lines.extend(f"M{number}{mark}\t{mark} E{number}" for mark in marks)
        return ids[node]

    for node in events:
        write(node)
    return compose("PMID:1", parse_standoff([(text, "\n".join(lines))]), DENIED)


def said(annotated):
    def joined(values):
        return "/".join(sorted(map(str, values)))

    names = [mention.text for mention in annotated.document.mentions]
    return {
        f"{names[s.source]} {joined(s.reading.relations)} {names[s.target]}"
        f" ({joined(s.reading.aspects)}) {joined(s.reading.assertions)}"
        for s in annotated.statements
    }


EXPRESSION = event("Gene_expression", "expression", "Bb2")
PHOSPHORYLATION = event("Phosphorylation", "phosphorylation", "Bb2")

RULES = {
    "amount": (
        "Aa1 induces Bb2 expression.",
        event(UP, "induces", EXPRESSION, cause="Aa1"),
        {"Aa1 upregulates Bb2 (amount) asserted"},
    ),
    "activity": (
        "Bb2 is activated by Aa1.",
        event(UP, "activated", "Bb2", cause="Aa1"),
        {"Aa1 activates Bb2 (activity) asserted"},
    ),
    "activity named after the theme": (
        "Aa1 reduced Bb2 kinase activity.",
        event(DOWN, "reduced", "Bb2", cause="Aa1"),
        {"Aa1 inhibits Bb2 (activity) asserted"},
    ),
    "an activated promoter is no activated protein": (
        "Aa1 activates the Bb2 promoter.",
        event(UP, "activates", "Bb2", cause="Aa1"),
        {"Aa1 activates/upregulates Bb2 (None/activity/amount) asserted"},
    ),
    "unsigned": (
        "Aa1 affects Bb2 expression.",
        event(ANY, "affects", EXPRESSION, cause="Aa1"),
        {"Aa1 regulates Bb2 (amount) asserted"},
    ),
    "degradation flips": (
        "Aa1 promotes degradation of Bb2.",
        event(UP, "promotes", event("Protein_catabolism", "degradation", "Bb2"), cause="Aa1"),
        {"Aa1 downregulates Bb2 (amount) asserted"},
    ),
    "marked knockdown flips once": (
        "Knockdown of Aa1 raised Bb2 expression.",
        event(UP, "raised", EXPRESSION, cause=event(DOWN, "Knockdown", "Aa1")),
        {"Aa1 downregulates Bb2 (amount) asserted"},
    ),
    "unmarked siRNA flips": (
        "Aa1 siRNA reduced Bb2 expression.",
        event(DOWN, "reduced", EXPRESSION, cause="Aa1"),
        {"Aa1 upregulates Bb2 (amount) asserted"},
    ),
    "overexpression keeps the sign": (
        "Overexpression of Aa1 inhibited Bb2.",
        event(DOWN, "inhibited", "Bb2", cause=event("Gene_expression", "Overexpression", "Aa1")),
        {"Aa1 inhibits Bb2 (activity) asserted"},
    ),
    "blocked induction": (
        "Aa1 blocked Cc3-induced Bb2 expression.",
        event(DOWN, "blocked", event(UP, "induced", EXPRESSION, cause="Cc3"), cause="Aa1"),
        {"Aa1 downregulates Bb2 (amount) asserted", "Cc3 upregulates Bb2 (amount) asserted"},
    ),
    "a negation does not reach the inner statement": (
        "Aa1 did not block Cc3-induced Bb2 expression.",
        event(DOWN, "block", event(UP, "induced", EXPRESSION, cause="Cc3"), cause="Aa1", marks=("Negation",)),
        {"Aa1 downregulates Bb2 (amount) negated", "Cc3 upregulates Bb2 (amount) asserted"},
    ),
    "blocked modification": (
        "Aa1 blocked the phosphorylation of Bb2.",
        event(DOWN, "blocked", PHOSPHORYLATION, cause="Aa1"),
        {"Aa1 downregulates Bb2 (phosphorylation) asserted"},
    ),
    "induced modification": (
        "Aa1 induces phosphorylation of Bb2.",
        event(UP, "induces", PHOSPHORYLATION, cause="Aa1"),
        {"Aa1 upregulates Bb2 (phosphorylation) asserted"},
    ),
    "modification with a cause": (
        "Aa1 deacetylates Bb2.",
        event("Deacetylation", "deacetylates", "Bb2", cause="Aa1"),
        {"Aa1 deacetylates Bb2 (deacetylation) asserted"},
    ),
    "catalysis": (
        "Aa1 catalyses ubiquitination of Bb2.",
        event("Catalysis", "catalyses", event("Ubiquitination", "ubiquitination", "Bb2"), cause="Aa1"),
        {"Aa1 ubiquitinates Bb2 (ubiquitination) asserted"},
    ),
    "regulation triggered by 'by'": (
        "We saw phosphorylation of Bb2 by Aa1.",
        event(UP, "by", PHOSPHORYLATION, cause="Aa1"),
        {"Aa1 phosphorylates Bb2 (phosphorylation) asserted"},
    ),
    "mediated modification is either": (
        "We saw Aa1-mediated phosphorylation of Bb2.",
        event(UP, "mediated", PHOSPHORYLATION, cause="Aa1"),
        {"Aa1 phosphorylates/upregulates Bb2 (phosphorylation) asserted"},
    ),
    "regulated binding": (
        "Aa1 prevents binding of Bb2 to Cc3.",
        event(DOWN, "prevents", event("Binding", "binding", "Bb2", "Cc3"), cause="Aa1"),
        {"Aa1 downregulates/inhibits Bb2 (None) asserted", "Bb2 binds Cc3 (None) asserted"},
    ),
    "co-themes do not bind each other": (
        "Aa1 binds Bb2 and Cc3.",
        event("Binding", "binds", "Aa1", "Bb2", "Cc3"),
        {"Aa1 binds Bb2 (None) asserted", "Aa1 binds Cc3 (None) asserted"},
    ),
    "speculation": (
        "We studied the effect of Aa1 on Bb2 expression.",
        event(ANY, "effect", EXPRESSION, cause="Aa1", marks=("Speculation",)),
        {"Aa1 regulates Bb2 (amount) hedged"},
    ),
    "an unmarked 'may'": (
        "Aa1 may bind Bb2.",
        event("Binding", "bind", "Aa1", "Bb2"),
        {"Aa1 binds Bb2 (None) hedged"},
    ),
    "a weak hedge widens": (
        "This suggests that Aa1 binds Bb2.",
        event("Binding", "binds", "Aa1", "Bb2"),
        {"Aa1 binds Bb2 (None) asserted/hedged"},
    ),
    "a chemical source": (
        "Drugol inhibits Bb2.",
        event(DOWN, "inhibits", "Bb2", cause="Drugol"),
        {"Drugol inhibits Bb2 (activity) asserted"},
    ),
}


@pytest.mark.parametrize(("text", "top", "expected"), RULES.values(), ids=RULES)
def test_composition(text, top, expected):
    assert said(annotate(text, top)) == expected


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("A mutant Aa1 then lowered Bb2 expression.", [event(DOWN, "lowered", EXPRESSION, cause="Aa1")]),
        ("Anti-Aa1 raised Bb2 expression.", [event(UP, "raised", EXPRESSION, cause="Aa1")]),
        ("Aa1 did not raise Bb2 expression.", [event(UP, "raise", EXPRESSION, cause="Aa1")]),
        ("Aa1 correlated with Bb2 expression.", [event(ANY, "correlated", EXPRESSION, cause="Aa1")]),
        ("Aa1 raised Drugol.", [event(UP, "raised", "Drugol", cause="Aa1")]),
        ("Bb2 expression fell in Aa1-/- mice.", [event(DOWN, "fell", EXPRESSION)]),
        ("Aa1 directly activates Bb2.", []),
    ],
)
def test_a_doubtful_pair_is_neither_stated_nor_denied(text, events):
    annotated = annotate(text, *events)
    assert not annotated.statements
    assert not annotated.denied_pairs[0, 1] & {"upregulates", "downregulates", "activates", "regulates"}


def test_unrelated_pairs_stay_denied():
    text = "Aa1 blocked Cc3-induced Bb2 expression."
    annotated = annotate(text, event(DOWN, "blocked", event(UP, "induced", EXPRESSION, cause="Cc3"), cause="Aa1"))
    assert {"inhibits", "binds"} <= annotated.denied_pairs.get((0, 1), annotated.denied["protein", "protein"])


def test_equivalent_mentions_share_statements():
    annotated = annotate("Aa1 (Cc3) binds Bb2.", event("Binding", "binds", "Aa1", "Bb2"), extra="*\tEquiv TAa1 TCc3")
    assert said(annotated) == {"Aa1 binds Bb2 (None) asserted", "Cc3 binds Bb2 (None) asserted"}


def test_two_claims_of_one_family_become_one_wider_statement():
    text = "Aa1 induces expression and phosphorylation of Bb2."
    events = [event(UP, "induces", theme, cause="Aa1") for theme in (EXPRESSION, PHOSPHORYLATION)]
    assert said(annotate(text, *events)) == {"Aa1 upregulates Bb2 (amount/phosphorylation) asserted"}
