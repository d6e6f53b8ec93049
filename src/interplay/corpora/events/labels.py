"""The event corpora's labels in Interplay's vocabulary, and what each corpus denies."""

from interplay.corpora.annotations import Reading
from interplay.corpora.mapping import CHEMICAL_PROTEIN, MODIFYING, PHYSICAL, PROTEINS, REGULATION, Denials
from interplay.records import MODIFICATIONS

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
