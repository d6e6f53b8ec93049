"""PubMed XML: efetch replies, baseline and update files, books, and the older MEDLINE citation sets."""

from collections.abc import Iterator

from interplay.reading import identifiers
from interplay.reading.common.draft import Draft, clean, year_in
from interplay.reading.common.xml_records import Element, inline_text, records
from interplay.reading.sources.source import Source
from interplay.records import Document

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_RECORDS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument", *_DELETIONS)
_RETRACTED, _RETRACTION_NOTICE = "D016441", "D016440"


def read(source: Source) -> Iterator[Document]:
    for place, record in records(source, _RECORDS):
        if record.tag in _DELETIONS:
            for pmid in record.iterfind("PMID"):
                if known := identifiers.pmid(pmid.text):
                    yield Document(known, "", "", version=_version(pmid), deleted=True)
        else:
            yield from source.convert([(place, record)], _document)


def _document(record: Element) -> Document:
    # Comments and references hold other papers' ids, so every path here is exact.
    citation = next(record.iterchildren("MedlineCitation", "BookDocument"), record)
    article = next(citation.iterchildren("Article"), citation)
    titles = (inline_text(article.find(path)) for path in ("ArticleTitle", "VernacularTitle", "Book/BookTitle"))
    draft = Draft(clean(next(filter(None, titles), "")))
    for part in article.findall("Abstract/AbstractText") or _other_abstract(citation):
        label = part.get("Label")
        draft.add_abstract(inline_text(part), None if label == "UNLABELLED" else label)

    ids = {
        element.get("IdType") or element.get("EIdType"): element.text
        for parent, path in (
            (article, "ELocationID"),
            (citation, "ArticleIdList/ArticleId"),
            (record, "PubmedData/ArticleIdList/ArticleId"),
        )
        for element in parent.iterfind(path)
        if element.get("ValidYN") != "N"
    }
    kinds = {kind.get("UI") for kind in article.iter("PublicationType")}
    links = {link.get("RefType") for link in citation.iterfind("CommentsCorrectionsList/CommentsCorrections")}
    pmid = citation.find("PMID")
    date = next(article.iter("PubDate"), None)
    return draft.finish(
        (identifiers.pmid(inline_text(pmid)), identifiers.pmcid(ids.get("pmc")), identifiers.doi(ids.get("doi"))),
        year=None if date is None else year_in(date.findtext("Year") or date.findtext("MedlineDate")),
        version=_version(pmid),
        retracted=_RETRACTED in kinds or "RetractionIn" in links,
        retraction_notice=_RETRACTION_NOTICE in kinds or "RetractionOf" in links,
    )


def _other_abstract(citation: Element) -> list[Element]:
    """Most are translations. An English one stands in where the journal gave no abstract."""
    for other in citation.iterfind("OtherAbstract"):
        if other.get("Language", "eng") == "eng":
            return other.findall("AbstractText")
    return []


def _version(pmid: Element | None) -> int | None:
    return None if pmid is None else identifiers.version(pmid.get("Version"))
