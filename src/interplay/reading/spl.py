"""FDA drug labels in Structured Product Labeling XML, as DailyMed gives them."""

from collections.abc import Iterator

from interplay.reading import identifiers
from interplay.reading.common import labels
from interplay.reading.common.draft import Draft, year_in
from interplay.reading.common.xml_records import Element, inline_text, paragraphs, records, without_namespaces
from interplay.reading.sources.source import Source
from interplay.records import Document

_SECTIONS = {
    "34073-7": labels.INTERACTIONS,
    "34074-5": "drug and or laboratory test interactions",
    "43682-4": "pharmacokinetics",
    "34090-1": "clinical pharmacology",
    "34070-3": "contraindications",
    "43685-7": "warnings and precautions",
}
_UNCLASSIFIED = "42229-5"
# Product data, recent changes, references, packaging, inactive ingredients, telephone numbers, how supplied.
_UNMINED = ("48780-1", "43683-2", "34093-5", "51945-4", "51727-6", "53413-1", "34069-5")
_BLOCKS = ("paragraph", "item", "tr", "caption", "br", "list", "table")


def read(source: Source) -> Iterator[Document]:
    return source.convert(records(source, ["document"]), _document)


def _document(record: Element) -> Document:
    label = without_namespaces(record)
    products = label.xpath(".//subject/manufacturedProduct/*[name]")
    ingredients = (
        label.xpath(".//activeMoiety/activeMoiety/name")
        or label.xpath(".//ingredient[starts-with(@classCode, 'ACTI')]/ingredientSubstance/name")
        or label.xpath(".//genericMedicine/name")
    )
    product = products[0].findtext("name", "") if products else ""
    draft = labels.label_draft(product, map(inline_text, ingredients))
    for section in label.iterfind("component/structuredBody/component/section"):
        _add_section(draft, section, "label")
    codes = [code for item in products for code in item.xpath("code/@code | asEquivalentEntity/*/code/@code")]
    return draft.finish(
        labels.label_ids(draft, label.xpath("string(setId/@root)"), label.xpath(".//approval/id/@extension"), codes),
        year=year_in(label.xpath("string(effectiveTime/@value)")),
        version=identifiers.version(label.xpath("string(versionNumber/@value)")),
    )


def _add_section(draft: Draft, section: Element, inherited: str) -> None:
    code, title = section.xpath("string(code/@code)"), inline_text(section.find("title"))
    if code in _UNMINED:
        return
    if inherited == labels.INTERACTIONS or title.lstrip("0123456789. ").rstrip(":").lower() == labels.INTERACTIONS:
        # Pharmacokinetic studies under that heading are about the product too.
        name = labels.INTERACTIONS
    elif code in ("", _UNCLASSIFIED):
        name = inherited
    else:
        shown = section.xpath("string(code/@displayName)").lower().removesuffix(" section").replace("&", "and")
        name = _SECTIONS.get(code) or shown or inherited
    labels.add_paragraphs(draft, name, [title])
    subsections = section.findall("component/section")
    # The Highlights excerpt repeats its section, so it is read only where the section has nothing else.
    texts = section.findall("text") or ([] if subsections else section.findall("excerpt/highlight/text"))
    for text in texts:
        _join_cells(text)
        labels.add_paragraphs(draft, name, paragraphs(text, _BLOCKS, left_out=("footnote", "renderMultiMedia")))
    for subsection in subsections:
        _add_section(draft, subsection, name)


def _join_cells(text: Element) -> None:
    """Interaction tables name a drug in one cell and its effect in the next, so a row is read as one line."""
    for row in text.iter("tr"):
        for cell in row:
            words = " ".join(paragraphs(cell, _BLOCKS))
            cell.clear()
            is_open = words and cell.getnext() is not None and not words.endswith((".", ":"))
            cell.text = f"{words}: " if is_open else f"{words} "
