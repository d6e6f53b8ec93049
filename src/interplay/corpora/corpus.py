"""The description of one corpus."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Literal, TypeVar
from zlib import crc32

Split = Literal["train", "dev", "test"]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Corpus(Generic[Item]):
    name: str
    description: str
    makers: str
    licence: str
    #: The makers' own page or download.
    url: str
    #: Where it lies under the corpora folder, and the files there that `load` reads.
    folder: str
    files: tuple[str, ...]
    splits: tuple[Split, ...]
    #: Reads one split, given the corpus's own folder.
    load: Callable[[Path, Split], Iterable[Item]]
    #: The makers' download addresses, where they publish one that needs no account.
    downloads: tuple[str, ...] = ()
    #: The number of items in each split of a whole copy.
    sizes: Mapping[Split, int] = field(default_factory=dict)


def share_of(document_id: str) -> float:
    """A stable number in [0, 1) for a document, to carve a development split where the makers give none."""
    return crc32(document_id.encode()) / 2**32
