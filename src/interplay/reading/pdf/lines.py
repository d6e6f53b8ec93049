"""The text layer of a PDF, as stretches of words with their place and size."""

import ctypes
import math
import re
import threading
from collections import Counter
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from interplay.reading import limits
from interplay.reading.common.prose import normalise
from interplay.reading.sources.source import Source

_PDFIUM = threading.Lock()  # the library is not thread-safe
# PDFium marks a hyphen at a line's end with U+0002, and puts no line break after it.
_WORD = re.compile(r"[^\s\x02]+\x02?")
# Accents that are drawn apart from their letters would stand as words of their own.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff`¨´ˆˇ˚]")


@dataclass(slots=True)
class Line:
    """Words on one baseline with no wide gap between them. Distances are in points, upwards from the page's foot."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


@dataclass(slots=True)
class Page:
    height: float
    lines: list[Line]


def read_pages(source: Source) -> list[Page]:
    with source.seekable() as file:
        content = file.read(limits.IN_MEMORY_BYTES + 1)
    if len(content) > limits.IN_MEMORY_BYTES:
        raise source.error(f"is a PDF of more than {limits.IN_MEMORY_BYTES // 2**20} MB, the limit")
    if b"%%EOF" not in content[-65536:]:
        raise source.error("is a truncated PDF. Download it again.")
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(content) as document:
                if len(document) > limits.PDF_PAGES:
                    raise source.error(f"has more than {limits.PDF_PAGES:,} pages, the limit")
                pages, characters = [], 0
                for page in document:
                    text_page = page.get_textpage()
                    characters += text_page.count_chars()
                    if characters > limits.DOCUMENT_CHARACTERS:
                        raise source.error(f"has more than {limits.DOCUMENT_CHARACTERS:,} characters, the limit")
                    pages.append(Page(page.get_height(), _lines(text_page)))
                    page.close()
                return pages
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise source.error("is a PDF that needs a password. Save a copy without one.") from error
            raise source.error("is a damaged PDF") from error


def _lines(text_page: pypdfium2.PdfTextPage) -> list[Line]:
    handle = text_page.raw
    codes = (pdfium.FPDFText_GetUnicode(handle, index) for index in range(text_page.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    words = [_word(handle, match) for match in _WORD.finditer(text)]
    # Watermarks and margin notes run across the direction of the text.
    directions = Counter(direction for direction, _ in words)
    main = max(directions, key=directions.__getitem__, default=0)
    lines: list[Line] = []
    for direction, word in words:
        if direction != main or not word.text:
            continue
        if lines and on_one_baseline(lines[-1], word) and -word.size < word.left - lines[-1].right < 0.9 * word.size:
            extend(lines[-1], word)
        else:
            lines.append(word)
    return lines


def on_one_baseline(line: Line, following: Line) -> bool:
    """Allows for sub- and superscripts."""
    return abs(line.baseline - following.baseline) < 0.6 * max(line.size, following.size)


def extend(line: Line, following: Line) -> None:
    if following.size > line.size and len(line.text) < 4:  # the line began with a footnote mark
        line.size, line.baseline = following.size, following.baseline
    elif following.size < line.size and len(line.text) == 1:  # or with a large initial
        line.size = following.size
    # PDFium breaks a word where its baseline shifts, as in "Ca2+".
    touching = following.left - line.right < 0.05 * line.size and abs(following.baseline - line.baseline) > 0.5
    line.text += following.text if touching else f" {following.text}"
    line.right = following.right


def _word(handle: pdfium.FPDF_TEXTPAGE, match: re.Match[str]) -> tuple[int, Line]:
    """A word's direction, in quarter turns, and its place as if that direction were left to right."""
    first, last = match.start(), match.end() - 1
    matrix, box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(handle, first, matrix)
    pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
    pdfium.FPDFText_GetLooseCharBox(handle, last, box)
    size = abs(pdfium.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.a, matrix.b)
    text = normalise(_UNPRINTABLE.sub("", re.sub("[\x02\xad]$", "-", match[0])))
    if not all(map(math.isfinite, (size, x.value, y.value, box.left, box.right, box.top, box.bottom))):
        return 0, Line("", 0, 0, 0, 0)
    angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    direction = round(angle) % 4 if abs(angle - round(angle)) < 0.1 else -1
    left, right, baseline = {
        1: (y.value, box.top, -x.value),
        2: (-x.value, -box.left, -y.value),
        3: (-y.value, -box.bottom, x.value),
    }.get(direction, (x.value, box.right, y.value))
    return direction, Line(text, left, right, baseline, round(size * 2) / 2)
