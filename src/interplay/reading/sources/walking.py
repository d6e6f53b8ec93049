"""Goes through folders, compression and archives to the files inside, and checks the Documents that come out."""

import os
import sys
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import IO

from interplay.errors import InterplayError
from interplay.reading import limits
from interplay.reading.skips import OnSkip, Skipped, warn
from interplay.reading.sources import containers, recognition
from interplay.reading.sources.containers import Allowance, ExpansionError, Member
from interplay.reading.sources.source import Source
from interplay.records import Document

_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")
# Article and label packages hold figures, and PubMed's folders hold checksums. Neither is a failure.
_COMPANIONS = (".jpg", ".jpeg", ".png", ".gif", ".tif", ".tiff", ".eps", ".svg", ".mp4", ".mov", ".avi", ".md5", ".dtd")


def read(
    source: str | os.PathLike[str], on_skip: OnSkip | None = None, on_progress: Callable[[int], None] | None = None
) -> Iterator[Document]:
    """Yields the Documents of a file, folder or archive, or of standard input for "-". Content decides the format.

    A file that cannot be read raises InterplayError, after yielding the records before the fault. A bad record, or a
    bad file inside a folder or archive, is passed to `on_skip`; without one it causes a warning. `on_progress` gets
    the number of bytes of files read so far.
    """
    if source == "-":
        return read_stream(sys.stdin.buffer, "standard input", on_skip)
    return _Walk(on_skip or warn, on_progress or (lambda _: None)).path(Path(source))


def read_stream(stream: IO[bytes], name: str, on_skip: OnSkip | None = None) -> Iterator[Document]:
    """Like `read`, for an open binary stream. `name` stands for it in messages."""
    allowance = Allowance(name)
    yield from _read_source(Source(name, containers.chunks(stream, name, allowance.store), on_skip or warn), allowance)


@dataclass(slots=True)
class _Walk:
    """One pass through a file or a tree of folders."""

    on_skip: OnSkip
    on_progress: Callable[[int], None]
    folders_seen: set[Path] = field(default_factory=set)
    bytes_done: int = 0

    def path(self, path: Path) -> Iterator[Document]:
        name = _printable(str(path))
        try:
            content = sorted(path.iterdir()) if path.is_dir() else path.open("rb")
        except OSError as error:
            raise containers.damaged(name, error) from error
        except ValueError as error:
            raise InterplayError(f"{name[:80]}: is not a file name") from error
        if isinstance(content, list):
            yield from self._folder(path, [entry for entry in content if not _is_hidden(entry.name)])
        else:
            with content as file:
                yield from self._file(file, name) if file.seekable() else read_stream(file, name, self.on_skip)

    def _file(self, file: IO[bytes], name: str) -> Iterator[Document]:
        size = os.fstat(file.fileno()).st_size
        chunks = containers.chunks(file, name, lambda _: self.on_progress(self.bytes_done + file.tell()))
        try:
            yield from _read_source(Source(name, chunks, self.on_skip, file), Allowance(name, stored=size))
        finally:
            self.bytes_done += size
        self.on_progress(self.bytes_done)

    def _folder(self, folder: Path, entries: list[Path]) -> Iterator[Document]:
        if not entries and not self.folders_seen:
            raise InterplayError(f"{_printable(str(folder))}: is an empty folder")
        if folder.resolve() in self.folders_seen:  # reached again through a link
            return
        if len(folder.parts) > limits.FOLDER_DEPTH:
            raise InterplayError(f"{_printable(str(folder))}: is over {limits.FOLDER_DEPTH} folders deep, the limit")
        self.folders_seen.add(folder.resolve())
        for entry in entries:
            name = _printable(str(entry))
            try:
                # Unlike Path.exists, this never raises. Opening a pipe could wait for ever.
                if os.path.exists(entry) and not (entry.is_file() or entry.is_dir()):  # noqa: PTH110
                    raise InterplayError(f"{name}: is not an ordinary file")
                if not _passed_over(name, self.on_skip):
                    yield from self.path(entry)
            except InterplayError as error:
                self.on_skip(_failure(name, error))


def _read_source(source: Source, allowance: Allowance, depth: int = 0) -> Iterator[Document]:
    if depth > limits.CONTAINER_DEPTH:
        raise source.error(f"is packed more than {limits.CONTAINER_DEPTH} layers deep, the limit")
    if stream := containers.decompressed(source, allowance):
        yield from _read_packed(stream, source.name, source.on_skip, allowance, depth)
    elif containers.is_tar(source.head):
        yield from _read_members(source, containers.tar_members(source), allowance, depth)
        deque(source.chunks, maxlen=0)  # the checksum of a .tar.gz is at its very end
    elif containers.is_zip(source.head):
        yield from _read_zip(source, allowance, depth)
    else:
        yield from _checked(source, recognition.reader_for(source)(source))


def _read_packed(stream: IO[bytes], name: str, on_skip: OnSkip, allowance: Allowance, depth: int) -> Iterator[Document]:
    with stream:
        source = Source(name, containers.chunks(stream, name, allowance.unpack), on_skip)
        yield from _read_source(source, allowance, depth + 1)


def _read_zip(source: Source, allowance: Allowance, depth: int) -> Iterator[Document]:
    with source.seekable() as file:
        try:
            archive = zipfile.ZipFile(file)
        except containers.ZIP_ERRORS as error:
            raise source.error("is a truncated or damaged zip archive or workbook") from error
        names = set(archive.namelist())
        replace(allowance).unpack(sum(member.file_size for member in archive.infolist()))  # refuse before any work
        if "xl/workbook.xml" in names:
            from interplay.reading import workbook

            yield from _checked(source, workbook.read(source, file))
        elif names & {"[Content_Types].xml", "mimetype"}:
            raise source.error("is an office document that Interplay does not read. Save it as text, PDF or .xlsx.")
        else:
            yield from _read_members(source, containers.zip_members(archive), allowance, depth)


def _read_members(archive: Source, members: Iterable[Member], allowance: Allowance, depth: int) -> Iterator[Document]:
    empty = True
    for member, open_member in members:
        if any(_is_hidden(part) for part in PurePosixPath(member).parts):
            continue
        empty = False
        name = f"{archive.name}/{_printable(member)}"
        if _passed_over(name, archive.on_skip):
            continue
        try:
            stream = open_member()
        except containers.ZIP_ERRORS as error:
            archive.on_skip(_failure(name, containers.damaged(name, error)))
            continue
        try:
            yield from _read_packed(stream, name, archive.on_skip, allowance, depth)
        except ExpansionError:
            raise
        except InterplayError as error:
            if not str(error).startswith(name):  # the archive itself is at fault
                raise
            archive.on_skip(_failure(name, error))
    if empty:
        raise archive.error("is an empty archive")


def _checked(source: Source, documents: Iterable[Document]) -> Iterator[Document]:
    count = 0
    for document in documents:
        if fault := _fault(document):
            source.skip(_printable(document.id), fault)
        else:
            count += 1
            yield document
    if not count and source.skipped:
        raise source.error("holds no record that could be read")
    if not count:
        source.notify("", "holds no records")


def _fault(document: Document) -> str | None:
    if len(document.text) > limits.DOCUMENT_CHARACTERS:
        return f"has more than {limits.DOCUMENT_CHARACTERS:,} characters of text, the limit"
    strings = [document.id, document.text, *document.other_ids]
    strings += (f"{mention.text}{mention.id}{mention.name}" for mention in document.mentions)
    strings += (f"{relation.label}{relation.source}{relation.target}" for relation in document.relations)
    strings += (section.name for section in document.sections)
    try:
        "".join(strings).encode()
    except UnicodeEncodeError:
        return "holds bytes that are not valid in the file's encoding; save the file as UTF-8"
    return None


def _failure(name: str, error: InterplayError) -> Skipped:
    return Skipped(name, "", str(error).removeprefix(f"{name}: "), whole_file=True)


def _is_hidden(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name in _SYSTEM_FILES


def _passed_over(name: str, on_skip: OnSkip) -> bool:
    if companion := name.lower().endswith(_COMPANIONS):
        on_skip(Skipped(name, "", "is a figure or another companion file; passed over", notice=True))
    return companion


def _printable(name: str) -> str:
    return name if name.isprintable() else "".join(letter if letter.isprintable() else "?" for letter in name)
