"""A stream of Documents through the stages."""

from collections.abc import Iterable, Iterator
from itertools import chain

from interplay.extraction.model import Model
from interplay.linking import Linker
from interplay.pipeline.stages import Entities, Outcome, Result, Stages, shipped_linker
from interplay.pipeline.threads import map_chunks
from interplay.reading.skips import OnSkip, Skipped, warn
from interplay.records import Document

NO_GIVEN_MENTIONS = (
    "no record came with mentions, so there was nothing to relate; "
    "given entities need annotated input such as PubTator or BioC, and without that option they are predicted"
)


def extract_documents(
    documents: Iterable[Document],
    model: Model,
    *,
    entities: Entities = "predict",
    min_confidence: float | None = None,
    linker: Linker | None = None,
    workers: int | None = None,
    on_skip: OnSkip = warn,
) -> Iterator[Result]:
    """Yield (Document, its Evidence) for every Document, in order, but for one that fails and goes to `on_skip`."""
    stages = Stages(model, linker or shipped_linker(), entities, min_confidence)
    return successes(map_chunks(stages.extract, documents, workers), on_skip)


def successes(chunks: Iterable[list[Outcome]], on_skip: OnSkip) -> Iterator[Result]:
    for outcome in chain.from_iterable(chunks):
        if isinstance(outcome, Skipped):
            on_skip(outcome)
        else:
            yield outcome


def expecting_mentions(documents: Iterable[Document], on_skip: OnSkip) -> Iterator[Document]:
    """Pass the Documents on, and give notice at the end if none had a mention in its text."""
    any_documents = any_mentions = False
    for document in documents:
        any_documents = any_documents or not document.deleted
        any_mentions = any_mentions or any(mention.span for mention in document.mentions)
        yield document
    if any_documents and not any_mentions:
        on_skip(Skipped("", "", NO_GIVEN_MENTIONS, notice=True))
