"""Cuts a stream of Documents into units of work."""

from collections import deque
from collections.abc import Iterable, Iterator

from interplay.errors import InterplayError
from interplay.records import Document

#: Sizes in characters. The largest is about 30,000 words, at which the model is fastest.
SMALLEST, LARGEST = 3_000, 200_000
_COST_OF_A_DOCUMENT = 100  # so that a stream of empty records still makes bounded chunks


def cut_into_chunks(documents: Iterable[Document], workers: int) -> Iterator[list[Document]]:
    """Yield the Documents in order, in chunks that keep `workers` busy.

    Chunks start small, so that the first results come soon, and double up to the largest size. None takes more than
    its share of what has been read ahead, so they shrink as the input ends and the workers finish together.
    """
    source = iter(documents)
    waiting: deque[Document] = deque()
    waiting_size, limit, count = 0, SMALLEST, 0
    shares = 2 * workers if workers > 1 else 1
    while True:
        while waiting_size < shares * limit and (document := next(source, None)) is not None:
            waiting.append(document)
            waiting_size += _size(document)
        if not waiting:
            return
        room = min(limit, max(SMALLEST, waiting_size // shares))
        chunk: list[Document] = []
        while waiting and (not chunk or _size(waiting[0]) <= room):
            chunk.append(waiting.popleft())
            room -= _size(chunk[-1])
            waiting_size -= _size(chunk[-1])
        yield chunk
        count += 1
        if count % workers == 0:
            limit = min(2 * limit, LARGEST)


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Batches for database look-ups, each of which waits its turn for the GIL beside busy workers.

    If the input turns out to be bad part-way, what was read comes before the error.
    """
    batch: list[Document] = []
    size = 0
    try:
        for document in documents:
            batch.append(document)
            size += _size(document)
            if size >= LARGEST:
                yield batch
                batch, size = [], 0
    except (InterplayError, OSError):
        yield batch
        raise
    yield batch


def _size(document: Document) -> int:
    return len(document.text) + _COST_OF_A_DOCUMENT
