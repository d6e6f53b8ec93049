"""Finds a paper's title, DOI and sections among its paragraphs, and leaves out what is not to be mined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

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
_PEOPLE = re.compile(r"(?:[A-Z][^\W\d]+(?:[ -][A-Z][^\W\d]*\.?){1,3}[\d∗*†‡§,]{0,8}(?:, | and |, and )){2}")
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)[:.—]? ?(?=[A-Z])")
_FEWEST_CHARACTERS = 10
_USUAL_ABSTRACT = 1000


@dataclass(frozen=True, slots=True)
class _Block:
    text: str
    page: int
    #: Points above or below the size of the body text.
    size: float


def read(source: Source) -> Iterator[Document]:
    pages = read_pages(source)
    sizes = [sum(len(line.text) for line in page.lines) for page in pages]
    body = body_size(pages)
    paragraphs = find_paragraphs(pages, body)
    # A scan may still carry a line of text on each page, stamped there by the library that served it.
    if (
        sum(len(line.text) for paragraph in paragraphs for line in paragraph.lines) < _FEWEST_CHARACTERS * len(pages)
        or not pages
    ):
        raise source.error(
            "is a scanned PDF: it has no text layer. Run OCR on it (ocrmypdf does), or fetch the paper by its PMID."
        )
    if blank := sum(size < _FEWEST_CHARACTERS for size in sizes):
        source.notify("", f"has no text on {blank} of its {len(pages)} pages; if they are scans, run OCR on it")
    yield from source.convert([("", paragraphs)], lambda found: _document(found, pages[0], body))


def _document(paragraphs: list[Paragraph], first_page: Page, body: float) -> Document:
    texts = mend_hyphens("\n".join(paragraph.text for paragraph in paragraphs)).split("\n")
    blocks = [_Block(squeeze(text), item.page, item.size - body) for item, text in zip(paragraphs, texts, strict=True)]
    large = [block for block in blocks if block.page == 0 and block.size > 0.6 and " " in block.text[:400]]
    title = max(large, key=lambda block: (15 < len(block.text) < 400, block.size), default=None)
    draft = Draft(title.text if title else "")
    cited = ""
    for section, block in _in_sections(_without_front_matter([block for block in blocks if block is not title])):
        if section not in headings.UNMINED:
            draft.add(section, strip_closing_copyright(block.text) if section == "abstract" else block.text)
        elif block.page == 0:
            cited += block.text.lower()
    return draft.finish([_own_doi(first_page, cited)])


def _without_front_matter(blocks: list[_Block]) -> list[_Block]:
    """What precedes the first page's abstract is the journal's name, authors and addresses, unless it is prose."""
    for index, block in enumerate(blocks):
        if block.page == 0 and (headings.section_name(block.text) == "abstract" or _RUN_IN_ABSTRACT.match(block.text)):
            prose = [
                early for early in blocks[:index] if len(early.text) > 100 and _capitalised_share(early.text) < 0.3
            ]
            return prose + blocks[index:]
    return blocks


def _in_sections(blocks: list[_Block]) -> Iterator[tuple[str, _Block]]:
    section, abstract_length = "body", 0
    display: str | None = None  # the figure or table that small type now belongs to
    for block in blocks:
        text = block.text
        # Many journals print no heading between the abstract and the introduction.
        if section == "abstract":
            section = "body" if abstract_length > _USUAL_ABSTRACT and block.page > 0 else section
            abstract_length += len(text)
        if block.size >= 0:
            display = None
        if (name := headings.section_name(text)) and not text[0].islower():
            section, display = name, None
        elif run_in := block.page == 0 and _RUN_IN_ABSTRACT.match(text):
            section = "abstract"
            yield section, replace(block, text=text[run_in.end() :])
        elif caption := CAPTION.match(text):
            display = "figure" if caption[1].lower().startswith("f") else "table"
            yield display, block
        elif section in headings.UNMINED and not _is_new_text(block, section):
            yield section, block
        elif not _is_apparatus(block):
            section = "body" if section in headings.UNMINED else section
            yield display or section, block


def _is_new_text(block: _Block, section: str) -> bool:
    """Methods or a supplement may follow the references under a heading that we do not know."""
    is_prose = block.size >= 0 and len(block.text) > 400 and _capitalised_share(block.text) < 0.2
    return section == headings.REFERENCES and is_prose and not _YEAR.search(block.text)


def _is_apparatus(block: _Block) -> bool:
    """Authors, affiliations, licences, references without a heading, and the short cells of tables."""
    text = block.text
    if _FRONT_NOTE.match(text) or (COPYRIGHT.search(text[:60]) and len(text) < 700):
        return True
    if "," in text and _capitalised_share(text) > 0.6 and (_INSTITUTION.search(text) or _PEOPLE.match(text)):
        return True
    return block.size < 0 and (text.count(" ") < 2 or bool(_AUTHORS.match(text) and _YEAR.search(text)))


def _capitalised_share(text: str) -> float:
    words = re.findall(r"[^\W\d_]{2,}", text)
    return sum(word[0].isupper() for word in words) / max(1, len(words))


def _own_doi(first_page: Page, cited: str) -> str | None:
    """Only a DOI that stands alone on the first page, outside the references, is surely the paper's own."""
    found = {
        doi for line in first_page.lines if not line.text.endswith(("-", "/")) and (doi := identifiers.doi(line.text))
    }
    found = {doi for doi in found if doi.removeprefix("DOI:") not in cited and doi.count(")") == doi.count("(")}
    return found.pop() if len(found) == 1 else None
