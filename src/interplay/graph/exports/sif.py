"""SIF: a source, a type and a target on each line, and nothing more."""

from collections import Counter
from pathlib import Path

from interplay.graph.exports.report import Report
from interplay.graph.nodes import Node
from interplay.graph.view import View
from interplay.text.cells import one_line


def write(view: View, path: Path, report: Report) -> None:
    report.note("SIF has no place for identifiers, counts, confidence or sources; cx2 and graphml keep them.")
    uses = Counter(one_line(node.name) for node in view.nodes())

    def label(node: Node) -> str:
        if uses[one_line(node.name)] == 1:
            return one_line(node.name)
        report.note("SIF merges equal names, so nodes that share one have their identifier added.")
        return one_line(f"{node.name} [{node.id}]")

    with path.open("w", encoding="utf-8", newline="") as file:
        for edge in report.counting(report.asserted_edges(view)):
            kind = one_line(":".join([edge.relation, *edge.qualifiers]))
            file.write(f"{label(edge.source)}\t{kind}\t{label(edge.target)}\n")
