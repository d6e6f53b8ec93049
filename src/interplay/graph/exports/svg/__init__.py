"""The network as a figure."""

from pathlib import Path

from interplay.errors import InterplayError
from interplay.graph.exports.report import Report
from interplay.graph.exports.svg.drawing import draw
from interplay.graph.view import View

#: Well past what a page can show legibly.
MOST_EDGES = 1000


def write(view: View, path: Path, report: Report) -> None:
    if view.count_edges(up_to=MOST_EDGES + 1) > MOST_EDGES:
        raise InterplayError(
            f"A figure holds at most {MOST_EDGES:,} edges, and this one would have more. Name a node, or keep "
            "the best supported with --limit 50 or --min-documents; cx2 takes any size to Cytoscape."
        )
    edges = list(report.counting(report.asserted_edges(view)))
    report.note("Sources are not drawn: a line's width shows how many there are, and its tooltip names the first.")
    path.write_text(draw({edge: view.support(edge) for edge in edges}), encoding="utf-8")
