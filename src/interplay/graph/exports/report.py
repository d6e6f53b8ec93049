"""What an export wrote, and what its format could not hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from interplay.graph.results import Edge
from interplay.graph.view import View

_Item = TypeVar("_Item")


@dataclass
class Report:
    paths: list[Path]
    written: int = 0
    unit: str = "edge"
    #: How many edges are missing from the file, for each reason.
    left_out: Counter[str] = field(default_factory=Counter)
    #: What was lost or changed in the edges that are there.
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def counting(self, items: Iterable[_Item]) -> Iterator[_Item]:
        for item in items:
            self.written += 1
            yield item

    def asserted_edges(self, view: View) -> Iterator[Edge]:
        """For formats in which every line is a claim."""
        for edge in view.edges():
            if edge.documents:
                yield edge
            else:
                self.left_out["only hedged or denied, which this format would show as a finding"] += 1
