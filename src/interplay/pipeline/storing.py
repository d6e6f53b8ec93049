"""Extraction into a database. Each chunk is one transaction, so a run that stops anywhere resumes from there."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from interplay.graph.store import Store
from interplay.pipeline.chunks import in_batches
from interplay.pipeline.stages import Outcome, Result, Runner
from interplay.records import Document


def extract_into(
    store: Store, run: int, documents: Iterable[Document], runner: Runner, on_unchanged: Callable[[int], None]
) -> Iterator[list[Outcome]]:
    """Extract what the store does not hold yet, and yield each chunk once it is stored.

    `on_unchanged` is given counts of the Documents that needed no work.
    """
    as_read: deque[Document] = deque()  # the store knows a Document by its own mentions, not by the predicted ones

    def pending() -> Iterator[Document]:
        for batch in in_batches(documents):
            wanted = store.pending(run, batch)
            on_unchanged(len(batch) - len(wanted))
            as_read.extend(wanted)
            yield from wanted

    for outcomes in runner(pending()):
        pairs = [(as_read.popleft(), outcome) for outcome in outcomes]
        store.add(run, [(document, outcome.evidence) for document, outcome in pairs if isinstance(outcome, Result)])
        yield outcomes
