"""PubMed through NCBI's E-utilities: a query to PMIDs, and PMIDs to Documents."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from interplay.errors import InterplayError
from interplay.reading import read_stream
from interplay.reading.services.client import Client
from interplay.reading.skips import OnSkip, Skipped
from interplay.records import Document

NAME = "PubMed"
EUTILS_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
#: A search gives no more ids than this, though its count stays true.
SEARCH_CAP = 9_999
#: Beyond this the baseline files are the better source, and NCBI asks that they be used.
MAX_RESULTS = 1_000_000
RECORDS_PER_REQUEST = 200

# Seconds between requests: NCBI allows 3 a second, or 10 with a key.
_PAUSE, _PAUSE_WITH_KEY = 0.37, 0.11
_ALL_DATES = (date(1700, 1, 1), date(2200, 1, 1))
_FURTHEST_AHEAD = timedelta(days=3_650)
# A paper dated by its year alone counts as of 1 January, so one day can be over the cap. Its entry date splits that.
_DATE_FIELDS = ("PDAT", "EDAT")
_IGNORED_TERMS = "ErrorList/* | WarningList/QuotedPhraseNotFound | WarningList/PhraseIgnored"


class _Page(NamedTuple):
    total: int
    ids: list[str]
    ignored_terms: list[str]


class PubMed:
    """Takes NCBI_API_KEY, NCBI_EMAIL and INTERPLAY_EUTILS_URL from the environment. Ids are `PMID:123`."""

    def __init__(self, on_skip: OnSkip) -> None:
        key = os.environ.get("NCBI_API_KEY", "")
        caller = {"tool": "interplay", "email": os.environ.get("NCBI_EMAIL", ""), "api_key": key}
        self._form = {"db": "pubmed", **{name: value for name, value in caller.items() if value}}
        url = os.environ.get("INTERPLAY_EUTILS_URL", EUTILS_URL)
        self._client = Client(NAME, url, _PAUSE_WITH_KEY if key else _PAUSE, _find_error, secret=key)
        self._on_skip = on_skip

    def search(self, query: str, max_results: int | None = None) -> list[str]:
        """The ids that match, newest first. A shortfall, or a term that PubMed ignored, goes to `on_skip`."""
        page = self._page(query)
        for term in page.ignored_terms:
            self._on_skip(Skipped(NAME, "", f"the search ignored a term that it does not know: {term}", notice=True))
        wanted = min(page.total, max_results or page.total)
        if wanted > MAX_RESULTS:
            raise InterplayError(
                f"{NAME}: {page.total:,} records match, over the limit of {MAX_RESULTS:,}; "
                "narrow the search, set --max-results, or read PubMed's baseline files"
            )
        found = dict.fromkeys(page.ids)
        if page.total > SEARCH_CAP and wanted > len(found):
            for ids in self._by_date(query, _DATE_FIELDS, *_ALL_DATES):
                found.update(dict.fromkeys(ids))  # a paper matches both its online and its print date
                if wanted < page.total and len(found) >= wanted:
                    break
        if len(found) < wanted:
            reason = f"the search counts {page.total:,} records but gave only {len(found):,} ids"
            self._on_skip(Skipped(NAME, "", reason, whole_file=True))
        elif wanted < page.total:
            self._on_skip(Skipped(NAME, "", f"taking the newest {wanted:,} of {page.total:,} matches", notice=True))
        return list(found)[:max_results]

    def search_retracted(self, query: str) -> list[str]:
        return self._page(f"({query}) AND retracted publication[pt]").ids

    def fetch(self, ids: Sequence[str]) -> list[Document]:
        """The records of one request, in the order asked for. Each id that gave nothing goes to `on_skip`."""
        numbers = ",".join(pmid.removeprefix("PMID:") for pmid in ids)
        body, answer = self._client.request("efetch.fcgi", {**self._form, "retmode": "xml", "id": numbers})
        skips: list[Skipped] = []
        documents = list(read_stream(BytesIO(body), NAME, skips.append)) if len(answer) else []
        for skipped in skips:  # these name a place in the answer; the lost record is counted below, by its id
            self._on_skip(replace(skipped, notice=True))
        answered = {document.id for document in documents}
        for pmid in ids:
            if pmid not in answered:
                self._on_skip(Skipped(NAME, pmid, "no usable record came back"))
        place = {pmid: index for index, pmid in enumerate(ids)}
        return sorted(documents, key=lambda document: place.get(document.id, len(ids)))

    def _by_date(self, query: str, fields: Sequence[str], first: date, last: date) -> Iterator[list[str]]:
        """Halve the dates until each half is under the cap."""
        middle = first + (last - first) // 2
        for start, end in ((middle + timedelta(days=1), last), (first, middle)):
            narrowed = f'({query}) AND ("{start:%Y/%m/%d}"[{fields[0]}] : "{end:%Y/%m/%d}"[{fields[0]}])'
            page = self._page(narrowed)
            if page.total > SEARCH_CAP and start > date.today() + _FURTHEST_AHEAD:
                # The dates had no effect, and halving them would ask once for every day.
                raise InterplayError(f"{NAME}: the search cannot be split by date; check its brackets and quotes")
            if page.total > SEARCH_CAP and start < end:
                yield from self._by_date(query, fields, start, end)
            elif page.total > SEARCH_CAP and fields[1:]:
                yield from self._by_date(narrowed, fields[1:], *_ALL_DATES)
            else:
                yield page.ids

    def _page(self, query: str) -> _Page:
        form = {**self._form, "term": query, "retmax": str(SEARCH_CAP), "sort": "pub_date"}
        _, answer = self._client.request("esearch.fcgi", form)
        return _Page(
            int(answer.findtext("Count")),
            [f"PMID:{element.text}" for element in answer.iterfind("IdList/Id")],
            [element.text or "" for element in answer.xpath(_IGNORED_TERMS)],
        )


def _find_error(answer: etree._Element) -> str:
    if errors := answer.xpath("ERROR/text() | self::ERROR/text()"):
        return " ".join(errors[0].split())
    is_search = answer.tag == "eSearchResult" and answer.findtext("Count", "").isdecimal()
    return "" if is_search or answer.tag == "PubmedArticleSet" else "the answer holds neither results nor records"
