"""A title, an abstract and ids: what reference managers, databases and users' own tables have in common."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from interplay.reading import identifiers
from interplay.reading.common.draft import Draft, clean, year_in
from interplay.reading.sources.source import Source
from interplay.records import Document

# The names of each field, best first, in lower case and without spaces or punctuation.
_FIELD_NAMES = {
    "title": "title articletitle documenttitle papertitle primarytitle itemtitle ti titles titel titre titulo",
    "abstract": "abstract abstracttext abstractnote ab abstracts text fulltext sentence sentences body content passage "
    "paragraph summary",
    "pmid": "pmid pubmedid medlinepmid pubmed pm pmids",
    "pmcid": "pmcid pmc pubmedcentralid",
    "doi": "doi di doilink",
    "year": "year publicationyear pubyear py yearofpublication publishedyear publicationdate pubdate date issued",
    "kind": "documenttype publicationtype publicationtypes dt",
    "link": "url link",
    "label": "id docid documentid recordid paperid identifier",
}
_FIELDS = {name: (field, rank) for field, names in _FIELD_NAMES.items() for rank, name in enumerate(names.split())}
_PUBMED_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/|\bPMID:? ?)([0-9]{1,9})\b")


@dataclass(slots=True)
class Citation:
    title: str = ""
    abstract: str = ""
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    year: str = ""
    #: Publication types, in any wording.
    kind: str = ""
    #: Text that may hold a PubMed address.
    link: str = ""
    #: The user's own id. A bare number here is a row number as often as a PMID, so it is not taken for one.
    label: str = ""

    def document(self) -> Document:
        title, abstract, label, kind = clean(self.title), self.abstract, clean(self.label), self.kind.lower()
        if title and abstract.startswith(f"{self.title} ") and self.title.endswith((".", "?")):
            abstract = abstract[len(self.title) :]
        draft = Draft(title)
        draft.add_abstract(abstract)
        linked = _PUBMED_LINK.search(self.link)
        ids = [
            identifiers.pmid(self.pmid) or identifiers.pmid(linked[1] if linked else None),
            identifiers.pmcid(self.pmcid),
            identifiers.doi(self.doi),
            None if label.replace(".", "").isdigit() else identifiers.recognise(label),
        ]
        return draft.finish(
            [known for scheme in ("PMID", "PMCID", "DOI") for known in ids if known and known.startswith(scheme)],
            label=label[:100],
            year=year_in(self.year),
            retracted=bool(re.search(r"\bretracted\b", kind)),
            retraction_notice=bool(re.search(r"\bretraction (?:of publication|notice)", kind)),
        )


@lru_cache(maxsize=1024)
def _field(name: str) -> tuple[str, int] | None:
    return _FIELDS.get(re.sub(r"\(.{0,30}\)|[\W_]", "", name.lower())) if len(name) < 60 else None


def find_fields(names: Iterable[str]) -> dict[str, int]:
    """For each field of a Citation, the position of the best of these column or key names."""
    found = sorted((field, position) for position, name in enumerate(names) if (field := _field(name)))
    return {field: position for (field, _), position in reversed(found)}


def from_named(values: dict[str, str]) -> Citation:
    texts = {name: value for name, value in values.items() if value}
    ordered = list(texts.values())
    return Citation(**{field: ordered[position] for field, position in find_fields(texts).items()})


def documents(source: Source, citations: Iterable[tuple[str, Citation]]) -> Iterator[Document]:
    """Converts each (place, citation), and says so if a whole export has titles only."""
    titles = abstracts = 0
    for document in source.convert(citations, Citation.document):
        titles += 1
        abstracts += len(document.text) > len(document.title)
        yield document
    if titles and not abstracts:
        source.notify(
            "",
            "has no abstracts, so only titles are read. Export it again with abstracts; from PubMed, whose CSV never "
            "has them, save in the format 'PubMed', or fetch the PMIDs with --pmids.",
        )
