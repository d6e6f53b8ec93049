"""Drug labels from openFDA, where each section is a key and its text has lost all markup."""

import re
from typing import Any

from interplay.reading import identifiers
from interplay.reading.common import labels
from interplay.reading.common.draft import clean, year_in
from interplay.reading.common.json_values import optional, strings, text_of
from interplay.records import Document

# The `_table` keys repeat, as HTML, what their section's text already holds.
_UNMINED = re.compile(
    r".*_table|spl_product_data_elements|package_label_principal_display_panel|recent_major_changes|references"
    r"|inactive_ingredient|questions|how_supplied"
)


_SUBSECTIONS = (labels.INTERACTIONS, "pharmacokinetics", "pharmacodynamics", "mechanism of action")


def is_label(record: dict[str, Any]) -> bool:
    return "set_id" in record and bool(record.keys() & {"openfda", "effective_time", "drug_interactions"})


def to_document(record: dict[str, Any]) -> Document:
    set_id = text_of(record["set_id"])
    facts = optional(record, "openfda", dict) or {}
    if set_id not in (strings(facts.get("spl_set_id")) or [set_id]):
        facts = {}  # they describe another label, and would name the wrong drug
    product = next(iter(strings(facts.get("brand_name")) + strings(facts.get("generic_name"))), "")
    draft = labels.label_draft(
        clean(product) or _listed_product(record), strings(facts.get("substance_name") or facts.get("generic_name"))
    )
    sections = {
        key.replace("_", " "): [clean(text) for text in strings(value)]
        for key, value in sorted(record.items())
        if isinstance(value, list) and not _UNMINED.fullmatch(key)
    }
    # A subsection has a key of its own, and its text stands in its parent's too. The shorter, closer one is kept.
    subsections = [text for name in _SUBSECTIONS for text in sections.get(name, [])[:20] if len(text) > 40]
    for name, texts in sections.items():
        for text in texts:
            for subsection in subsections:
                if len(subsection) < len(text):
                    text = text.replace(subsection, "\n")
            labels.add_paragraphs(draft, name, map(str.strip, text.split("\n")))
    codes = strings(facts.get("product_ndc")) + strings(facts.get("original_packager_product_ndc"))
    return draft.finish(
        labels.label_ids(draft, set_id, strings(facts.get("application_number")), codes),
        year=year_in(text_of(record.get("effective_time"))),
        version=identifiers.version(text_of(record.get("version"))),
    )


def _listed_product(record: dict[str, Any]) -> str:
    """Many labels have no `openfda` facts. Their product data begin with the brand name, and then the generic name."""
    words = text_of(record.get("spl_product_data_elements")).split()[:8]
    lowered = [word.lower() for word in words]
    for length in range(1, 5):
        if lowered[:length] == lowered[length : 2 * length]:
            return " ".join(words[:length])
    return words[0]
