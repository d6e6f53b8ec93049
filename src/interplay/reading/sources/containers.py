"""Compressed files and archives. Members are read as streams: no name from an archive ever becomes a path."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, Self

from interplay.errors import InterplayError
from interplay.reading import limits
from interplay.reading.sources.source import CHUNK_BYTES, Source

#: What the standard library raises for a stream that cannot be read to its end.
STREAM_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
# zipfile also raises these, for passwords, rare compression methods and damaged directories.
ZIP_ERRORS = (*STREAM_ERRORS, RuntimeError, ValueError, OverflowError)
_DECOMPRESSORS: dict[tuple[bytes, ...], Callable[[IO[bytes]], Any]] = {
    (b"\x1f\x8b",): gzip.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
    (b"\xfd7zXZ\0",): lzma.open,
}

_TRIAL_BYTES = 8192

#: An archive member's name, and a function that opens it.
Member = tuple[str, Callable[[], Any]]


class ExpansionError(InterplayError):
    """Ends the reading of a whole file, in whichever member it arises."""


@dataclass(slots=True)
class Allowance:
    """How much a file may unpack to, over all its layers and members."""

    name: str
    stored: int = 0
    unpacked: int = 0

    def store(self, size: int) -> None:
        self.stored += size

    def unpack(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > limits.UNPACKED_BYTES + limits.UNPACKED_RATIO * self.stored:
            raise ExpansionError(
                f"{self.name}: unpacks to more than {limits.UNPACKED_BYTES // 2**20} MB plus {limits.UNPACKED_RATIO} "
                "times its size, the limit. If it is sound, unpack it yourself."
            )


def chunks(stream: IO[bytes], name: str, count: Callable[[int], None]) -> Iterator[bytes]:
    """Full chunks, then the remainder. What precedes a fault is delivered before the fault is raised."""
    read = getattr(stream, "read1", stream.read)  # `read` discards what it has gathered when it meets a fault
    while True:
        chunk = bytearray()
        try:
            while len(chunk) < CHUNK_BYTES and (piece := read(CHUNK_BYTES - len(chunk))):
                chunk += piece
        except (*STREAM_ERRORS, InterplayError) as error:
            if chunk:
                yield bytes(chunk)
            if isinstance(error, InterplayError):
                raise
            raise damaged(name, error) from error
        count(len(chunk))
        if chunk:
            yield bytes(chunk)
        if len(chunk) < CHUNK_BYTES:
            return


def damaged(name: str, error: Exception) -> InterplayError:
    if isinstance(error, EOFError):
        return InterplayError(f"{name}: is truncated: the compressed data ends early. Download or copy it again.")
    if isinstance(error, OSError) and error.strerror:
        return InterplayError(f"{name}: {error.strerror.lower()}")
    return InterplayError(f"{name}: is truncated or damaged ({error})")


def decompressed(source: Source, allowance: Allowance) -> IO[bytes] | None:
    for signatures, decompressor in _DECOMPRESSORS.items():
        if source.head.startswith(signatures):
            _refuse_early(source.head, decompressor, allowance.name)
            return decompressor(source.stream())
    return None


def _refuse_early(head: bytes, decompressor: Callable[[IO[bytes]], Any], name: str) -> None:
    """Tries out a start that unpacks suspiciously well, so that a refusal comes before hours of work on its text."""

    def unpacked_size(packed: bytes) -> int:
        trial = Allowance(name, stored=len(packed))
        with suppress(*STREAM_ERRORS), decompressor(io.BytesIO(packed)) as stream:
            while piece := stream.read1(CHUNK_BYTES):
                trial.unpack(len(piece))
        return trial.unpacked

    if unpacked_size(head[:_TRIAL_BYTES]) > _TRIAL_BYTES * limits.UNPACKED_RATIO // 4:
        unpacked_size(head)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]


def zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    # In order of name, as in a folder, since PubMed's update files must follow each other.
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        if not member.filename.endswith("/"):
            yield member.filename, partial(_open_zip_member, archive, member)


def _open_zip_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise OSError(0, "is protected by a password; unpack it yourself")
    # zipfile puts no bound on one read of the other methods, so the allowance could not stop them in time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError(0, "is packed by a method other than deflate; unpack it yourself")
    return archive.open(member)


def tar_members(source: Source) -> Iterator[Member]:
    try:
        with tarfile.open(fileobj=source.stream(), mode="r|", tarinfo=_StrictHeader) as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # the list would grow with the archive
                if member.isfile():
                    yield member.name, partial(_open_tar_member, archive, member)
                elif not member.isdir():
                    source.notify(member.name, "is a link or a device; passed over")
    except (*STREAM_ERRORS, ValueError, RecursionError) as error:
        raise damaged(source.name, error) from error


def _open_tar_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    stream = archive.extractfile(member)
    assert isinstance(stream, io.BufferedReader)
    return stream


class _StrictHeader(tarfile.TarInfo):
    """tarfile takes a missing or damaged header for the end of the archive, and would lose the rest in silence."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as error:
            raise tarfile.ReadError(str(error)) from error
