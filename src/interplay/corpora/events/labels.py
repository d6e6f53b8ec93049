"""The event corpora's labels in Interplay's vocabulary, and what each corpus denies."""

from interplay.corpora.annotations import PairKind, Reading
from interplay.records import MODIFICATIONS

PHYSICAL = frozenset({"binds", "interacts"})
REGULATION = frozenset({"activates", "upregulates", "inhibits", "downregulates", "regulates"})
MODIFICATION = frozenset(MODIFICATIONS)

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
    "binds": Reading(frozenset({"binds"}), False, aspects=frozenset({None})),
    "interacts": Reading(PHYSICAL, False, aspects=frozenset({None})),
    **{name: Reading(frozenset({name}), True, aspects=frozenset({aspect})) for name, aspect in MODIFICATIONS.items()},
    **{
        f"mediates {aspect}": Reading(frozenset({name, "upregulates"}), True, aspects=frozenset({aspect}))
        for name, aspect in MODIFICATIONS.items()
    },
    **{
        f"{verb} {change}": Reading(frozenset(relations), True, aspects=frozenset(aspects))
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

_PROTEINS: PairKind = ("protein", "protein")
_CHEMICAL_AND_PROTEIN: PairKind = ("chemical", "protein")
_GENIA = PHYSICAL | REGULATION | {"phosphorylates"}

EVENT_DENIALS: dict[str, dict[PairKind, frozenset[str]]] = {
    "bionlp-ge11": {_PROTEINS: _GENIA},
    "bionlp-ge13": {_PROTEINS: _GENIA | {"ubiquitinates", "acetylates", "deacetylates"}},
    "bionlp-epi": {_PROTEINS: MODIFICATION},
    "bionlp-id": {_PROTEINS: _GENIA, _CHEMICAL_AND_PROTEIN: PHYSICAL | REGULATION},
    "bionlp-pc": {_PROTEINS: _GENIA | MODIFICATION, _CHEMICAL_AND_PROTEIN: PHYSICAL | REGULATION},
    "bionlp-cg": {
        _PROTEINS: _GENIA | {"dephosphorylates", "ubiquitinates", "acetylates"},
        _CHEMICAL_AND_PROTEIN: PHYSICAL | REGULATION,
    },
    "bel": {},
    "biorelex": {_PROTEINS: PHYSICAL, _CHEMICAL_AND_PROTEIN: PHYSICAL},
}
