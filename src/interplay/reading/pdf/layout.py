"""From the lines of pages to paragraphs in reading order, without running heads."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from interplay.reading.common.headings import section_name
from interplay.reading.common.prose import LINE_END_HYPHEN
from interplay.reading.pdf.lines import Line, Page, extend, on_one_baseline

CAPTION = re.compile(r"(?:Supplementary )?(Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE) ?S?[0-9IVX]+[.:|]? +[A-Z(|]")
_MARGIN = 0.11
_PROSE_CHARACTERS = 20
_PAGE_NUMBER = re.compile(r"(?:page)?(?:of|/)?")
_STOP = re.compile(r"[.?!][\"'”’)\]]{0,2}[0-9,–]{0,12}$")


@dataclass(slots=True)
class Paragraph:
    page: int
    lines: list[Line]

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        pieces = [self.lines[0].text]
        for line in self.lines[1:]:
            if re.search(r"\w[-‐]$", pieces[-1][-2:]) and not re.match(r"(?:and|or|to)\b", line.text):
                pieces[-1] = pieces[-1][:-1] + LINE_END_HYPHEN
            elif not re.search(r"\w[–/]$", pieces[-1][-2:]):
                pieces.append(" ")
            pieces.append(line.text)
        return "".join(pieces)


def body_size(pages: list[Page]) -> float:
    """The commonest type size, from the earlier pages, since references in small type can outweigh the text."""
    sizes: Counter[float] = Counter()
    for page in pages[: len(pages) // 2 + 1]:
        for line in page.lines:
            sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def find_paragraphs(pages: list[Page], body: float) -> list[Paragraph]:
    """A paragraph runs on past the footnotes, tables and captions that interrupt it; those follow it."""
    repeated = _running_heads(pages)
    paragraphs: list[Paragraph] = []
    last_body: Paragraph | None = None
    for number, page in enumerate(pages):
        kept = [line for line in page.lines if not _is_running_head(line, page, repeated)]
        for line in _in_reading_order(kept, body):
            if paragraphs and _continues(paragraphs[-1], line):
                paragraphs[-1].lines.append(line)
            elif last_body and last_body is not paragraphs[-1] and _resumes(last_body, line):
                last_body.lines.append(line)
                paragraphs.append(last_body)
            else:
                paragraphs.append(Paragraph(number, [line]))
            if section_name(line.text) and not line.text[0].islower():
                last_body = None
            elif line.size == body and len(line.text) > _PROSE_CHARACTERS:
                last_body = last_body if CAPTION.match(paragraphs[-1].lines[0].text) else paragraphs[-1]
    return list({id(paragraph): paragraph for paragraph in paragraphs}.values())


def _continues(paragraph: Paragraph, line: Line) -> bool:
    last = paragraph.lines[-1]
    if abs(line.size - paragraph.size) > 0.6 or _is_heading(line, last) or _is_heading(paragraph.lines[0], None):
        return False
    drop = last.baseline - line.baseline
    if CAPTION.match(line.text) and (_STOP.search(last.text[-16:]) or not 0 < drop < 1.6 * line.size):
        return False
    if CAPTION.match(paragraph.lines[0].text) and not 0 < drop < 2.5 * line.size:
        return False
    if last.text.endswith(("-", ",")) or (re.match(r"[a-z]+\b", line.text) and not _STOP.search(last.text[-16:])):
        return True
    widest = max(other.right - other.left for other in (line, *paragraph.lines[-2:]))
    is_short = last.right - last.left < 0.75 * widest or len(last.text) < _PROSE_CHARACTERS
    spacing = paragraph.lines[-2].baseline - last.baseline if len(paragraph.lines) > 1 else 0
    is_apart = drop > (1.4 * spacing if spacing > 0 else 2.5 * line.size)
    return not is_short and not is_apart and abs(drop) > 0.5 * line.size


def _resumes(paragraph: Paragraph, line: Line) -> bool:
    is_unfinished = not _STOP.search(paragraph.lines[-1].text[-16:]) and len(paragraph.lines[-1].text) > 30
    return (
        is_unfinished and line.size == paragraph.size and not CAPTION.match(line.text) and not _is_heading(line, None)
    )


def _is_heading(line: Line, previous: Line | None) -> bool:
    """The last word of "as described in Materials and Methods." is none."""
    ends_sentence = previous is not None and line.text.endswith(".") and not _STOP.search(previous.text[-16:])
    return not line.text[0].islower() and not ends_sentence and section_name(line.text) is not None


def _in_margin(line: Line, page: Page) -> bool:
    return not _MARGIN * page.height < abs(line.baseline) < (1 - _MARGIN) * page.height


def _signature(line: Line) -> str:
    return re.sub(r"[\d\s|–-]", "", line.text.lower())


def _running_heads(pages: list[Page]) -> set[str]:
    counts = Counter(
        signature for page in pages for signature in {_signature(line) for line in page.lines if _in_margin(line, page)}
    )
    return {signature for signature, count in counts.items() if count >= (2 if len(pages) < 8 else 3)}


def _is_running_head(line: Line, page: Page, repeated: set[str]) -> bool:
    if not _in_margin(line, page) or _is_heading(line, None):
        return False
    return _signature(line) in repeated or bool(_PAGE_NUMBER.fullmatch(_signature(line)))


def _in_reading_order(lines: list[Line], body: float) -> list[Line]:
    """Most PDFs draw their text in reading order. Where one goes back and forth across the columns, we sort it."""
    lines = _without_line_numbers(lines)
    edges = _column_edges(lines)

    def column(line: Line) -> int:
        return bisect_right(edges, line.left + 3)

    prose = [column(line) for line in lines if line.size == body and len(line.text) >= _PROSE_CHARACTERS]
    if sum(right < left for left, right in pairwise(prose)) > 2:
        band, places = 0, {}
        for line in sorted(lines, key=lambda line: -line.baseline):
            spans_columns = bisect_right(edges, line.right - 3) > column(line)
            band += spans_columns
            places[id(line)] = (band, column(line), -round(line.baseline), line.left)
            band += spans_columns
        lines = sorted(lines, key=lambda line: places[id(line)])
    merged: list[Line] = []
    for line in lines:
        last = merged[-1] if merged else None
        # Justified text has wide spaces; the cells of a table lie further apart still.
        is_near = last and -line.size < line.left - last.right < 2.5 * line.size
        if last and is_near and on_one_baseline(last, line) and column(last) == column(line):
            extend(last, line)
        else:
            merged.append(line)
    return merged


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Manuscripts number their lines in the left margin."""
    text_edge = min((line.left for line in lines if len(line.text) >= _PROSE_CHARACTERS), default=0)
    numbers = {id(line) for line in lines if line.text.isdigit() and line.right < text_edge}
    return [line for line in lines if id(line) not in numbers] if len(numbers) >= 5 else lines


def _column_edges(lines: list[Line]) -> list[float]:
    """Where the second and later columns begin: several lines start there, and several others end before it."""
    prose = [line for line in lines if len(line.text) >= _PROSE_CHARACTERS]
    starts = Counter(round(line.left) for line in prose)
    edges: list[float] = []
    for start in sorted(start for start, count in starts.most_common(12) if count >= 3):
        earlier = edges[-1] - 3 if edges else float("-inf")
        if sum(earlier <= line.left and line.right < start for line in prose) >= 3:
            edges.append(start)
    return edges
