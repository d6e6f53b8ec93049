"""Titles and abstracts: PubMed, reference managers and tables."""

import json

import pytest

from interplay.text.sentences import document_sentences


def pubmed(article="<ArticleTitle>A title.</ArticleTitle>", citation="", data=""):
    return (
        f'<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID Version="2">7</PMID><Article>{article}</Article>'
        f"{citation}</MedlineCitation><PubmedData>{data}</PubmedData></PubmedArticle></PubmedArticleSet>"
    )


def test_inline_markup_neither_ends_nor_splits_the_text(outcome_of):
    article = """<ArticleTitle>The <i>RAS</i> gene.</ArticleTitle><Abstract><AbstractText>Ca<sup>2+</sup> and <mml:math>
        <mml:msub> <mml:mi>H</mml:mi> <mml:mn>2</mml:mn> </mml:msub> <mml:mi>S</mml:mi> </mml:math> bind TNF-&alpha;
        (p&lt;0.05).</AbstractText><CopyrightInformation>A Press.</CopyrightInformation></Abstract>"""
    assert outcome_of(pubmed(article)).contents == [("PMID:7", "The RAS gene. Ca2+ and H2S bind TNF-α (p<0.05).")]


def test_a_structured_abstract_is_the_same_in_xml_and_medline(outcome_of):
    xml = pubmed(
        '<ArticleTitle>T.</ArticleTitle><Abstract><AbstractText Label="BACKGROUND AND AIMS">Why.</AbstractText>'
        '<AbstractText Label="RESULTS">Ras binds Raf. TNF: a cytokine.</AbstractText></Abstract>'
    )
    medline = "PMID- 7\nTI  - T.\nAB  - BACKGROUND AND AIMS: Why. RESULTS: Ras binds Raf. TNF: a cytokine.\n"
    expected = [("title", "T."), ("abstract", "Why."), ("abstract", "Ras binds Raf. TNF: a cytokine.")]
    assert outcome_of(xml).mined == outcome_of(medline).mined == expected
    assert outcome_of(xml).contents == outcome_of(medline).contents


def test_ids_are_the_papers_own_and_not_its_references(outcome_of):
    data = """<ArticleIdList><ArticleId IdType="doi">10.1000/ABC</ArticleId><ArticleId IdType="pmc">PMC5</ArticleId>
        </ArticleIdList><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1000/other</ArticleId>
        </ArticleIdList></Reference></ReferenceList>"""
    date = "<Journal><JournalIssue><PubDate><MedlineDate>1998-1999</MedlineDate></PubDate></JournalIssue></Journal>"
    (paper,) = outcome_of(pubmed(date + "<ArticleTitle>T.</ArticleTitle>", data=data)).documents
    assert (paper.id, paper.other_ids, paper.year, paper.version) == (
        "PMID:7",
        ("PMCID:PMC5", "DOI:10.1000/abc"),
        1998,
        2,
    )


def test_deletions(outcome_of):
    xml = (
        '<PubmedArticleSet><DeleteCitation><PMID Version="1">8</PMID><PMID>9</PMID></DeleteCitation></PubmedArticleSet>'
    )
    assert [(paper.id, paper.deleted) for paper in outcome_of(xml).documents] == [("PMID:8", True), ("PMID:9", True)]


def linked(kind):
    return f'<CommentsCorrectionsList><CommentsCorrections RefType="{kind}"/></CommentsCorrectionsList>'


@pytest.mark.parametrize(
    ("content", "retracted", "sentences"),
    [
        (pubmed(citation=linked("RetractionIn")), True, 1),
        (pubmed(citation=linked("CommentIn")), False, 1),
        (pubmed(citation=linked("RetractionOf")), False, 0),
        ("PMID- 7\nTI  - Ras binds Raf.\nPT  - Retracted Publication\n", True, 1),
        ("PMID- 7\nTI  - Ras binds Raf.\nPT  - Retraction of Publication\n", False, 0),
        ("title,doi,year\nRETRACTED: Ras binds Raf,,\n", True, 1),
        ("title,doi,year\nRetraction Note: Ras binds Raf,,\n", False, 0),
        ("title,doi,year\nRetraction of neurites needs Rho,,\n", False, 1),
        (
            "1. J Tests. 2020;1:2.\n\nRas binds Raf.\n\nRoe A.\n\nRetraction in\n    J Tests. 2021;2:3.\n\nPMID: 7\n",
            True,
            1,
        ),
    ],
)
def test_retracted_papers_are_marked_and_notices_are_not_mined(outcome_of, content, retracted, sentences):
    (paper,) = outcome_of(content).documents
    assert (paper.retracted, len(document_sentences(paper))) == (retracted, sentences)


def test_only_the_abstract_of_a_text_export_is_read(outcome_of):
    export = (
        "1. Z Tests. 2019 Jan;75(5):273-279.\n\n[A title].\n\n[Article in German]\n\nRoe A(1).\n\nCollaborators: Doe B."
        "\n\nComment in\n    Z Tests. 2019;1:2.\n\nRas binds Raf in group\n2. It does so in mice. 2019 was dry.\n\n"
        "Publisher: Ras bindet Raf.\nDOI: 10.1000/a \nPMID: 7  [Indexed for MEDLINE]\n\n"
        "Conflict of interest statement: Paid by A Firm:\n\n1. for talks\n\n\n"
        "2. Z Tests. 2019;1:2.\n\nNo abstract here.\n\n[No authors listed]\n\nPMID: 8\n"
    )
    outcome = outcome_of(export)
    assert outcome.contents == [
        ("PMID:7", "[A title]. Ras binds Raf in group 2. It does so in mice. 2019 was dry."),
        ("PMID:8", "No abstract here."),
    ]
    assert (outcome.skipped, outcome.error) == ([], None)


def test_the_pmc_id_stays_with_its_record_wherever_it_stands(outcome_of):
    before = "PMC - PMC1\nPMID- 7\nTI  - A.\n\nPMC - PMC2\nPMID- 8\nTI  - B.\n"
    after = "PMID- 7\nTI  - A.\nPMC - PMC1\n\nPMID- 8\nTI  - B.\nPMC - PMC2\n"
    for export in (before, after):
        assert [paper.other_ids for paper in outcome_of(export).documents] == [("PMCID:PMC1",), ("PMCID:PMC2",)]


@pytest.mark.parametrize(
    ("abstract", "kept"),
    [
        ("Ras binds Raf. Copyright © 2020 A Press. All rights reserved.", "Ras binds Raf."),
        ("Ras binds Raf. (C) 2004 A Press.", "Ras binds Raf."),
        ("© 2017 A Press Ltd Ras binds Raf.", "Ras binds Raf."),
        ("We used Stats© and (c) a blot. Ras binds Raf.", "We used Stats© and (c) a blot. Ras binds Raf."),
        ("Excel © 2016 was used. (c) 2000 mice had Ras.", "Excel © 2016 was used. (c) 2000 mice had Ras."),
        ("Ras binds Raf. Cell Tests © 2016 A Press.", "Ras binds Raf."),
        ("Ca<inf>2</inf> &amp; <i>Ras</i> rose (p<0.05, n>3).", "Ca2 & Ras rose (p<0.05, n>3)."),
    ],
)
def test_copyright_and_markup_are_removed_from_abstracts(outcome_of, abstract, kept):
    assert outcome_of(json.dumps({"abstract": abstract})).documents[0].text == kept


def test_latex_and_repeated_fields_in_bibtex(outcome_of):
    entry = r"""@article{k, title={{TNF}-$\alpha$ \& Ca$^{2+}$}, note={a}, note={b},
        abstract="Sj{\"o}gren's: 5% of \textit{Ras} is ~2 kDa.", doi={10.1000/a\_b}}""".replace("\n", "\n ")
    assert outcome_of(entry).contents == [("DOI:10.1000/a_b", "TNF-α & Ca2+ Sjögren's: 5% of Ras is ∼2 kDa.")]


def test_a_users_row_numbers_are_not_pmids_and_never_collide(outcome_of):
    first, second, again = (outcome_of(f"id,text\n1,{text}\n").documents[0].id for text in ("Ras.", "Raf.", "Ras."))
    assert first.startswith("1:")
    assert first == again != second


def test_unquoted_tsv_may_have_quotes_in_its_text(outcome_of):
    table = 'title\tabstract\n"Open quote\tRas binds Raf.\nNext\t"Akt" binds PDK1.\n'
    assert [text for _, text in outcome_of(table).contents] == ['"Open quote Ras binds Raf.', 'Next "Akt" binds PDK1.']


def test_an_export_without_abstracts_says_what_to_do(outcome_of):
    outcome = outcome_of("PMID,Title,Authors\n7,Ras binds Raf,Roe A\n")
    assert outcome.contents == [("PMID:7", "Ras binds Raf")]
    assert "no abstracts" in outcome.notices[0].reason
    assert "--pmids" in outcome.notices[0].reason


def test_every_sheet_of_a_workbook_is_read_or_named(outcome_of, make_workbook):
    outcome = outcome_of(
        make_workbook(
            first=[["My screen"], [], [None, "PMID", "Abstract"], [None, 7, "Ras binds Raf.", "a note"]],
            scores=[["gene", "score"], ["RAS", 1]],
            second=[["Sentence", "DOI"], ["Akt binds PDK1.", "https://doi.org/10.1000/X"]],
        )
    )
    assert outcome.contents == [("PMID:7", "Ras binds Raf."), ("DOI:10.1000/x", "Akt binds PDK1.")]
    assert [notice.record for notice in outcome.notices] == ["sheet 'scores'"]
