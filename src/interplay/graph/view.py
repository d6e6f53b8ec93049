"""One set of filters over one state of the database. Every query and every export reads through this."""

import json
import sqlite3
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from interplay.graph.counts import confidence_of
from interplay.graph.database import id_list, scalar
from interplay.graph.filters import DEFAULT_PATHS, Filters
from interplay.graph.nodes import Node
from interplay.graph.paths import find_paths
from interplay.graph.results import Edge, Path, StoredEvidence, Support
from interplay.graph.selection import EdgeSql, Selection
from interplay.records import Evidence, Mention

_EVIDENCE = """
    SELECT v.edge, d.name, d.title, d.year, d.status = 'retracted', d.run, x.section, x.text, x.spans,
        v.source, v.source_start, v.source_end, v.target, v.target_start, v.target_end,
        v.sign, v.assertion, v.confidence
    FROM evidence v CROSS JOIN documents d ON d.id = v.document CROSS JOIN sentences x ON x.id = v.sentence"""
_CACHED_ROWS = 20_000


class View:
    """Every method sees the same edges, whatever a run writes meanwhile. Get one from `Graph.view`."""

    def __init__(self, connection: sqlite3.Connection, filters: Filters) -> None:
        self.filters = filters
        self._connection = connection
        self._selection = Selection(connection, filters)
        self._spelling = lru_cache(_CACHED_ROWS)(self._read_spelling)
        self._edge = lru_cache(_CACHED_ROWS)(self._read_edge)
        self._sql = self._selection.filtered_sql() if filters.path is None else self._edges_on_paths_sql()

    def _execute(self, sql: str, **parameters: Any) -> sqlite3.Cursor:
        return self._connection.execute(sql, self._selection.parameters | parameters)

    def edges(self) -> Iterator[Edge]:
        """Most documents first, then most confident."""
        return map(_edge_from, self._execute(self._sql.ranked))

    def paths(self) -> list[Path]:
        return [Path(tuple(map(self._edge, rows))) for rows in self._path_rows]

    def count_edges(self, up_to: int = -1) -> int:
        """With `up_to`, counting stops there."""
        return self._count(f"({self._sql.unordered})", up_to)

    def count_evidence(self, up_to: int = -1) -> int:
        return self._count(
            f"""({self._sql.unordered}) c CROSS JOIN evidence v ON v.edge = c.edge
            CROSS JOIN documents d ON d.id = v.document WHERE {self._selection.counted_documents}""",
            up_to,
        )

    def _count(self, rows: str, up_to: int) -> int:
        return self._execute(f"SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT :up_to)", up_to=up_to).fetchone()[0]

    def nodes(self) -> Iterator[Node]:
        """The ends of the edges, by name."""
        rows = self._execute(
            f"""SELECT key, name, type, linked, taxon FROM nodes
            WHERE id IN (SELECT source FROM ({self._sql.unordered}) UNION SELECT target FROM ({self._sql.unordered}))
            ORDER BY name, key"""
        )
        return (_node_from(*row) for row in rows)

    def support(self, edge: Edge) -> Support:
        rows = self._execute(
            f"""SELECT d.name, d.year, v.id FROM evidence v CROSS JOIN documents d ON d.id = v.document
            WHERE v.edge = :edge AND v.assertion = 'asserted' AND {self._selection.counted_documents}
            ORDER BY v.weight DESC, d.name, v.id""",
            edge=edge.row,
        ).fetchall()
        if not rows:
            return Support()
        years = [year for _, year, _ in rows if year is not None]
        sentence = scalar(
            self._connection,
            "SELECT text FROM sentences WHERE id = (SELECT sentence FROM evidence WHERE id = ?)",
            [rows[0][2]],
        )
        references = tuple(dict.fromkeys(name for name, _, _ in rows))
        return Support(references, min(years, default=None), max(years, default=None), sentence)

    def evidence_of(self, edge: Edge) -> Iterator[StoredEvidence]:
        """What is asserted, hedged and denied of an edge, in that order, the most confident first."""
        rows = self._execute(
            f"""{_EVIDENCE} WHERE v.edge = :edge AND {self._selection.counted_documents}
            ORDER BY v.assertion, v.confidence DESC, d.name, v.id""",
            edge=edge.row,
        )
        return (self._evidence_from(row, edge) for row in rows)

    def evidence(self) -> Iterator[StoredEvidence]:
        return (stored for edge in self.edges() for stored in self.evidence_of(edge))

    def evidence_by_document(self) -> Iterator[StoredEvidence]:
        """The same Evidence, by document and in the order of its text."""
        rows = self._execute(
            f"""{_EVIDENCE} WHERE v.edge IN (SELECT edge FROM ({self._sql.unordered}))
            AND {self._selection.counted_documents}
            ORDER BY d.name, json_extract(x.spans, '$[0][0]'), x.id, v.id"""
        )
        return (self._evidence_from(row, self._edge(row[0])) for row in rows)

    @cached_property
    def runs(self) -> dict[int, tuple[str, str]]:
        """The model and settings of each run."""
        return {
            row: (model, settings) for row, model, settings in self._execute("SELECT id, model, settings FROM runs")
        }

    @cached_property
    def _path_rows(self) -> list[list[int]]:
        filters = self.filters
        if filters.path is None:
            return []
        starts, ends = (self._selection.names.require([name]) for name in filters.path)
        limit = DEFAULT_PATHS if filters.limit is None else filters.limit
        return find_paths(self._selection, starts, ends, max_steps=filters.max_steps, sign=filters.sign, limit=limit)

    def _edges_on_paths_sql(self) -> EdgeSql:
        return self._selection.any_of(f"e.id IN {id_list(row for path in self._path_rows for row in path)}")

    def _read_edge(self, row: int) -> Edge:
        return _edge_from(self._execute(self._selection.edges_sql("e.id = :edge"), edge=row).fetchone())

    def _read_spelling(self, row: int) -> tuple[Any, ...]:
        return self._connection.execute(
            """SELECT p.text, p.type, CASE WHEN n.linked THEN n.key END, nullif(p.name, ''), nullif(p.taxon, 0)
            FROM spellings p JOIN nodes n ON n.id = p.node WHERE p.id = ?""",
            [row],
        ).fetchone()

    def _mention(self, spelling: int, start: int | None, end: int | None) -> Mention:
        text, *rest = self._spelling(spelling)
        return Mention(text, start, end, *rest)

    def _evidence_from(self, row: tuple[Any, ...], edge: Edge) -> StoredEvidence:
        _, document, title, year, retracted, run, section, sentence, spans = row[:9]
        sign, assertion, confidence = row[15:]
        evidence = Evidence(
            document=document,
            section=section,
            sentence=sentence,
            source=self._mention(*row[9:12]),
            target=self._mention(*row[12:15]),
            relation=edge.relation,
            directed=edge.directed,
            sign=sign,
            aspect=edge.aspect,
            assertion=assertion,
            confidence=confidence,
            spans=tuple(map(tuple, json.loads(spans))),
            retracted=bool(retracted),
        )
        return StoredEvidence(evidence, edge, title, year, *self.runs[run])


@lru_cache(_CACHED_ROWS)
def _node_from(key: str, name: str, kind: Any, linked: int, taxon: int | None) -> Node:
    return Node(key, name, kind, bool(linked), taxon)


def _edge_from(row: tuple[Any, ...]) -> Edge:
    relation, aspect, directed, sign, documents, hedged, negated, retracted, statements, weight, conflict = row[13:]
    return Edge(
        source=_node_from(*row[3:8]),
        relation=relation,
        target=_node_from(*row[8:13]),
        aspect=aspect or None,
        directed=bool(directed),
        sign=sign,
        documents=documents,
        hedged=hedged,
        negated=negated,
        retracted=retracted,
        statements=statements,
        confidence=confidence_of(weight),
        conflict=bool(conflict),
        row=row[0],
    )
