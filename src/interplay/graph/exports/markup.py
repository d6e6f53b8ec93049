"""Text that XML can hold."""

import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_SPECIAL = re.compile(f"[{''.join(_ESCAPES)}]")


def xml_characters(text: str) -> str:
    """A space for each character that XML forbids, so that offsets still hold."""
    return text if text.isprintable() else _FORBIDDEN.sub(" ", text)


def escaped(text: str) -> str:
    """Safe as an element's text and inside double quotes."""
    return _SPECIAL.sub(lambda match: _ESCAPES[match[0]], xml_characters(text))
