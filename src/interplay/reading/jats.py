"""JATS full text, from PubMed Central, Europe PMC and publishers."""

import re
from collections.abc import Iterator

from lxml import etree

from interplay.reading import identifiers
from interplay.reading.common import headings
from interplay.reading.common.draft import Draft, year_in
from interplay.reading.common.xml_records import Element, inline_text, paragraphs, records, without_namespaces
from interplay.reading.sources.source import Source
from interplay.records import Document

_BLOCKS = ("p", "title", "sec", "list-item", "def-item", "disp-quote", "caption", "boxed-text", "td", "th")
_LEFT_OUT = (
    *("ref-list", "ack", "fn", "fn-group", "glossary", "label", "object-id", "permissions", "attrib", "sec-meta"),
    *("alt-text", "long-desc", "disp-formula", "element-citation", "mixed-citation", "kwd-group"),
)
_FLOATS = {"fig": "figure", "table-wrap": "table", "supplementary-material": "supplement"}
_OUTERMOST_FLOATS = ".//*[{0}][not(ancestor::*[{0}])]".format(" or ".join(f"self::{tag}" for tag in _FLOATS))
_FEWEST_WORDS_IN_CELL = 4
_CITATION_NUMBERS = re.compile(r"[0-9,–−\s-]*")


def read(source: Source) -> Iterator[Document]:
    return source.convert(records(source, ["article"]), lambda record: _document(record, source))


def _document(record: Element, source: Source) -> Document:
    article = without_namespaces(record)
    etree.strip_elements(article, "sub-article", "response", with_tail=False)  # reviews and translations
    _drop_raised_citations(article)
    floats = [(_FLOATS[item.tag], _float_text(item)) for item in article.xpath(_OUTERMOST_FLOATS)]
    etree.strip_elements(article, *_FLOATS, with_tail=False)

    title = article.find("front/article-meta/title-group/article-title")
    draft = Draft("" if title is None else " ".join(paragraphs(title, (), ("xref", "fn"))))
    for abstract in article.iterfind("front/article-meta/abstract"):
        if abstract.get("abstract-type") not in ("toc", "teaser", "graphical"):
            _add(draft, "abstract", abstract)
    for part in article.xpath("body/* | back/sec | back/app-group | floats-group/boxed-text"):
        name = _section_name(part)
        if name not in headings.UNMINED and part.tag not in _LEFT_OUT:
            _add(draft, name, part)
    for name, texts in floats:
        for text in texts:
            draft.add(name, text)

    ids = {item.get("pub-id-type"): inline_text(item) for item in article.iterfind("front/article-meta/article-id")}
    years = [year_in(year) for year in article.xpath("front/article-meta/pub-date/year/text()")]
    document = draft.finish(
        (
            identifiers.pmid(ids.get("pmid")),
            identifiers.pmcid(ids.get("pmcid") or ids.get("pmc")),
            identifiers.doi(ids.get("doi")),
        ),
        year=min(filter(None, years), default=None),
        retracted=bool(article.xpath("front//related-article[@related-article-type='retraction-forward']")),
        retraction_notice=article.get("article-type") == "retraction",
    )
    if not article.xpath("body//p"):
        source.notify(document.id, "has no full text (the publisher may withhold it), so only the abstract is read")
    return document


def _add(draft: Draft, name: str, element: Element) -> None:
    for text in paragraphs(element, _BLOCKS, _LEFT_OUT):
        draft.add(name, text)


def _section_name(part: Element) -> str:
    if part.tag == "app-group":
        return "supplement"
    titled = headings.section_name(inline_text(part.find("title"))) if part.tag == "sec" else None
    name = titled or headings.section_name(part.get("sec-type", "")) or "body"
    return "conclusion" if name == "abstract" else name  # a closing "Summary"


def _float_text(item: Element) -> list[str]:
    """The caption, and those cells of a table that are long enough to state something."""
    captions = [text for caption in item.iter("caption") for text in paragraphs(caption, _BLOCKS, _LEFT_OUT)]
    cells = (text for table in item.iter("table") for text in paragraphs(table, (*_BLOCKS, "break"), _LEFT_OUT))
    return captions + [text for text in cells if text.count(" ") >= _FEWEST_WORDS_IN_CELL - 1]


def _drop_raised_citations(article: Element) -> None:
    """A citation number set as a superscript would run into the name before it, and turn p53 into p5312."""
    for citation in article.xpath(".//xref[@ref-type='bibr' or @ref-type='fn' or @ref-type='table-fn']"):
        parent, previous = citation.getparent(), citation.getprevious()
        if parent is None:
            continue
        if parent.tag == "sup":
            if _CITATION_NUMBERS.fullmatch("".join(parent.itertext())) or citation.get("ref-type") != "bibr":
                parent.clear(keep_tail=True)
            continue
        before = (parent.text if previous is None else previous.tail) or ""
        follows_dropped = previous is not None and previous.tag == "dropped" and before.strip() in ("", ",", "–", "-")
        touches_word = before[-1:].isalnum() or before[-1:] in (".", ")") or (not before and previous is not None)
        if follows_dropped:
            previous.tail = None
        if follows_dropped or citation.find("sup") is not None or (touches_word and inline_text(citation).isdigit()):
            citation.clear(keep_tail=True)
            citation.tag = "dropped"
