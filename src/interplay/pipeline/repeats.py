"""Notices when one run meets the same id twice."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import blake2b

from interplay.reading.skips import OnSkip, Skipped
from interplay.records import Document

REPEATED = "repeats an earlier record"
REVISED = "differs from an earlier record with the same id; both are printed, and a database keeps only the newer"
DELETED_LATER = "was deleted after an earlier record with its id; that one's rows are printed, but not stored"


def without_repeats(documents: Iterable[Document], on_skip: OnSkip) -> Iterator[Document]:
    """Skip a record that says what the last one with its id said. One that differs is yielded, with a notice."""
    # A nameless database is a temporary file with a small cache, so memory stays flat over millions of ids.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (id BLOB PRIMARY KEY, content BLOB) WITHOUT ROWID")
        for document in documents:
            name, content = _digest(document.id), _content(document)
            earlier = seen.execute("SELECT content FROM seen WHERE id = ?", (name,)).fetchone()
            if earlier == (content,):
                on_skip(Skipped("", document.id, REPEATED))
                continue
            if earlier:
                on_skip(Skipped("", document.id, DELETED_LATER if document.deleted else REVISED, notice=True))
            seen.execute("REPLACE INTO seen VALUES (?, ?)", (name, content))
            yield document


def _content(document: Document) -> bytes:
    facts = (document.mentions, document.other_ids, document.version, document.retracted, document.deleted)
    return _digest(document.text + repr(facts))


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=12).digest()
