"""The one table from each corpus's labels to Interplay's vocabulary, and what each corpus denies.

A label maps to every value that it allows, and a corpus denies only what its makers would have marked.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from interplay.corpora.annotations import PairKind, Reading
from interplay.extraction.labels import FAMILIES
from interplay.records import ASPECTS, MODIFICATIONS, RELATIONS, Assertion

PHYSICAL = frozenset(FAMILIES["physical"])
MODIFYING = frozenset(FAMILIES["modification"])
REGULATION = frozenset(FAMILIES["regulation"])
METABOLISM = frozenset(FAMILIES["metabolism"])
DDI = frozenset(FAMILIES["ddi"])
ASSOCIATED = frozenset(FAMILIES["association"])
RAISING = frozenset(name for name in REGULATION if RELATIONS[name].sign == 1)
LOWERING = frozenset(name for name in REGULATION if RELATIONS[name].sign == -1)
MOLECULAR = PHYSICAL | MODIFYING | REGULATION | METABOLISM
EVERYTHING = frozenset(RELATIONS)

PROTEINS: PairKind = ("protein", "protein")
CHEMICALS: PairKind = ("chemical", "chemical")
CHEMICAL_PROTEIN: PairKind = ("chemical", "protein")
CHEMICAL_DISEASE: PairKind = ("chemical", "disease")
DISEASE_PROTEIN: PairKind = ("disease", "protein")

Denials = Mapping[PairKind, frozenset[str]]


def _reading(
    *relations: str,
    directed: bool | None = None,
    signs: Iterable[int] = (-1, 0, 1),
    aspects: Iterable[str | None] = ASPECTS,
    assertions: Iterable[Assertion] = ("asserted", "hedged"),
) -> Reading:
    return Reading(frozenset(relations), directed, frozenset(signs), frozenset(aspects), frozenset(assertions))


# DDI-2013 says nothing of which drug acts on which, and leaves negated interactions unmarked.
DDI2013: Mapping[str, Reading] = {
    "mechanism": _reading("ddi-mechanism", aspects=("exposure", None)),
    "effect": _reading("ddi-effect", signs=(0,), aspects=(None,)),
    "advise": _reading("ddi-advice", signs=(0,), aspects=(None,)),
    "int": _reading("ddi-unspecified", signs=(0,), aspects=(None,)),
    "untyped": _reading(*DDI),
}
DDI2013_DENIES: Denials = {CHEMICALS: DDI}

# ChemProt's fine labels, of which DrugProt uses thirteen. The chemical is always the source.
_ACTIVITY = ("activity",)
_NOT_ACTIVITY = (None, "amount", *MODIFICATIONS.values())
_AGONIST = _reading("agonist-of", directed=True, aspects=_ACTIVITY)
CHEMPROT: Mapping[str, Reading] = {
    "ACTIVATOR": _reading("activates", directed=True, aspects=_ACTIVITY),
    "INHIBITOR": _reading("inhibits", directed=True, aspects=_ACTIVITY),
    "INDIRECT-UPREGULATOR": _reading("upregulates", directed=True, aspects=_NOT_ACTIVITY),
    "INDIRECT-DOWNREGULATOR": _reading("downregulates", directed=True, aspects=_NOT_ACTIVITY),
    "UPREGULATOR": _reading("activates", "upregulates", directed=True),
    "DOWNREGULATOR": _reading("inhibits", "downregulates", directed=True),
    "AGONIST": _AGONIST,
    "AGONIST-ACTIVATOR": _AGONIST,
    "AGONIST-INHIBITOR": _AGONIST,
    "ANTAGONIST": _reading("antagonist-of", directed=True, aspects=_ACTIVITY),
    "DIRECT-REGULATOR": _reading("binds", directed=False),
    "INDIRECT-REGULATOR": _reading("regulates", directed=True),
    "REGULATOR": _reading("regulates", *PHYSICAL),
    "MODULATOR": _reading("regulates", directed=True, aspects=("activity", None)),
    "MODULATOR-ACTIVATOR": _reading("activates", "regulates", directed=True, aspects=("activity", None)),
    "MODULATOR-INHIBITOR": _reading("inhibits", "regulates", directed=True, aspects=("activity", None)),
    "COFACTOR": _reading("regulates", *PHYSICAL),
    "SUBSTRATE": _reading("substrate-of", directed=True),
    "PRODUCT-OF": _reading("product-of", directed=True),
    "SUBSTRATE_PRODUCT-OF": _reading(*METABOLISM, directed=True),
    "NOT": _reading(*PHYSICAL, *REGULATION, *METABOLISM, assertions=("negated",)),
}
#: For a protein whose modification is what changes: the corpus files that under activity or amount, as it comes.
CHEMPROT_OF_MODIFICATION: Mapping[str, Reading] = {
    "ACTIVATOR": CHEMPROT["UPREGULATOR"],
    "INHIBITOR": CHEMPROT["DOWNREGULATOR"],
}
#: For a protein whose expression or level is what changes.
CHEMPROT_OF_AMOUNT: Mapping[str, Reading] = {
    label: replace(CHEMPROT[label], aspects=frozenset({"amount"}))
    for label in ("INDIRECT-UPREGULATOR", "INDIRECT-DOWNREGULATOR")
}
#: What a label may hide, since the makers give a pair only its most specific one.
CHEMPROT_HIDES: Mapping[str, frozenset[str]] = {
    "DIRECT-REGULATOR": frozenset({"regulates"}),
    "UNDEFINED": MOLECULAR,
    **dict.fromkeys(("AGONIST", "ANTAGONIST", "INHIBITOR", "ACTIVATOR", "MODULATOR"), frozenset({"binds"})),
}
CHEMPROT_DENIES: Denials = {CHEMICAL_PROTEIN: MOLECULAR}
# DrugProt has no label for a regulation of unknown sign.
DRUGPROT_DENIES: Denials = {CHEMICAL_PROTEIN: MOLECULAR - {"regulates"}}

# The five protein interaction corpora mark "some relation", and differ on whether regulation is one.
PPI = _reading(*PHYSICAL, *MODIFYING, *REGULATION)
#: IEPA also counts two levels that rise and fall together.
IEPA = _reading(*PPI.relations, "associated")
#: LLL's pairs run from an agent to the gene or protein that it controls.
LLL = _reading(*PPI.relations, directed=True)
PPI_DENIES: Denials = {PROTEINS: PHYSICAL | MODIFYING}

# BioRED's labels hold for a whole abstract, so they only loosely constrain one sentence.
BIORED_MOLECULAR: Mapping[str, Reading] = {
    "Positive_Correlation": _reading(*RAISING, "associated", signs=(1,)),
    "Negative_Correlation": _reading(*LOWERING, "associated", signs=(-1,)),
    "Association": _reading(*MOLECULAR, "associated"),
    "Bind": _reading(*PHYSICAL, "agonist-of", "antagonist-of"),
}
BIORED_DISEASE: Mapping[str, Reading] = {
    "Positive_Correlation": _reading("associated", directed=False, signs=(1,)),
    "Negative_Correlation": _reading("associated", directed=False, signs=(-1,)),
    "Association": _reading("associated", directed=False),
}
BIORED_CHEMICALS: Mapping[str, Reading] = {"Drug_Interaction": _reading(*DDI)}
BIORED: Mapping[PairKind, Mapping[str, Reading]] = {
    PROTEINS: BIORED_MOLECULAR,
    CHEMICAL_PROTEIN: BIORED_MOLECULAR,
    CHEMICALS: BIORED_CHEMICALS,
    CHEMICAL_DISEASE: BIORED_DISEASE,
    DISEASE_PROTEIN: BIORED_DISEASE,
}
#: Labels that say two chemicals were studied together, not that one acts on the other.
BIORED_NOT_INTERACTIONS = frozenset({"Comparison", "Cotreatment"})
BIORED_DENIES: Denials = {
    PROTEINS: MOLECULAR | ASSOCIATED,
    CHEMICAL_PROTEIN: MOLECULAR | ASSOCIATED,
    CHEMICALS: DDI,
    CHEMICAL_DISEASE: ASSOCIATED,
    DISEASE_PROTEIN: ASSOCIATED,
}

# BC5CDR marks only what a chemical causes. An unmarked pair may be a treatment, so it denies nothing.
BC5CDR: Mapping[PairKind, Mapping[str, Reading]] = {
    CHEMICAL_DISEASE: {"CID": BIORED_DISEASE["Positive_Correlation"]},
}
BC5CDR_DENIES: Denials = {}

# The NLM labels corpus names a precipitant and an object for every interaction, also where the text gives no
# direction. Its types are split here by whether their trigger speaks of exposure or of a change in an effect.
NLM_DDI: Mapping[str, Reading] = {
    "Increase": _reading("ddi-mechanism", directed=True, signs=(1,), aspects=("exposure",)),
    "Decrease": _reading("ddi-mechanism", directed=True, signs=(-1,), aspects=("exposure",)),
    "Changed exposure": _reading("ddi-mechanism", aspects=("exposure", None)),
    "Changed response": _reading("ddi-effect", directed=True, signs=(0,), aspects=(None,)),
    "Changed effect": _reading("ddi-effect", "ddi-mechanism", "ddi-unspecified"),
    "Specific": _reading("ddi-effect", directed=False, signs=(0,), aspects=(None,)),
    "Caution": _reading("ddi-advice", directed=False, signs=(0,), aspects=(None,)),
    "Several": _reading(*DDI),
    "Vague caution": _reading("ddi-advice", "ddi-unspecified", "ddi-effect"),
}
NLM_DDI_DENIES: Denials = {CHEMICALS: DDI}

# The PK corpus calls an interaction ambiguous (A) for the size of its effect, so that label is no sign of hedging.
_PK_DRUGS = _reading("ddi-mechanism", aspects=("exposure", None))
_PK_ENZYME = _reading("activates", "upregulates", "inhibits", "downregulates", "regulates", "binds", *METABOLISM)
PK: Mapping[str, Reading] = {
    "DDI": _PK_DRUGS,
    "ADDI": _PK_DRUGS,
    "NDDI": _reading("ddi-mechanism", "ddi-unspecified", assertions=("negated",)),
    "DEI": _PK_ENZYME,
    "ADEI": _PK_ENZYME,
    "NDEI": _reading(*_PK_ENZYME.relations, assertions=("negated",)),
}
#: The change in a substrate's exposure, by the role of the drug that acts on it.
PK_SIGNS: Mapping[str, int] = {"inhibitor": 1, "inducer": -1}
#: Only for sentences that report no result: the others hold unmarked interactions.
PK_DENIES: Denials = {CHEMICALS: DDI}

#: What a composed event changes in its target: the relations for a rise, those for a fall, and the aspects.
_CHANGES: dict[str, tuple[set[str], set[str], set[str | None]]] = {
    "activity": ({"activates"}, {"inhibits"}, {"activity"}),
    "amount": ({"upregulates"}, {"downregulates"}, {"amount"}),
    "level": ({"upregulates"}, {"downregulates"}, {"amount", None}),
    "unspecified": ({"activates", "upregulates"}, {"inhibits", "downregulates"}, {None, "activity", "amount"}),
    "function": ({"activates", "upregulates"}, {"inhibits", "downregulates"}, {None, "activity"}),
    "binding or location": ({"activates", "upregulates"}, {"inhibits", "downregulates"}, {None}),
    **{aspect: ({"upregulates"}, {"downregulates"}, {aspect}) for aspect in MODIFICATIONS.values()},
}

#: Composed events and BEL statements. The assertion comes from each statement's own modifiers.
EVENT_LABELS: dict[str, Reading] = {
    "binds": _reading("binds", directed=False, aspects=(None,)),
    "interacts": _reading(*PHYSICAL, directed=False, aspects=(None,)),
    **{name: _reading(name, directed=True, aspects=(aspect,)) for name, aspect in MODIFICATIONS.items()},
    **{
        f"mediates {aspect}": _reading(name, "upregulates", directed=True, aspects=(aspect,))
        for name, aspect in MODIFICATIONS.items()
    },
    **{
        f"{verb} {change}": _reading(*relations, directed=True, aspects=aspects)
        for change, (rise, fall, aspects) in _CHANGES.items()
        for verb, relations in (
            ("raises", rise),
            ("lowers", fall),
            ("changes", {"regulates"}),
            ("raises or changes", {*rise, "regulates"}),
            ("lowers or changes", {*fall, "regulates"}),
        )
    },
}

_GENIA = PHYSICAL | REGULATION | {"phosphorylates"}

EVENT_DENIALS: dict[str, Denials] = {
    "bionlp-ge11": {PROTEINS: _GENIA},
    "bionlp-ge13": {PROTEINS: _GENIA | {"ubiquitinates", "acetylates", "deacetylates"}},
    "bionlp-epi": {PROTEINS: MODIFYING},
    "bionlp-id": {PROTEINS: _GENIA, CHEMICAL_PROTEIN: PHYSICAL | REGULATION},
    "bionlp-pc": {PROTEINS: _GENIA | MODIFYING, CHEMICAL_PROTEIN: PHYSICAL | REGULATION},
    "bionlp-cg": {
        PROTEINS: _GENIA | {"dephosphorylates", "ubiquitinates", "acetylates"},
        CHEMICAL_PROTEIN: PHYSICAL | REGULATION,
    },
    "bel": {},
    "regulatome": {PROTEINS: PHYSICAL | MODIFYING | REGULATION},
    "biorelex": {PROTEINS: PHYSICAL, CHEMICAL_PROTEIN: PHYSICAL},
}
