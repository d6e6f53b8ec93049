"""Human genes from HGNC, their names in rodents and in MeSH, and FamPlex's families and complexes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from interplay.linking.index import Entry, Rank, members_key
from interplay.linking.organism_names import MAMMAL, ORGANISMS
from interplay.linking.spelling import normalise, tokens
from name_index.draft import Draft
from name_index.sources import Sources

# Clone and locus numbers, which papers do not use as names.
_SERIAL_NUMBER = re.compile(
    r"(?:FLJ|MGC|LOC|RGD|DKFZ\w*|IMAGE:?|OTTMUSG|ENSMUSG|[A-Z]{1,2})\d{5,}.*|.*Rik|.*_(?:pre|mapped).*"
)
_OF_ORGANISM = re.compile(r"(.+?)(?: protein| microRNA)?, ([^,]+)")
#: Symbols that were retired only because spreadsheets turn them into dates.
_LIKE_A_DATE = re.compile(r"(?:SEPT|MARCH)\d+")
_NOT_GENE_PRODUCTS = ("pseudogene", "region", "fragile site", "phenotype only", "virus integration site", "unknown")


def add(draft: Draft, sources: Sources) -> None:
    orthologues = _add_hgnc(draft, sources)
    symbols = {entry.name: entry.id for entry in draft.entries.values()}
    _add_rodents(draft, sources, orthologues)
    _add_readings(draft, sources, symbols, _add_families(draft, sources, symbols))
    _add_enzymes(draft, sources)
    _add_mesh_names(draft, sources, symbols)


def _claim(draft: Draft, name: str, identifier: str, rank: Rank) -> None:
    if len(normalise(name)) > 1 and normalise(name)[0].isalnum() and not _SERIAL_NUMBER.fullmatch(name):
        draft.claim(name, "protein", identifier, rank)


def _only(draft: Draft, equivalent: str) -> str | None:
    found = draft.equivalents.get(equivalent, ())
    return next(iter(found)) if len(found) == 1 else None


def _add_hgnc(draft: Draft, sources: Sources) -> dict[str, set[str]]:
    """Returns the human orthologues of each mouse and rat gene."""
    orthologues = defaultdict(set)
    for row in sources.rows("hgnc_entries.tsv")[1:]:
        identifier, symbol, name, status, aliases, ncbi, uniprot, mouse, rat, previous, _, locus = row[:12]
        if status != "Approved":
            continue
        draft.entries[identifier] = Entry(identifier, symbol, "protein", "" if "pseudogene" in locus else name)
        draft.cross_references[identifier] = (ncbi, uniprot.split(", ")[0])
        for space, values in (("NCBIGene", ncbi), ("UniProt", uniprot)):
            for value in filter(None, values.split(", ")):
                draft.equivalents[f"{space}:{value}"].add(identifier)
        for rodent_gene in f"{mouse}, {rat}".split(", "):
            orthologues[rodent_gene].add(identifier)
        # A pseudogene seldom keeps a name that a working gene also has.
        minor = locus.endswith(_NOT_GENE_PRODUCTS) or locus in ("RNA, long non-coding", "immunoglobulin gene")
        draft.claim(symbol, "protein", identifier, Rank.OFFICIAL)
        if not minor:
            _claim(draft, name, identifier, Rank.OFFICIAL)
            _claim(draft, re.sub(r" \(.*\)$", "", name), identifier, Rank.SYNONYM)
        for alias in f"{aliases}, {previous}".split(", "):
            _claim(draft, alias, identifier, Rank.RARE if minor else Rank.SYNONYM)
        for former in filter(_LIKE_A_DATE.fullmatch, previous.split(", ")):
            draft.claim(former, "protein", identifier, Rank.OFFICIAL)
    return orthologues


def _add_rodents(draft: Draft, sources: Sources, orthologues: dict[str, set[str]]) -> None:
    for space, table, separator in (("MGI", "mgi_entries.tsv", "|"), ("RGD", "rgd_entries.tsv", ";")):
        for number, symbol, synonyms, *_ in sources.rows(table)[1:]:
            for identifier in orthologues.get(f"{space}:{number}", ()):
                _claim(draft, symbol, identifier, Rank.SYNONYM)
                for synonym in synonyms.split(separator):
                    if len(synonym) > 3:
                        _claim(draft, synonym, identifier, Rank.RARE)


def _add_enzymes(draft: Draft, sources: Sources) -> None:
    """The Enzyme Commission's names, for each activity that one human gene alone has."""
    genes = defaultdict(set)
    for row in sources.rows("hgnc_entries.tsv")[1:]:
        for number in row[12].split(", ") if row[0] in draft.entries else ():
            genes[number].add(row[0])
    for enzyme in sources.json("eccode.json"):
        if len(genes[enzyme["id"]]) == 1:
            (identifier,) = genes[enzyme["id"]]
            # HGNC gives few genes their number, so one that is the first of several cannot claim the activity.
            if not draft.entries[identifier].description[-1:].isdigit():
                for name in (enzyme["name"], *enzyme.get("synonyms", ())):
                    if len(name) > 8:
                        _claim(draft, name, identifier, Rank.RARE)


def _add_families(draft: Draft, sources: Sources, symbols: dict[str, str]) -> dict[str, set[str]]:
    """Returns the genes in each family or complex."""
    children = defaultdict(set)
    for space, child, _, _, parent in sources.rows("famplex/relations.csv"):
        children[f"FPLX:{parent}"].add(symbols.get(child, child) if space == "HGNC" else f"{space}:{child}")

    def genes_of(identifier: str) -> set[str]:
        return set().union(*map(genes_of, children[identifier])) if identifier in children else {identifier}

    members = {}
    for (name,) in sources.rows("famplex/entities.csv"):
        identifier = f"FPLX:{name}"
        members[identifier] = genes_of(identifier)
        draft.entries[identifier] = Entry(identifier, name, "protein")
        rivals = draft.candidates(name, "protein")
        is_taken = Rank.OFFICIAL in rivals.values() or not members[identifier].issuperset(rivals)
        _claim(draft, name, identifier, Rank.SYNONYM if is_taken else Rank.USUAL)
        if len(members[identifier]) > 1:
            draft.equivalents[members_key(members[identifier])].add(identifier)
    return members


def _add_readings(draft: Draft, sources: Sources, symbols: dict[str, str], members: dict[str, set[str]]) -> None:
    """FamPlex's curators say what texts mean by the commonest names."""
    readings: dict[str, dict[str, str]] = defaultdict(dict)
    for name, *groundings in sources.rows("famplex/grounding_map.csv"):
        ids = dict(zip(groundings[::2], groundings[1::2], strict=False))
        gene = symbols.get(ids.get("HGNC", "")) or _only(draft, f"UniProt:{ids.get('UP')}")
        identifier = f"FPLX:{ids['FPLX']}" if "FPLX" in ids else gene
        if identifier in draft.entries:
            readings[normalise(name)][identifier] = name
    for key, meanings in readings.items():
        for identifier, name in meanings.items():
            owner = symbols.get(key.upper(), identifier)
            if owner != identifier and (not key.isalpha() or owner in members.get(identifier, ())):
                rank = Rank.SYNONYM  # JUN is the gene of that symbol before it is the gene's family
            elif _is_doubtful(draft, key, identifier):
                rank = Rank.RARE
            elif key.upper() not in symbols and any(identifier in members.get(other, ()) for other in meanings):
                rank = Rank.SYNONYM  # read both as a family and as its member, so the family is the safe reading
            else:
                rank = Rank.CURATED
            _claim(draft, name, identifier, rank)


def _is_doubtful(draft: Draft, key: str, identifier: str) -> bool:
    """A few letters that HGNC gives to another gene only: "GR" is seldom glutathione reductase."""
    known = draft.candidates(key, "protein")
    return (
        len(key) <= 3 and key.isalpha() and identifier.startswith("HGNC:") and bool(known) and identifier not in known
    )


def _add_mesh_names(draft: Draft, sources: Sources, symbols: dict[str, str]) -> None:
    """MeSH has a record for each well-studied protein in each species, such as "MAP3K8 protein, human"."""
    mapped: dict[str, set[str]] = defaultdict(set)
    for _, record, _, space, value, _ in sources.rows("mesh_mappings.tsv"):
        gene = f"HGNC:{value}" if space == "HGNC" else _only(draft, f"UniProt:{value}") if space == "UP" else None
        if gene in draft.entries:
            mapped[record].add(gene)
    families: dict[str, set[str]] = defaultdict(set)
    for space, record, family in sources.rows("famplex/equivalences.csv"):
        if space == "MESH" and f"FPLX:{family}" in draft.entries:
            families[record].add(f"FPLX:{family}")
    for table in ("mesh_id_label_mappings.tsv", "mesh_supp_id_label_mappings.tsv"):
        for record, heading, synonyms, *_ in sources.rows(table):
            names = [heading, *filter(None, synonyms.split("|"))]
            identifiers, rank = families.get(record) or mapped.get(record, set()), Rank.SYNONYM
            if species := re.fullmatch(r"(.+) (?:protein|microRNA|Protein Kinase), ([^,]+)", heading):
                group = _group(species[2])
                names = [species[1], *_without_species(names[1:])]
                if group != MAMMAL:
                    _add_namesakes(draft, names, group)
                    continue
                rank = Rank.SYNONYM if species[2] == "human" else Rank.RARE
                identifiers = identifiers or {symbols.get(species[1].upper(), "")} - {""}
            if not identifiers and (species or " " in heading):
                identifiers, rank = _by_approved_name(draft, names), Rank.RARE
            for identifier in identifiers if len(identifiers) == 1 else ():
                for name in names:
                    _claim(draft, name, identifier, rank)


def _by_approved_name(draft: Draft, names: list[str]) -> set[str]:
    found = {draft.best(name, "protein", Rank.OFFICIAL) for name in names if len(name) > 8}
    return {identifier for identifier in found if identifier and identifier.startswith("HGNC:")}


def _add_namesakes(draft: Draft, names: list[str], group: str) -> None:
    """The record's own symbol, and those of its other names that a human gene also has."""
    for name in names if group else ():
        if name == names[0] or draft.candidates(name, "protein"):
            draft.namesakes[normalise(name)].add(group)


def _without_species(names: list[str]) -> Iterator[str]:
    for name in names:
        match = _OF_ORGANISM.fullmatch(name)
        yield match[1] if match and _group(match[2]) else name


def _group(species: str) -> str:
    if "virus" in species.lower():
        return "virus"
    return next((ORGANISMS[word].group for word in tokens(species) if word in ORGANISMS), "")
