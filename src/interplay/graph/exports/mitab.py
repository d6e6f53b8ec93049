"""PSI-MITAB 2.8, for interaction databases and their tools."""

import re
from pathlib import Path

from interplay.graph.exports.report import Report
from interplay.graph.nodes import Node
from interplay.graph.results import Edge, Support
from interplay.graph.rows import cross_references
from interplay.graph.view import View
from interplay.records import MODIFICATIONS
from interplay.text.cells import one_line, plain_cell

_HEADER = (
    *("ID(s) interactor A", "ID(s) interactor B", "Alt. ID(s) interactor A", "Alt. ID(s) interactor B"),
    *("Alias(es) interactor A", "Alias(es) interactor B", "Interaction detection method(s)"),
    *("Publication 1st author(s)", "Publication Identifier(s)", "Taxid interactor A", "Taxid interactor B"),
    *("Interaction type(s)", "Source database(s)", "Interaction identifier(s)", "Confidence value(s)"),
    *("Expansion method(s)", "Biological role(s) interactor A", "Biological role(s) interactor B"),
    *("Experimental role(s) interactor A", "Experimental role(s) interactor B"),
    *("Type(s) interactor A", "Type(s) interactor B", "Xref(s) interactor A", "Xref(s) interactor B"),
    *("Interaction Xref(s)", "Annotation(s) interactor A", "Annotation(s) interactor B", "Interaction annotation(s)"),
    *("Host organism(s)", "Interaction parameter(s)", "Creation date", "Update date"),
    *("Checksum(s) interactor A", "Checksum(s) interactor B", "Interaction Checksum(s)", "Negative"),
    *("Feature(s) interactor A", "Feature(s) interactor B"),
    *("Stoichiometry(s) interactor A", "Stoichiometry(s) interactor B"),
    *("Identification method participant A", "Identification method participant B"),
    *("Biological effect(s) interactor A", "Biological effect(s) interactor B"),
    *("Causal regulatory mechanism", "Causal statement"),
)
_TERMS = {
    "text mining": "0110", "molecular interaction": "0000", "physical association": "0915",
    "protein": "0326", "small molecule": "0328", "unspecified role": "0499",
    "phosphorylation reaction": "0217", "dephosphorylation reaction": "0203",
    "ubiquitination reaction": "0220", "deubiquitination reaction": "0204",
    "acetylation reaction": "0192", "deacetylation reaction": "0197",
    "methylation reaction": "0213", "demethylation reaction": "0871",
    "up-regulates": "2235", "up-regulates activity": "2236", "up-regulates quantity": "2237",
    "down-regulates": "2240", "down-regulates activity": "2241", "down-regulates quantity": "2242",
}  # fmt: skip
_CHANGED = {None: "", "activity": " activity", "amount": " quantity", "exposure": " quantity"}
_DATABASES = {
    "HGNC": "hgnc", "MESH": "mesh", "FPLX": "famplex", "NCBIGene": "entrez gene/locuslink", "UniProt": "uniprotkb",
    "PMID": "pubmed", "PMCID": "pmc", "DOI": "doi",
}  # fmt: skip
_RESERVED = re.compile(r'[|():"]')
_HUMAN = 9606


def write(view: View, path: Path, report: Report) -> None:
    report.note("MITAB has no sentences, and its terms are coarser than the relations, which column 28 keeps.")
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("#" + "\t".join(_HEADER) + "\n")
        for edge in report.asserted_edges(view):
            if "disease" in (edge.source.type, edge.target.type):
                report.left_out["with a disease, as MITAB holds only molecules"] += 1
                continue
            cells = _cells(edge, view.support(edge))
            file.write("\t".join(cells.get(column) or "-" for column in range(1, len(_HEADER) + 1)) + "\n")
            report.written += 1


def _cells(edge: Edge, support: Support) -> dict[int, str]:
    """By the standard's column numbers."""
    facts = ("relation", "aspect", "directed", "sign", "documents", "hedged", "negated", "retracted", "conflict")
    return {
        **_interactor(edge.source),
        **{column + 1: cell for column, cell in _interactor(edge.target).items()},
        7: _term("text mining"),
        9: "|".join(map(_reference, support.references)),
        12: _term(_interaction_type(edge)),
        15: f"interplay:{edge.confidence}",
        28: "|".join(
            _field("comment", f"{fact}={plain_cell(value)}")
            for fact in facts
            if (value := getattr(edge, fact)) is not None
        ),
        36: "false",
        46: _causal_statement(edge),
    }


def _interactor(node: Node) -> dict[int, str]:
    others = cross_references(node)
    ids = [_reference(f"{space}:{others[space]}") for space in ("UniProt", "NCBIGene") if space in others]
    ids.insert(int("UniProt" in others), _reference(node.id))
    taxon = _HUMAN if node.id.startswith("HGNC:") else node.taxon
    return {
        1: ids[0],
        3: "|".join(ids[1:]),
        5: _field("psi-mi", node.name) + "(display_short)",
        10: f"taxid:{taxon}" if taxon else "",
        17: _term("unspecified role"),
        19: _term("unspecified role"),
        21: _term("protein" if node.type == "protein" else "small molecule"),
    }


def _interaction_type(edge: Edge) -> str:
    """Regulation gets the root term: "functional association" would need a mechanism that the text does not give."""
    if edge.relation in MODIFICATIONS:
        return f"{MODIFICATIONS[edge.relation]} reaction"
    return "physical association" if edge.relation == "binds" else "molecular interaction"


def _causal_statement(edge: Edge) -> str:
    if not (edge.directed and edge.effect):
        return ""
    return _term(f"{'up' if edge.effect > 0 else 'down'}-regulates{_CHANGED.get(edge.aspect, '')}")


def _term(name: str) -> str:
    return f'psi-mi:"MI:{_TERMS[name]}"({name})'


def _reference(identifier: str) -> str:
    prefix, _, local = identifier.partition(":")
    return _field(_DATABASES[prefix], local) if prefix in _DATABASES else _field("interplay", identifier)


def _field(database: str, value: str) -> str:
    value = one_line(value)
    if not _RESERVED.search(value):
        return f"{database}:{value}"
    # The format has no escape for a backslash, and a final one would swallow the closing quote.
    return '{}:"{}"'.format(database, value.rstrip("\\").replace('"', '\\"'))
