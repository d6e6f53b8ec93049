"""GraphML, for NetworkX, igraph, Gephi and Cytoscape."""

from pathlib import Path
from typing import Any

from interplay.graph import rows
from interplay.graph.exports.markup import escaped
from interplay.graph.exports.report import Report
from interplay.graph.view import View
from interplay.text.cells import plain_cell

_TYPES = {str: "string", int: "int", float: "double", bool: "boolean"}


def write(view: View, path: Path, report: Report) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for owner, columns in (("node", rows.NODE_COLUMNS), ("edge", rows.EDGE_ATTRIBUTES)):
            file.writelines(
                f'<key id="{owner}_{name}" for="{owner}" attr.name="{name}" attr.type="{_TYPES[kind]}"/>\n'
                for name, kind in columns.items()
                if name != "id"
            )
        file.write('<graph id="interplay" edgedefault="directed">\n')
        for node in view.nodes():
            file.write(f'<node id="{escaped(node.id)}">{_data("node", rows.node_attributes(node))}</node>\n')
        for number, edge in enumerate(report.counting(view.edges())):
            if not edge.directed:
                # NetworkX refuses a file that mixes directed and undirected edges.
                report.note("An undirected edge is written once, as an arc whose `directed` attribute is false.")
            ends = f'source="{escaped(edge.source.id)}" target="{escaped(edge.target.id)}"'
            data = _data("edge", rows.flat_edge_attributes(edge, view.support(edge)))
            file.write(f'<edge id="e{number}" {ends}>{data}</edge>\n')
        file.write("</graph>\n</graphml>\n")


def _data(owner: str, attributes: dict[str, Any]) -> str:
    return "".join(
        f'<data key="{owner}_{name}">{escaped(value) if isinstance(value, str) else plain_cell(value)}</data>'
        for name, value in attributes.items()
        if value is not None and name != "id"
    )
