"""KGX's two TSV files, in the terms of the Biolink Model."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from interplay.graph.exports.report import Report
from interplay.graph.nodes import Node
from interplay.graph.results import Edge, Support
from interplay.graph.rows import cross_references
from interplay.graph.view import View
from interplay.records import MODIFICATIONS
from interplay.text.cells import Cell, plain_cell

_NODE_COLUMNS = ("id", "category", "name", "xref", "linked")
_OWN_COLUMNS = ("relation", "aspect", "directed", "sign", "documents", "hedged", "negated", "retracted", "conflict")
_EDGE_COLUMNS = (
    *("subject", "predicate", "object", "qualified_predicate", "object_aspect_qualifier", "object_direction_qualifier"),
    *("knowledge_level", "agent_type", "publications", "has_confidence_score"),
    # Biolink has its own meanings for `relation` and `negated`.
    *(f"interplay_{name}" for name in _OWN_COLUMNS),
)
_CATEGORIES = {"protein": "biolink:Protein", "chemical": "biolink:ChemicalEntity", "disease": "biolink:Disease"}
_CATEGORIES_BY_PREFIX = {"HGNC": "biolink:Gene", "NCBIGene": "biolink:Gene", "FPLX": "biolink:ProteinFamily"}
_PREFIXES = {"UniProt": "UniProtKB", "PMCID": "PMC", "DOI": "doi"}
_ASPECTS = {None: "activity_or_abundance", "amount": "abundance", "exposure": "abundance"}
_PREDICATES = {
    "binds": "physically_interacts_with",
    "interacts": "interacts_with",
    "associated": "associated_with",
    "substrate-of": "is_substrate_of",
    "product-of": "produced_by",
}


def write(view: View, nodes_path: Path, edges_path: Path, report: Report) -> None:
    report.note("KGX has no sentences, and its predicates are coarser than the relations, which extra columns keep.")
    _write_table(nodes_path, _NODE_COLUMNS, map(_node_row, view.nodes()))
    edges = report.counting(report.asserted_edges(view))
    _write_table(edges_path, _EDGE_COLUMNS, (_edge_row(edge, view.support(edge)) for edge in edges))


def _write_table(path: Path, header: Iterable[str], rows: Iterable[Iterable[Cell]]) -> None:
    """KGX reads without quoting."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\t".join(header) + "\n")
        file.writelines("\t".join(map(plain_cell, row)) + "\n" for row in rows)


def _node_row(node: Node) -> tuple[Cell, ...]:
    category = _CATEGORIES_BY_PREFIX.get(node.id.partition(":")[0], _CATEGORIES[node.type])
    others = "|".join(_curie(f"{space}:{local}") for space, local in cross_references(node).items())
    return _curie(node.id), category, node.name, others, node.linked


def _edge_row(edge: Edge, support: Support) -> tuple[Cell, ...]:
    return (
        *(_curie(edge.source.id), f"biolink:{_predicate(edge)}", _curie(edge.target.id), *_qualifiers(edge)),
        *("not_provided", "text_mining_agent", "|".join(map(_curie, support.references)), edge.confidence),
        *(getattr(edge, name) for name in _OWN_COLUMNS),
    )


def _predicate(edge: Edge) -> str:
    if edge.relation in _PREDICATES:
        return _PREDICATES[edge.relation]
    if edge.directed:
        return "affects"
    return "pharmacologically_interacts_with" if edge.relation.startswith("ddi-") else "related_to"


def _qualifiers(edge: Edge) -> tuple[Cell, Cell, Cell]:
    """Biolink has no "de-" aspects: dephosphorylation is decreased phosphorylation."""
    if _predicate(edge) != "affects":
        return None, None, None
    aspect, sign = (MODIFICATIONS[edge.relation], 1) if edge.relation in MODIFICATIONS else (edge.aspect, edge.sign)
    if aspect and aspect.startswith("de") and aspect in MODIFICATIONS.values():
        aspect, sign = aspect.removeprefix("de"), -sign
    if not sign:
        return None, aspect and _ASPECTS.get(aspect, aspect), None
    return "biolink:causes", _ASPECTS.get(aspect, aspect), "increased" if sign > 0 else "decreased"


def _curie(identifier: str) -> str:
    prefix, _, local = identifier.partition(":")
    if not (local and prefix.isidentifier()):
        prefix, local = "interplay", identifier
    elif prefix == "unlinked":
        local = local.replace(":", "/")
    return f"{_PREFIXES.get(prefix, prefix)}:{quote(local, safe='/():;')}"
