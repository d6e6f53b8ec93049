"""Notices when one run meets the same id twice."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from interplay.errors import InterplayError
from interplay.pipeline.chunks import in_batches
from interplay.reading.skips import OnSkip, Skipped
from interplay.records import Document

REPEATED = "repeats an earlier record"
REVISED = "differs from an earlier record with its id; printed rows cover both, and a database keeps one"
DELETED_LATER = "deletes an earlier record; printed rows still cover it, and a database drops it"


def without_repeats(documents: Iterable[Document], on_skip: OnSkip) -> Iterator[Document]:
    """Skip a record that says what the last one with its id said. One that differs is yielded, with a notice."""
    # A nameless database is a temporary file with a small cache, so memory stays flat over millions of ids.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (id INTEGER PRIMARY KEY, content INTEGER)")
        for batch in in_batches(documents):
            hashes = [(hash(document.id), _content_hash(document)) for document in batch]
            latest = _exchange(seen, dict(hashes))
            for document, (name, content) in zip(batch, hashes, strict=True):
                earlier, latest[name] = latest.get(name), content
                if earlier == content:
                    on_skip(Skipped("", document.id, REPEATED))
                    continue
                if earlier is not None:
                    on_skip(Skipped("", document.id, DELETED_LATER if document.deleted else REVISED, notice=True))
                yield document


def _exchange(seen: sqlite3.Connection, contents: dict[int, int]) -> dict[int, int]:
    """Record these hashes of content by hash of id, and return the ones that they replace."""
    batch = [json.dumps(contents)]
    try:
        earlier = dict(seen.execute("SELECT * FROM seen WHERE id IN (SELECT key + 0 FROM json_each(?))", batch))
        seen.execute("REPLACE INTO seen SELECT key + 0, value FROM json_each(?)", batch)
    except sqlite3.OperationalError as error:
        raise InterplayError(f"the temporary folder cannot hold the list of ids read: {error}") from error
    return earlier


def _content_hash(document: Document) -> int:
    facts = (document.version, document.retracted, document.deleted)
    return hash((document.id, document.text, *document.mentions, *document.other_ids, *facts))
