"""The same lines as `interplay query --format tsv`."""

from pathlib import Path

from interplay.graph.rows import Table
from interplay.text.cells import tsv_line


def write(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(tsv_line(table.columns))
        file.writelines(map(tsv_line, table.rows))
