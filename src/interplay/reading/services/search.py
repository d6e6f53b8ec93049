"""A PubMed query or a list of PMIDs as a stream of Documents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from interplay.errors import InterplayError
from interplay.reading.services import europe_pmc, pubmed
from interplay.reading.skips import OnSkip, Skipped, warn
from interplay.records import Document

#: After this many failures in a row, each already retried, a service is taken to be down.
_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True)
class Search:
    """What to fetch: the matches of `query` and the papers in `pmids` (as `PMID:123`), with open full text if asked."""

    query: str | None = None
    pmids: Sequence[str] = ()
    full_text: bool = False
    max_results: int | None = None


def read_search(
    search: Search,
    on_skip: OnSkip = warn,
    known_ids: Callable[[list[str]], set[str]] = lambda _: set(),
    on_plan: Callable[[int, int], None] = lambda *_: None,
) -> Iterator[Document]:
    """Fetch the papers, but for those that `known_ids` picks out, unless the query shows that one is retracted.

    `on_plan` is told how many will be fetched and how many will not.
    """
    service = pubmed.PubMed(on_skip)
    matches = service.search(search.query, search.max_results) if search.query else []
    ids = list(dict.fromkeys([*matches, *search.pmids]))
    known = known_ids(ids)
    if search.query and not known.isdisjoint(matches):
        known = known.difference(service.search_retracted(search.query))
    wanted = [pmid for pmid in ids if pmid not in known]
    on_plan(len(wanted), len(ids) - len(wanted))
    abstracts = _abstracts(service, wanted, on_skip)
    yield from _full_texts(abstracts, on_skip) if search.full_text else abstracts


def _abstracts(service: pubmed.PubMed, ids: list[str], on_skip: OnSkip) -> Iterator[Document]:
    failures = 0
    for start in range(0, len(ids), pubmed.RECORDS_PER_REQUEST):
        batch = ids[start : start + pubmed.RECORDS_PER_REQUEST]
        try:
            documents = service.fetch(batch)
        except InterplayError as error:
            failures += 1
            if failures == _FAILURES_IN_A_ROW:
                raise InterplayError(f"{error} (the last {len(ids) - start:,} records were not fetched)") from error
            reason = f"{error} ({len(batch):,} records, from {batch[0]} on, were not fetched)"
            on_skip(Skipped("", "", reason, whole_file=True))
        else:
            failures = 0
            yield from documents


def _full_texts(abstracts: Iterator[Document], on_skip: OnSkip) -> Iterator[Document]:
    """An article that cannot be fetched is reported as a failure, and its abstract stands in until the next run."""
    service = europe_pmc.EuropePmc(on_skip)
    failures = 0
    for abstract in abstracts:
        try:
            document = service.with_full_text(abstract)
            failures = 0 if europe_pmc.find_pmcid(abstract) else failures
        except InterplayError as error:
            failures += 1
            if failures == _FAILURES_IN_A_ROW:
                raise InterplayError(f"{error} (the records from {abstract.id} on were not read)") from error
            on_skip(Skipped("", abstract.id, f"{error} (only the abstract was read)", whole_file=True))
            document = abstract
        yield document
