"""Tells a file's format from its first chunk, since names lie. A reader is imported only when its format appears."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

from interplay.reading import tables
from interplay.reading.common.prose import INLINE_TAGS
from interplay.reading.sources.source import Source
from interplay.records import Document

Reader = Callable[[Source], Iterator[Document]]

_REFUSED = {
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as .xlsx, CSV or text.",
    b"{\\rtf": "is an RTF document. Save it as text or PDF.",
    b"%!PS": "is a PostScript file. Convert it to PDF.",
    b"SQLite format 3": "is a database, not literature. To see its content, use `interplay query`.",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OPENING_CHARACTERS = 20_000

_JSON = re.compile(r"""\{\s*(?:"|\}|\Z)|\[\s*(?:[\[{]\s*["\[\]{}]|"[^\n]*"\s*[,\]]|\]\s*\Z)""")
_NOTE_LINES = re.compile(r"\A(?:(?:#|//|```).*+\s++)++")
_XML_PROLOGUE = re.compile(r"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*+)?>)*+", re.DOTALL | re.I)
_XML_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*+)(?:[\s/>]|\Z)")
_XML_FORMATS = {
    "pubmed_xml": r"<(?:PubmedArticle(?:Set)?|PubmedBookArticle(?:Set)?|MedlineCitation(?:Set)?|DeleteCitation)[\s>/]",
    "jats": r"<(?:\w{1,20}:)?(?:pmc-articleset|article-meta|journal-meta|front)[\s>/]",
    "spl": r"urn:hl7-org:v3",
    "bioc": r"<passage[\s>]|<collection[\s>/]|BioC\.dtd",
    "endnote_xml": r"<records>\s{0,200}<record>",
}
# Each pattern must match at the start of a line. Exports may begin with a few lines of free text.
_LINE_FORMATS = {
    "pubtator": (r"[^|\t\n]{1,200}\|t\|",),
    "medline": (r"(?:<pre>)?PMID- ?[0-9]|PMC - PMC[0-9]", r"(?:TI  |AB  |BTI |OWN )-"),
    "ris": (r" {0,8}TY {1,2}- ?[A-Za-z]",),
    "web_of_science": (r"FN (?:Clarivate|Thomson|ISI)|PT [A-Z] *$", r"(?:TI|AU|VR) "),
    "endnote": (r"%0 \w", r"%[TAX] "),
    "bibtex": (r"[ \t]{0,20}@[A-Za-z]{3,20} ?[{(][^\s,]{0,200}\s{0,20}(?:,|=|$)",),
}
_PUBMED_CITATION = re.compile(r"\A(?:.{0,200}\n){0,8}?(?:[0-9]{1,6}[.:] |.{3,200}\. (?:19|20)[0-9]{2}[ ;.:])")
_PMID_LINE = re.compile(r"^PMID: [0-9]+ *(?:\[.{0,60}\] *)?$", re.MULTILINE)
_PUBMED_SUMMARY = re.compile(r"1: (?:.{1,200}\n){0,30}?.{0,200}\bPMID:\s[0-9]+[.;]")
_PMID_LIST = re.compile(r"(?:PMIDs?:?\s*+)?(?:(?:PMID:? ?)?[0-9]{1,9}+(?:[\s,;]++|\Z))++", re.IGNORECASE)


def reader_for(source: Source) -> Reader:
    """Raises InterplayError for content that is empty, binary or of a format that we do not read."""
    if (b"%PDF-" in source.head[:1024] and b" obj" in source.head) or source.head.startswith(b"%PDF-"):
        return _reader("pdf")
    require_text(source)
    opening = source.opening.lstrip()
    start = opening[:_OPENING_CHARACTERS]
    if _JSON.match(_NOTE_LINES.sub("", start)):
        return _reader("json_records")
    root = xml_root(opening)
    if root is None or root.lower() in ("html", "pre"):  # PubMed serves its text exports inside a page
        for name, patterns in _LINE_FORMATS.items():
            if all(re.search(f"^(?:{pattern})", start, re.MULTILINE) for pattern in patterns):
                return _reader(name)
    if root is not None:
        return _xml_reader(source, root)
    if _PMID_LINE.search(opening) and _PUBMED_CITATION.match(start):
        return _reader("pubmed_text")
    if _PUBMED_SUMMARY.match(start):
        raise source.error("is PubMed's 'Summary (text)' export, which has no abstracts. Save in the format 'PubMed'.")
    if _PMID_LIST.fullmatch(opening):
        raise source.error("holds numbers and no text. If they are PMIDs, fetch them with --pmids.")
    return tables.reader_for(source) or _reader("plain_text")


def require_text(source: Source) -> None:
    for signature, cause in _REFUSED.items():
        if source.head.startswith(signature):
            raise source.error(cause)
    start = source.opening[:_OPENING_CHARACTERS]
    if source.encoding is None or len(_CONTROL.findall(start)) * 100 > len(start):
        raise source.error("is a binary file of no format that Interplay reads")


def xml_root(opening: str) -> str | None:
    """The root's name; empty if the text breaks off before it; None if it is not XML."""
    prologue = _XML_PROLOGUE.match(opening)
    assert prologue is not None
    root = _XML_ROOT.match(opening, prologue.end())
    if opening.lstrip().startswith(("<?xml", "<!DOCTYPE", "<!doctype")):
        return root[1] if root else ""
    return root[1] if root and root[1].lower() not in INLINE_TAGS else None


def _xml_reader(source: Source, root: str) -> Reader:
    if not root:
        raise source.error("is truncated or damaged: the XML has no root element")
    if root.lower() == "html":
        raise source.error("is a web page. If a download failed, repeat it; otherwise save the page as text or PDF.")
    found = {name: match.start() for name, mark in _XML_FORMATS.items() if (match := re.search(mark, source.opening))}
    if found:
        return _reader(min(found, key=found.__getitem__))
    if complaints := re.findall(r"<(?:ERROR|PhraseNotFound|OutputMessage)>([^<]{1,200})", source.opening):
        raise source.error(f"is a reply from NCBI that holds no articles: {'; '.join(complaints[:3])}")
    if root == "eSearchResult":
        raise source.error("is a PubMed search reply, with ids but no articles. Run the search with --pubmed.")
    raise source.error(f"is XML of an unrecognised kind (<{root[:60]}>). Interplay reads PubMed, JATS, BioC and SPL.")


def _reader(name: str) -> Reader:
    reader: Reader = import_module(f"interplay.reading.{name}").read
    return reader
