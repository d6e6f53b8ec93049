"""Users' text made harmless for terminals, spreadsheets and line-based files."""

import json
import re
from collections.abc import Iterable
from typing import Any

Cell = str | int | float | bool | None

# Control characters, line separators, and the marks that reverse the order in which text is shown.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FORMULA_OPENERS = ("=", "+", "-", "@")


def one_line(text: str) -> str:
    """The text with a space for each line break, tab and terminal control character."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def plain_cell(value: Cell) -> str:
    """A value as one line of text, for readers that are not spreadsheets. None is empty."""
    if isinstance(value, str):
        return one_line(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def tsv_cell(value: Cell) -> str:
    """A value that a spreadsheet will not run as a formula, quoted as `csv` expects. Numbers stay numbers."""
    text = plain_cell(value)
    if isinstance(value, str) and text.lstrip().startswith(_FORMULA_OPENERS):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def tsv_line(values: Iterable[Cell]) -> str:
    return "\t".join(map(tsv_cell, values)) + "\n"


def json_line(record: dict[str, Any]) -> str:
    """One line of JSON that keeps Greek letters readable and escapes what a terminal or line reader would act on."""
    text = json.dumps(record, ensure_ascii=False)
    if not text.isprintable():
        text = _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return text + "\n"
