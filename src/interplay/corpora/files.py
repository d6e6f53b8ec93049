"""Reading a corpus's files, which are kept compressed."""

import gzip
import tarfile
from collections.abc import Iterator
from pathlib import Path


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, gzipped if its name says so, without their line ends."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="\n") as lines:
        for line in lines:
            yield line.rstrip("\r\n")


def read_members(path: Path, *suffixes: str) -> dict[str, str]:
    """The text of each file in a tar archive whose name ends in one of `suffixes`, by its path there."""
    with tarfile.open(path, "r|*") as archive:
        return {
            member.name: file.read().decode()
            for member in archive
            if member.name.endswith(suffixes) and member.isfile() and (file := archive.extractfile(member))
        }
