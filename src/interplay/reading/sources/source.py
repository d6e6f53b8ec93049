"""One file's content as bytes, text or lines, read once from start to end."""

import codecs
import io
import math
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from typing import IO, Any, TypeVar

from interplay.errors import InterplayError
from interplay.reading import limits
from interplay.reading.skips import BadRecordError, OnSkip, Skipped
from interplay.records import Document

CHUNK_BYTES = 2**20
# Best first. charset-normalizer's own ranking takes "Aβ40" for a mess, and prefers its misreading as Windows-1252.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]

Record = TypeVar("Record")


class Source:
    """`head` is the first chunk, which is enough to recognise the format. `file` is the content, if it can seek."""

    def __init__(self, name: str, chunks: Iterator[bytes], on_skip: OnSkip, file: IO[bytes] | None = None) -> None:
        self.name = name
        self.on_skip = on_skip
        self.head = next(chunks, b"")
        self.chunks = chain([self.head], chunks)
        self.skipped = 0
        self._file = file

    def error(self, cause: str) -> InterplayError:
        return InterplayError(f"{self.name}: {cause}")

    def skip(self, record: str, reason: str) -> None:
        self.skipped += 1
        self.on_skip(Skipped(self.name, record, reason))

    def notify(self, record: str, remark: str) -> None:
        self.on_skip(Skipped(self.name, record, remark, notice=True))

    def convert(
        self, records: Iterable[tuple[str, Record]], to_document: Callable[[Record], Document]
    ) -> Iterator[Document]:
        """Converts each (place, record). A bad record is reported by its place, and costs no other."""
        for place, record in records:
            try:
                document = to_document(record)
            except BadRecordError as error:
                self.skip(place, str(error))
            else:
                yield document

    @cached_property
    def encoding(self) -> str | None:
        """None if the content is not text."""
        from charset_normalizer import from_bytes

        # A full chunk may end in the middle of a character.
        ends = range(CHUNK_BYTES, 0, -4) if len(self.head) == CHUNK_BYTES else ()
        sample = self.head[: next((end for end in ends if self.head[end - 1] < 128), None)]
        matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
        possible = {name for match in matches for name in match.could_be_from_charset}
        return next((name for name in _ENCODINGS if name in possible), None)

    @cached_property
    def opening(self) -> str:
        """The head as text."""
        return next(self._decode([self.head], self.encoding), "")

    def texts(self, encoding: str | None = None) -> Iterator[str]:
        """The text in pieces, with every line end as \\n. Undecodable bytes become lone surrogates."""
        return self._decode(self.chunks, encoding or self.encoding)

    def lines(self) -> Iterator[str]:
        """Each line, without its end."""
        rest = ""
        for text in self.texts():
            if len(text) >= CHUNK_BYTES // 2 and text.isspace() and "\n" in text:
                text = "\n\n"  # or a small compressed file could keep a reader busy with empty lines
            *lines, rest = (rest + text).split("\n")
            if len(rest) > limits.RECORD_CHARACTERS:
                raise self.error(f"has a line of more than {limits.RECORD_CHARACTERS:,} characters, the limit")
            yield from lines
        if rest:
            yield rest

    def stream(self) -> IO[bytes]:
        return io.BufferedReader(_ChunkStream(self.chunks))

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For formats that are read from their end. Content from a pipe or an archive goes to a nameless file."""
        if self._file:
            self._file.seek(0)
            yield self._file
            return
        with tempfile.TemporaryFile() as file:
            file.writelines(self.chunks)
            file.seek(0)
            yield file

    def _decode(self, chunks: Iterable[bytes], encoding: str | None) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(encoding or "utf_8")(errors="surrogateescape")
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        try:
            for chunk in chunks:
                # Files that were joined end to end have byte-order marks in the middle too.
                yield newlines.decode(decoder.decode(chunk).replace("\ufeff", "").replace("\r\r\n", "\n"))
            yield newlines.decode(decoder.decode(b"", final=True), final=True)
        except UnicodeError as error:
            raise self.error(f"is cut short or damaged: it is not valid {encoding} text to its end") from error


class _ChunkStream(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._pending = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._pending = self._pending or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._pending))
        buffer[:size] = self._pending[:size]
        self._pending = self._pending[size:]
        return size
