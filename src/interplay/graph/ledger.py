"""The documents and aliases tables, as Entries."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import fields

from interplay.graph.database import scalar, with_rows
from interplay.graph.papers import Entry

_COLUMNS = [field.name for field in fields(Entry)]
_SELECT = f"SELECT id, {', '.join(_COLUMNS)} FROM documents"


class Ledger:
    """The entries that one transaction has looked at, and their row ids."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.entries: dict[str, Entry] = {}
        self.rows: dict[str, int] = {}

    def load(self, names: Iterable[str]) -> None:
        self._select("name IN ({rows})", names)

    def load_sharing(self, ids: Iterable[str]) -> None:
        """Load every entry that a chain of shared ids leads to."""
        asked: set[str] = set()
        wanted = set(ids)
        while wanted:
            asked |= wanted
            found = self._select("name IN ({rows})", wanted)
            found += self._select("id IN (SELECT document FROM aliases WHERE alias IN ({rows}))", wanted)
            wanted = {alias for entry in found for alias in entry.ids} - asked

    def _select(self, condition: str, ids: Iterable[str]) -> list[Entry]:
        found = []
        for row, *values in with_rows(self._connection, f"{_SELECT} WHERE {condition}", zip(ids)):
            columns = dict(zip(_COLUMNS, values, strict=True))
            columns["aliases"] = frozenset(json.loads(columns["aliases"]))
            entry = Entry(**columns)
            self.entries[entry.name], self.rows[entry.name] = entry, row
            found.append(entry)
        return found

    def save(self, entries: list[Entry]) -> None:
        last_row = scalar(self._connection, "SELECT max(id) FROM documents") or 0
        rows, gained, lost = [], [], []
        for entry in entries:
            if entry.name not in self.rows:
                last_row += 1
                self.rows[entry.name] = last_row
            row = self.rows[entry.name]
            before = self.entries[entry.name].aliases if entry.name in self.entries else frozenset()
            gained += [(alias, row) for alias in entry.aliases - before]
            lost += [(alias, row) for alias in before - entry.aliases]
            aliases = json.dumps(sorted(entry.aliases))
            rows.append((row, *(aliases if column == "aliases" else getattr(entry, column) for column in _COLUMNS)))
            self.entries[entry.name] = entry
        with_rows(self._connection, f"REPLACE INTO documents (id, {', '.join(_COLUMNS)}) {{rows}}", rows)
        with_rows(self._connection, "INSERT OR IGNORE INTO aliases {rows}", gained)
        self._connection.executemany("DELETE FROM aliases WHERE alias = ? AND document = ?", lost)
