"""Open full text from Europe PMC."""

import os
from dataclasses import replace
from io import BytesIO

from lxml import etree

from interplay.reading import read_stream
from interplay.reading.services.client import Client, NotFoundError
from interplay.reading.skips import OnSkip, Skipped
from interplay.records import Document

NAME = "Europe PMC"
EUROPE_PMC_URL = "https://www.ebi.ac.uk/europepmc/webservices/rest"
_PAUSE = 0.11


class EuropePmc:
    """Takes INTERPLAY_EUROPE_PMC_URL from the environment."""

    def __init__(self, on_skip: OnSkip) -> None:
        self._client = Client(NAME, os.environ.get("INTERPLAY_EUROPE_PMC_URL", EUROPE_PMC_URL), _PAUSE, _find_error)
        self._on_skip = on_skip

    def with_full_text(self, abstract: Document) -> Document:
        """The whole article under the abstract's id and facts, or the abstract, with a notice, where none is open."""
        article = self._article(abstract)
        if article is None or len(article.text) <= len(abstract.text):
            self._on_skip(Skipped(NAME, abstract.id, "no open full text, so the abstract was used", notice=True))
            return abstract
        ids = dict.fromkeys((*abstract.other_ids, article.id, *article.other_ids))
        return replace(
            article,
            id=abstract.id,
            other_ids=tuple(other for other in ids if other != abstract.id),
            year=abstract.year or article.year,
            version=abstract.version,
            retracted=abstract.retracted or article.retracted,
        )

    def _article(self, abstract: Document) -> Document | None:
        if not (pmcid := find_pmcid(abstract)):
            return None
        try:
            body, _ = self._client.request(f"{pmcid}/fullTextXML")
        except NotFoundError:
            return None
        return next(iter(list(read_stream(BytesIO(body), f"{NAME} {pmcid}", self._on_skip))), None)


def find_pmcid(document: Document) -> str | None:
    return next((other.removeprefix("PMCID:") for other in document.other_ids if other.startswith("PMCID:")), None)


def _find_error(answer: etree._Element) -> str:
    return "" if etree.QName(answer).localname in ("article", "pmc-articleset") else "the answer is not an article"
