"""The SQLite store, its queries and its exports."""

from interplay.graph.filters import Filters
from interplay.graph.graph import Graph
from interplay.graph.nodes import Node
from interplay.graph.results import Edge, Path, StoredEvidence, Support

__all__ = ["Edge", "Filters", "Graph", "Node", "Path", "StoredEvidence", "Support"]
