"""Document ids, in one spelling whatever the format."""

import re
from hashlib import blake2b
from urllib.parse import unquote

_PMID = re.compile(r"(?:PMID:?\s*|https?://\S*pubmed\S*?/)?0*([1-9][0-9]{0,8})(?:\.0|/)?", re.IGNORECASE)
_IN_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[,.'\s][0-9]{3}){1,2}")  # as a spreadsheet may show a number
_PMCID = re.compile(r"(?:PMCID:?\s*)?(?:PMC)?([0-9]{1,9})(?:\.[0-9]+)?", re.IGNORECASE)
_DOI = re.compile(r"\b10\.[0-9]{4,9}/\S+")


def pmid(value: str | None) -> str | None:
    value = (value or "").strip()
    match = _PMID.fullmatch(re.sub(r"\D", "", value) if _IN_THOUSANDS.fullmatch(value) else value)
    return f"PMID:{match[1]}" if match else None


def pmcid(value: str | None) -> str | None:
    match = _PMCID.fullmatch(value.strip()) if value else None
    return f"PMCID:PMC{match[1]}" if match else None


def doi(value: str | None) -> str | None:
    """DOIs are case-insensitive, and exports differ in the case they use, so ours are lower case."""
    match = _DOI.search(unquote(value) if "%" in value else value) if value else None
    return f"DOI:{match[0].rstrip('.,;').lower()}" if match else None


def from_content(text: str, label: str = "") -> str:
    """The same text gets the same id under any file name, and different texts never share one."""
    digest = blake2b(" ".join(text.split()).encode(errors="replace"), digest_size=8).hexdigest()
    return f"{label or 'TEXT'}:{digest}"


def recognise(label: str) -> str | None:
    """The public id that a record's own label spells, if any. A bare number is taken for a PMID."""
    if label.upper().startswith("PMC"):
        return pmcid(label)
    return (None if _IN_THOUSANDS.fullmatch(label) else pmid(label)) or doi(label)


def version(value: str | None) -> int | None:
    return int(value) if value and re.fullmatch(r"[0-9]{1,9}", value) else None
