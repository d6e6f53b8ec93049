"""PubMed's "Abstract (text)" export: untagged, hard-wrapped blocks, from a citation to a PMID."""

import re
from collections.abc import Iterator

from interplay.reading import limits
from interplay.reading.common import citations
from interplay.reading.common.prose import COPYRIGHT
from interplay.reading.sources.source import Source
from interplay.records import Document

_NUMBER = re.compile(r"([0-9]{1,6})[.:] ")
_JOURNAL_DATE = re.compile(r"\. ((?:1[89]|20)[0-9]{2})(?:[;.:]|-[0-9]| [A-Z0-9])")
_NUMBERED_CITATION = re.compile(rf"{_NUMBER.pattern}[^.\t]{{2,100}}{_JOURNAL_DATE.pattern}")
_ID = re.compile(r"(?:^| )(DOI|PMCID|PMID): (\S+)")
_ID_LINE = re.compile(r"(?:DOI: 10\.\S+|PMCID: PMC[0-9]+|PMID: [0-9]+) *(?:\[[^\]]*\] *)?")
_ID_BLOCK = re.compile(r"(?:DOI: \S+ )?(?:PMCID: \S+ (?:\[[^\]]{0,60}\] )?)?PMID: [0-9]")
_NOT_ABSTRACT = re.compile(
    r"""Author\ information:|Collaborators?:|Conflict\ of\ interest\ statement:|Publisher:|In:\ |Published\ by\ 
    |\[(?:Article\ in|No\ authors\ listed)|Plain\ [Ll]anguage\ [Ss]ummary:|Written\ permission
    |(?:Comments?|Erratum|Update|Retraction|(?:Corrected\ and\ r|Retracted\ and\ r|R)epublished|Reprint|Dataset
       |Expression\ of\ [Cc]oncern|Summary\ for\ patients|Original\ report)\ (?:use\ reported\ |described\ )?
     (?:in|on|for|of|from)\t""",
    re.VERBOSE,
)
_FIRM = re.compile(r"\b(?:Ltd|Inc|GmbH|Verlag|Karger|Elsevier|Wiley|Springer)\b")
_RETRACTED_MARK = "RETRACTED ARTICLE"


def read(source: Source) -> Iterator[Document]:
    return citations.documents(source, ((place, _citation(blocks)) for place, blocks in _records(source)))


def _blocks(source: Source) -> Iterator[tuple[int, str]]:
    """Each block on one line, with its line number. A tab marks where an indented list begins."""
    start, size = 0, 0
    lines: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        if lines and _ID_LINE.fullmatch(line) and not _ID_LINE.fullmatch(lines[0][1:]):
            yield start, "".join(lines)[1:]  # no blank line follows a translated abstract
            lines = []
        if stripped := line.strip():
            start, size = (start, size + len(line)) if lines else (number, 0)
            if size > limits.RECORD_CHARACTERS:
                raise source.error(f"line {start} begins over {limits.RECORD_CHARACTERS:,} characters, the limit")
            lines.append(("\t" if line.startswith("   ") else " ") + stripped)
        elif lines:
            yield start, "".join(lines)[1:]
            lines = []
    if lines:
        yield start, "".join(lines)[1:]


def _records(source: Source) -> Iterator[tuple[str, list[str]]]:
    """Lines of an abstract can look like a record's number, so a record opens only after the last one's PMID."""
    place, size = "", 0
    blocks: list[str] = []
    for number, block in _blocks(source):
        if not blocks:
            if not (_NUMBER.match(block) or _JOURNAL_DATE.search(block[:300]) or block == _RETRACTED_MARK):
                continue  # a conflict-of-interest statement, or a heading above the export
            place, size = f"record at line {number}", 0
        elif _NUMBERED_CITATION.match(block):
            if _opens_record(blocks[0]):  # or else it was a numbered item of such a statement
                source.skip(place, "has no PMID line")
            place, size, blocks = f"record at line {number}", 0, []
        blocks.append(block)
        size += len(block)
        if size > limits.RECORD_CHARACTERS:
            raise source.error(f"the {place} has more than {limits.RECORD_CHARACTERS:,} characters, the limit")
        if _ID_BLOCK.match(block):
            yield place, blocks
            blocks = []
    if blocks and _opens_record(blocks[0]):
        raise source.error(f"is truncated: the {place} has no PMID line. Export it again.")


def _opens_record(block: str) -> bool:
    return bool(_JOURNAL_DATE.search(block[:300])) or _RETRACTED_MARK in block[:40]


def _citation(blocks: list[str]) -> citations.Citation:
    *blocks, id_block = blocks
    ids = dict(_ID.findall(id_block))
    if blocks and (number := _NUMBER.match(blocks[0])):
        blocks[0] = blocks[0][number.end() :]
    retracted = any(block.startswith((_RETRACTED_MARK, "Retraction in\t")) for block in blocks)
    is_notice = any(block.startswith("Retraction of\t") for block in blocks)
    blocks = [block for block in blocks if block != _RETRACTED_MARK]
    # A book's record has no journal line, and opens with its title.
    date = _JOURNAL_DATE.search(blocks[0]) if blocks else None
    title, *rest = blocks[bool(date) :] or [""]
    rest = [block for block in rest if not _NOT_ABSTRACT.match(block)]
    if rest and _is_authors(rest[0]):
        rest = rest[1:]
    return citations.Citation(
        title=title,
        abstract=" ".join(block for block in rest if not _is_copyright(block)),
        pmid=ids.get("PMID", ""),
        pmcid=ids.get("PMCID", ""),
        doi=ids.get("DOI", ""),
        year=date[1] if date else "",
        kind="Retracted" if retracted else "Retraction notice" if is_notice else "",
    )


def _is_authors(block: str) -> bool:
    words = block.split()
    return bool(re.match(r"(?:\S+ ){1,4}[A-Z]{1,4}(?: Jr| [23][nr]d)?(?:\([0-9#]|, \S+ [A-Z]|\.$|; )", block)) or (
        sum(word.islower() for word in words) * 3 <= len(words) and not re.match(r"[A-Z /&]{3,40}: ", block)
    )


def _is_copyright(block: str) -> bool:
    return bool(COPYRIGHT.search(block[:60]) and len(block) < 600) or bool(len(block) < 120 and _FIRM.search(block))
