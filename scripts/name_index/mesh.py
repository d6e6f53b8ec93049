"""Chemicals and diseases from MeSH, with further names from a drug dictionary and two disease ontologies."""

import re
from collections import defaultdict
from dataclasses import replace

from interplay.linking.index import Entry, Rank
from interplay.linking.spelling import normalise
from interplay.linking.variants import variants
from interplay.records import MentionType
from name_index.draft import Draft
from name_index.sources import Sources

_OF_ONE_SPECIES = re.compile(r".*(?: protein| microRNA| RNA| peptide), [A-Za-z][^,]*|.*, (?:human|mouse|rat)")
_MACROMOLECULES = ("D12.776", "D08.811")
_INORGANIC = "D01"
#: MeSH leaves most symbols and formulas out, and the everyday word for ethanol.
_FORMULAS = dict(
    pair.strip().split(" ", 1)
    for pair in """Li lithium, Na sodium, Mg magnesium, Al aluminum, Cl chlorides, K potassium, Ca calcium, Cr chromium,
    Mn manganese, Fe iron, Co cobalt, Ni nickel, Cu copper, Zn zinc, Se selenium, Ag silver, Cd cadmium, Ba barium,
    Hg mercury, Pb lead, Au gold, Pt platinum, O2 oxygen, N2 nitrogen, O3 ozone, H2O water, H2O2 hydrogen peroxide,
    CO carbon monoxide, CO2 carbon dioxide, NO nitric oxide, N2O nitrous oxide, H2S hydrogen sulfide, NH3 ammonia,
    SO2 sulfur dioxide, NaCl sodium chloride, KCl potassium chloride, LiCl lithium chloride, CaCl2 calcium chloride,
    MgCl2 magnesium chloride, CdCl2 cadmium chloride, HgCl2 mercuric chloride, CoCl2 cobaltous chloride,
    NH4Cl ammonium chloride, MgSO4 magnesium sulfate, NaF sodium fluoride, CCl4 carbon tetrachloride,
    As2O3 arsenic trioxide, ZnO zinc oxide, TiO2 titanium dioxide, EtOH ethanol, MeOH methanol,
    alcohol ethanol""".split(",")  # noqa: SIM905
)


def add(draft: Draft, sources: Sources) -> None:
    trees = _add_descriptors(draft, sources)
    _add_supplementary_records(draft, sources, trees)
    _add_drug_names(draft, sources, trees)
    _add_disease_names(draft, sources)
    for formula, name in _FORMULAS.items():
        if identifier := draft.best(name, "chemical"):
            draft.claim(formula, "chemical", identifier, Rank.CURATED)


def is_abbreviation(name: str) -> bool:
    """Too short to mean one thing in every field."""
    return len(normalise(name)) <= (3 if any(map(str.isdigit, name)) else 4)


def _types(tree_numbers: list[str]) -> list[MentionType]:
    branches: dict[MentionType, tuple[str, ...]] = {"chemical": ("D",), "disease": ("C", "F03")}
    return [kind for kind in branches if any(number.startswith(branches[kind]) for number in tree_numbers)]


def _add_descriptors(draft: Draft, sources: Sources) -> dict[str, list[str]]:
    """Returns each descriptor's tree numbers."""
    trees = {}
    for record, heading, synonyms, numbers, *_ in sources.rows("mesh_id_label_mappings.tsv"):
        identifier = f"MESH:{record}"
        trees[identifier] = numbers.split("|")
        # Symptoms such as anxiety are filed under behaviour.
        behaviour: list[MentionType] = ["disease"] if numbers.startswith(("F01.145", "F01.470")) else []
        for mention_type in _types(trees[identifier]) or behaviour:
            draft.entries.setdefault(identifier, Entry(identifier, heading, mention_type))
            rank = Rank.CURATED if _types(trees[identifier]) else Rank.RARE
            draft.claim(heading, mention_type, identifier, rank)
            for synonym in filter(None, synonyms.split("|")):
                draft.claim(synonym, mention_type, identifier, max(rank, Rank.OFFICIAL))
    return trees


def _add_supplementary_records(draft: Draft, sources: Sources, trees: dict[str, list[str]]) -> None:
    for record, heading, synonyms, *_, parents in sources.rows("mesh_supp_id_label_mappings.tsv"):
        numbers = [number for parent in parents.split(",") for number in trees.get(f"MESH:{parent}", ())]
        types = _types(numbers)
        if not types or _OF_ONE_SPECIES.fullmatch(heading):
            continue
        identifier, mention_type = f"MESH:{record}", types[-1]
        trees[identifier] = numbers
        draft.entries[identifier] = Entry(identifier, heading, mention_type)
        loose = mention_type == "disease"
        draft.claim(heading, mention_type, identifier, Rank.OFFICIAL, loose=loose)
        for synonym in filter(None, synonyms.split("|")):
            # One word, such as "nystagmus", is more likely the symptom than a rare disease that is named after it.
            if not is_abbreviation(synonym) and not (mention_type == "disease" and synonym.isalpha()):
                draft.claim(synonym, mention_type, identifier, Rank.RARE if loose else Rank.SYNONYM, loose=loose)


def _add_drug_names(draft: Draft, sources: Sources, trees: dict[str, list[str]]) -> None:
    """The dictionary's own MeSH ids are those of drug classes, so its drugs are found by name."""
    drugs = sources.drugs()
    known = drugs["drug_canonical_to_data"]
    # MeSH heads some drugs by their salt, as in "Imatinib Mesylate".
    for entry in list(draft.entries.values()):
        if entry.type == "chemical" and " " in entry.name:
            for base in (variant.name.lower() for variant in variants(entry.name, "chemical")):
                if entry.name.lower().startswith(base) and "drugbank_id" in known.get(base, ()):
                    draft.claim(base, "chemical", entry.id, Rank.SYNONYM)
    names = defaultdict(list)
    for name, meanings in drugs["drug_variant_to_canonical"].items():
        # A product that is listed under two ingredients is neither of them.
        if len(set(meanings)) == 1 and not is_abbreviation(name):
            names[meanings[0]].append(name)
    found = {drug: draft.best(re.sub(r" \(.*\)$", "", drug), "chemical") for drug in names}
    for drug, identifier in found.items():
        if identifier is None:
            by_synonym = {draft.best(name, "chemical") for name in names[drug]} - {None}
            is_mixture = re.search(r"/| and |, ", drug)
            identifier = by_synonym.pop() if len(by_synonym) == 1 and not is_mixture else None
        if identifier is None:
            continue
        facts = known.get(drug, {})
        is_medicine = "medline_plus_id" in facts or "wikipedia_url" in facts
        if is_medicine and not any(number.startswith(_INORGANIC) for number in trees[identifier]):
            draft.entries[identifier] = replace(draft.entries[identifier], description="drug")
        if "drugbank_id" in facts or is_medicine or not any(n.startswith(_MACROMOLECULES) for n in trees[identifier]):
            for name in names[drug]:
                draft.claim(name, "chemical", identifier, Rank.RARE, loose=False)


def _add_disease_names(draft: Draft, sources: Sources) -> None:
    for ontology in ("mondo.json", "doid.json"):
        for term in sources.json(ontology):
            records = [f"MESH:{xref['id']}" for xref in term.get("xrefs", ()) if xref["namespace"] == "MESH"]
            identifier = records[0] if len(records) == 1 else draft.best(term["name"], "disease")
            if identifier in draft.entries and draft.entries[identifier].type == "disease":
                for name in (term["name"], *term.get("synonyms", ())):
                    is_vague = " " not in name and (name.isupper() or identifier.startswith("MESH:C"))
                    if not is_abbreviation(name) and not is_vague:
                        draft.claim(name, "disease", identifier, Rank.RARE)
