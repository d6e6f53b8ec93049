"""Sorted tab-separated tables that are searched while compressed.

A table is a series of small gzip members, so `zcat` reads it whole and a search inflates one member. The file beside
it lists each member's offset and first key.
"""

import gzip
import mmap
import zlib
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path

from interplay.errors import InterplayError

_BLOCK_BYTES = 2048
_GZIP = 16 + zlib.MAX_WBITS


class Table:
    """Read-only, so threads and forked processes can share it."""

    def __init__(self, folder: Path, name: str) -> None:
        rows, blocks = _paths(folder, name)
        try:
            cells = gzip.decompress(blocks.read_bytes()).replace(b"\n", b"\t").split(b"\t")
            with rows.open("rb") as file:
                self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, EOFError, ValueError) as error:
            raise InterplayError(f"{folder}: cannot read the name index ({error}); reinstall Interplay") from error
        self._offsets = [*map(int, cells[0:-1:2]), len(self._data)]
        self._first_keys = cells[1::2]

    def get(self, key: str) -> list[str]:
        """The cells after the key, or none."""
        wanted = key.encode(errors="replace")
        block = bisect_right(self._first_keys, wanted)
        if block == 0 or b"\t" in wanted:
            return []
        rows = b"\n" + zlib.decompress(self._data[self._offsets[block - 1] : self._offsets[block]], _GZIP, 4096)
        start = rows.find(b"\n" + wanted + b"\t")
        return [] if start < 0 else rows[start + len(wanted) + 2 : rows.index(b"\n", start + 1)].decode().split("\t")


def write_table(folder: Path, name: str, rows: Mapping[str, Sequence[str]]) -> None:
    """The same rows always give the same bytes."""
    data, directory, block = bytearray(), bytearray(), bytearray()
    keys = sorted(rows)
    for key in keys:
        if not block:
            directory += f"{len(data)}\t{key}\n".encode()
        block += ("\t".join((key, *rows[key])) + "\n").encode()
        if len(block) >= _BLOCK_BYTES or key == keys[-1]:
            data += gzip.compress(block, mtime=0)
            block.clear()
    rows_path, blocks_path = _paths(folder, name)
    rows_path.write_bytes(data)
    blocks_path.write_bytes(gzip.compress(directory, mtime=0))


def _paths(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.tsv.gz", folder / f"{name}.blocks.gz"
