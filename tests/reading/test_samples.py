"""Real exports give the counts that their source list states."""

import pytest

from interplay.errors import InterplayError
from interplay.reading import read

#: Records, and those with text beyond the title.
COUNTS = {
    "bibtex/scopus_2020.bib": (3, 3),
    "bibtex/scopus_2023.bib": (24, 24),
    "bioc_json/BC5CDR-example.json": (1, 1),
    "bioc_json/pubtator3_22429397_fulltext.json": (1, 1),
    "bioc_json/pubtator3_37026113.json": (1, 1),
    "bioc_xml/PMC7500000.xml": (1, 1),
    "csv_tsv/pubmed_export.csv": (6, 0),
    "csv_tsv/scopus_sample.csv": (8, 8),
    "csv_tsv/wos_tab_delimited_win_utf16.txt": (50, 49),
    "jats/PMC1240239.nxml": (1, 1),
    "jats/PMC1289294.nxml": (1, 1),
    "jats/PMC3847091.nxml": (1, 1),
    "jats/efetch_pmc3040717.xml": (1, 1),
    "jats/pone.0046493.nxml": (1, 1),
    "medline_nbib/pmc_medlars.txt": (5, 4),  # one AB field is empty
    "medline_nbib/pubmed-balloongui-set.nbib": (75, 70),
    "openfda_json/otc_labels.json": (5, 5),
    "pdf/ace_inhibitors_clinsci2014.pdf": (1, 1),
    "pubmed_abstract_text/ibd_pubmed_result.txt.gz": (1422, 1411),
    "pubmed_xml/bare_medlinecitation_mathml.xml": (1, 1),
    "pubmed_xml/efetch_book_genereviews.xml": (1, 1),
    "pubmed_xml/efetch_book_no_abstract.xml": (1, 0),
    "pubmed_xml/efetch_empty_set.xml": (0, 0),
    "pubmed_xml/efetch_mathml.xml": (1, 1),
    "pubmed_xml/efetch_missing_abstract.xml": (2, 1),
    "pubmed_xml/efetch_retracted.xml": (1, 1),
    "pubmed_xml/efetch_structured_inline.xml": (1, 1),
    "pubmed_xml/medline2016_citationset.xml.gz": (100, 8),
    "pubmed_xml/pubmed20n1015.xml.gz": (756, 697),
    "pubmed_xml/pubmed20n1016.xml.gz": (735 + 218, 663),  # with the deletions
    "pubmed_xml/pubmed26n1334.xml.gz": (30, 27),
    "pubtator/pubtator3_37026113.pubtator": (1, 1),
    "pubtator/tmVar.Normalization.txt": (158, 158),
    "ris/embase.ris": (6, 6),
    "ris/pubmed_zotero.ris": (6, 6),
    "ris/scopus.ris": (6, 6),
    "ris/wos_tagged_named_ris.ris": (2, 2),
    "spl/cough.xml": (1, 1),
    "spl/lipitor-orig.xml": (1, 1),
    "spl/lipitor-repack.xml": (1, 1),
}
REPLIES = {
    "eutils_responses/epost_error.xml": "Empty ID list",
    "eutils_responses/esearch_phrase_not_found.xml": "No items",
}


@pytest.fixture
def sample(shared):
    def sample(name):
        reports = []
        documents = list(read(shared / "formats" / name, reports.append))
        assert [report for report in reports if not report.notice] == []
        return documents

    return sample


def test_every_sample_is_listed(shared):
    found = {f"{path.parent.name}/{path.name}" for path in (shared / "formats").glob("*/*")}
    assert found == COUNTS.keys() | REPLIES.keys()


@pytest.mark.parametrize("name", COUNTS)
def test_counts(sample, name):
    documents = sample(name)
    assert (len(documents), sum(document.text != document.title for document in documents)) == COUNTS[name]


@pytest.mark.parametrize("name", REPLIES)
def test_a_services_complaint_is_passed_on(sample, name):
    with pytest.raises(InterplayError, match=REPLIES[name]):
        sample(name)


def test_pubtator_and_bioc_agree(sample):
    (first,), (second,) = sample("pubtator/pubtator3_37026113.pubtator"), sample("bioc_json/pubtator3_37026113.json")
    assert (len(first.mentions), len(first.relations)) == (33, 1)
    assert (first.id, first.text, first.mentions, first.relations) == (
        second.id,
        second.text,
        second.mentions,
        second.relations,
    )


def test_versions_deletions_and_retractions(sample):
    baseline, update = sample("pubmed_xml/pubmed20n1015.xml.gz"), sample("pubmed_xml/pubmed20n1016.xml.gz")
    assert sorted(paper.version for paper in baseline if paper.id == "PMID:31828225") == [2, 3, 4]
    assert len({paper.id for paper in baseline + update if not paper.deleted}) == 1126
    assert sum(paper.deleted for paper in update) == 218
    assert [paper.retracted for paper in update if paper.id == "PMID:31839707"] == [False]
    assert sample("pubmed_xml/efetch_retracted.xml")[0].retracted


def test_a_full_text_is_known_by_its_pmid(sample):
    assert sample("bioc_json/pubtator3_22429397_fulltext.json")[0].id == "PMID:22429397"
    assert sample("bioc_xml/PMC7500000.xml")[0].id == "PMID:32948182"


def test_the_repackaged_label(sample):
    (original,), (copy,) = sample("spl/lipitor-orig.xml"), sample("spl/lipitor-repack.xml")
    assert set(original.other_ids) & set(copy.other_ids)
    assert [mention.name for mention in original.mentions] == ["atorvastatin"]
    assert [section.name for section in original.sections if section.implies_subject] == ["drug interactions"]


def test_the_pdf_is_mended(sample):
    (paper,) = sample("pdf/ace_inhibitors_clinsci2014.pdf")
    assert paper.id == "DOI:10.1042/cs20130403"
    assert paper.title.startswith("Fragment-based design for the development of N-domain-selective")
    # Across a hyphen; a column and its footnotes; a page, its running head and a table.
    for mended in (
        "ACE consists of two catalytic",
        "the prominent site for",
        "While this allows for",
        "Ac-SDKP levels",
    ):
        assert mended in paper.text
    for unwanted in ("ﬁ", "Douglas and others", "Creative Commons", "Fyhrquist", "Rondebosch"):
        assert unwanted not in paper.text
