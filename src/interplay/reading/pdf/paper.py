"""Finds a paper's title, DOI and sections among its paragraphs, and leaves out what is not to be mined."""

import re
from collections.abc import Iterator

from interplay.reading import identifiers
from interplay.reading.common import headings
from interplay.reading.common.draft import Draft
from interplay.reading.common.prose import COPYRIGHT, mend_hyphens, squeeze, strip_closing_copyright
from interplay.reading.pdf.layout import CAPTION, Paragraph, body_size, find_paragraphs
from interplay.reading.pdf.lines import Page, read_pages
from interplay.reading.sources.source import Source
from interplay.records import Document

_FRONT_NOTE = re.compile(
    r"\W?[0-9]?\W?(?:Correspond(?:ence|ing author)|To whom correspondence|Key ?words|Abbreviations(?: used)?:|E-?mail"
    r"|Received:? (?:for|[0-9A-Z])|Accepted:? [0-9A-Z]|These authors contributed|Downloaded from|Citation:|Funding:"
    r"|Competing interests:|Editor:|This (?:is an open.access article|article is licensed))",
    re.IGNORECASE,
)
_INSTITUTION = re.compile(r"\b(?:Departments?|Universit|Institut|Hospital|School of|Laboratory|Cent(?:re|er)|College)")
_AUTHORS = re.compile(
    r"\[?[0-9]{1,3}[.\]]? ?(?:[\w'’-]+ ){0,2}[A-Z][\w'’-]+,? (?:[A-Z]\.|[A-Z]{1,3}[,.] |[A-Z]+ et al)"
)
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)[:.—]? ?(?=[A-Z])")
_FEWEST_CHARACTERS = 20


def read(source: Source) -> Iterator[Document]:
    pages = read_pages(source)
    sizes = [sum(len(line.text) for line in page.lines) for page in pages]
    body = body_size(pages)
    paragraphs = find_paragraphs(pages, body)
    # A scan may still carry a line of text on each page, stamped there by the library that served it.
    if sum(len(line.text) for paragraph in paragraphs for line in paragraph.lines) < _FEWEST_CHARACTERS:
        raise source.error(
            "is a scanned PDF: it has no text layer. Run OCR on it (ocrmypdf does), or fetch the paper by its PMID."
        )
    if blank := sum(size < _FEWEST_CHARACTERS for size in sizes):
        source.notify("", f"has no text on {blank} of its {len(pages)} pages; if they are scans, run OCR on it")
    yield from source.convert([("", paragraphs)], lambda found: _document(found, pages[0], body))


def _document(paragraphs: list[Paragraph], first_page: Page, body: float) -> Document:
    texts = [squeeze(text) for text in mend_hyphens("\n".join(item.text for item in paragraphs)).split("\n")]
    candidates = [
        index
        for index, (item, text) in enumerate(zip(paragraphs, texts, strict=True))
        if item.page == 0 and item.size > body + 0.6 and " " in text and len(text) < 400
    ]
    title_at = max(candidates, key=lambda index: (len(texts[index]) > 25, paragraphs[index].size), default=None)
    draft = Draft("" if title_at is None else texts[title_at])
    section, cited = "body", []
    for index, (paragraph, text) in enumerate(zip(paragraphs, texts, strict=True)):
        if (name := headings.section_name(text)) and not text[0].islower():
            section = name
        elif run_in := paragraph.page == 0 and _RUN_IN_ABSTRACT.match(text):
            section = "abstract"
            draft.add(section, strip_closing_copyright(text[run_in.end() :]))
        elif caption := CAPTION.match(text):
            draft.add("figure" if caption[1].lower().startswith("f") else "table", text)
        elif section in headings.UNMINED and not _is_new_text(paragraph, text, body, section):
            cited.append(text)
        elif index != title_at and not _is_apparatus(paragraph, text, body):
            section = "body" if section in headings.UNMINED else section
            draft.add(section, strip_closing_copyright(text) if section == "abstract" else text)
    return draft.finish([_own_doi(first_page, " ".join(cited))])


def _is_new_text(paragraph: Paragraph, text: str, body: float, section: str) -> bool:
    """Methods or a supplement may follow the references under a heading that we do not know."""
    is_prose = paragraph.size >= body and len(text) > 400 and _capitalised_share(text) < 0.2
    return section == headings.REFERENCES and is_prose and not _YEAR.search(text)


def _is_apparatus(paragraph: Paragraph, text: str, body: float) -> bool:
    """Authors, affiliations, licences, and references without a heading."""
    if _FRONT_NOTE.match(text) or (COPYRIGHT.search(text[:60]) and len(text) < 700):
        return True
    share = _capitalised_share(text)
    if paragraph.page == 0 and share > 0.6 and text.count(",") >= 2 and not re.search(r" [a-z]{4,}(?:s|ed) ", text):
        return True
    if _INSTITUTION.search(text) and share > 0.5 and "," in text:
        return True
    return paragraph.size < body and bool(_AUTHORS.match(text) and _YEAR.search(text))


def _capitalised_share(text: str) -> float:
    words = re.findall(r"[^\W\d_]{2,}", text)
    return sum(word[0].isupper() for word in words) / max(1, len(words))


def _own_doi(first_page: Page, cited: str) -> str | None:
    """Only a DOI that stands alone on the first page, outside the references, is surely the paper's own."""
    found = {
        doi for line in first_page.lines if not line.text.endswith(("-", "/")) and (doi := identifiers.doi(line.text))
    }
    found = {doi for doi in found if doi.removeprefix("DOI:") not in cited.lower() and doi.count(")") == doi.count("(")}
    return found.pop() if len(found) == 1 else None
