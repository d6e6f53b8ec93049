"""CX2, for Cytoscape and NDEx, with a style that shows signs."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from interplay.graph import rows
from interplay.graph.exports.json_arrays import write_array
from interplay.graph.exports.report import Report
from interplay.graph.view import View

_TYPES = {str: "string", int: "integer", float: "double", bool: "boolean"}
#: CX2 reserves `id`, and its tools look for these names.
_RENAMED = {"id": "represents", "relation": "interaction"}


def _mapping(attribute: str, values: dict[str, str]) -> dict[str, Any]:
    pairs = [{"v": value, "vp": look} for value, look in values.items()]
    return {"type": "DISCRETE", "definition": {"attribute": attribute, "type": "string", "map": pairs}}


_STYLE = {
    "default": {"network": {}, "node": {"NODE_BACKGROUND_COLOR": "#E4ECF4"}, "edge": {"EDGE_LINE_COLOR": "#666666"}},
    "nodeMapping": {
        "NODE_LABEL": {"type": "PASSTHROUGH", "definition": {"attribute": "name", "type": "string"}},
        "NODE_SHAPE": _mapping("type", {"protein": "round-rectangle", "chemical": "hexagon", "disease": "rectangle"}),
    },
    "edgeMapping": {
        "EDGE_TARGET_ARROW_SHAPE": _mapping(
            "arrow", {"positive": "triangle", "negative": "tee", "unsigned": "diamond", "undirected": "none"}
        ),
    },
}
_ARROWS = {1: "positive", -1: "negative", 0: "unsigned"}


def write(view: View, path: Path, report: Report) -> None:
    numbers = {node.id: number for number, node in enumerate(view.nodes())}
    edge_columns = _declared(rows.EDGE_ATTRIBUTES | {"arrow": str}) | {"references": {"d": "list_of_string"}}
    declarations = {
        "networkAttributes": _declared({"name": str}),
        "nodes": _declared(rows.NODE_COLUMNS),
        "edges": edge_columns,
    }
    aspects: dict[str, tuple[int, Iterable[Any]]] = {
        "attributeDeclarations": (1, [declarations]),
        "networkAttributes": (1, [{"name": "Interplay network"}]),
        "nodes": (len(numbers), ({"id": numbers[n.id], "v": _values(rows.node_attributes(n))} for n in view.nodes())),
        "edges": (view.count_edges(), report.counting(_edges(view, numbers))),
        "visualProperties": (1, [_STYLE]),
    }
    contents = [{"name": name, "elementCount": count} for name, (count, _) in aspects.items()]
    with path.open("w", encoding="utf-8") as file:
        file.write(f'[{{"CXVersion": "2.0", "hasFragments": false}},\n{json.dumps({"metaData": contents})},\n')
        for name, (_, elements) in aspects.items():
            file.write(f'{{"{name}": ')
            write_array(file, elements)
            file.write("},\n")
        file.write('{"status": [{"success": true}]}]\n')


def _edges(view: View, numbers: dict[str, int]) -> Iterator[dict[str, Any]]:
    for number, edge in enumerate(view.edges()):
        arrow = _ARROWS[edge.sign] if edge.directed else "undirected"
        values = _values(rows.edge_attributes(edge, view.support(edge)) | {"arrow": arrow})
        yield {"id": number, "s": numbers[edge.source.id], "t": numbers[edge.target.id], "v": values}


def _declared(columns: rows.Columns) -> dict[str, Any]:
    return {_RENAMED.get(name, name): {"d": _TYPES[kind]} for name, kind in columns.items()}


def _values(attributes: dict[str, Any]) -> dict[str, Any]:
    return {_RENAMED.get(name, name): value for name, value in attributes.items() if value is not None}
