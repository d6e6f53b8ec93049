"""Two invented papers in every format, and ways to read bytes and to make PDFs."""

import io
import json
from dataclasses import dataclass, field

import openpyxl
import pytest

from interplay.errors import InterplayError
from interplay.reading import read_stream

PAPERS = [
    ("1000001", "Ras binds Raf.", "Ras binds Raf, a kinase; both were found in café extracts. It activates MEK1."),
    ("1000002", "A brake on Akt.", "PTEN lowers the phosphorylation of Akt at 5% serum."),
]


def each(template, separator=""):
    """The template for each paper. `head` and `tail` are the abstract as two wrapped lines."""
    return separator.join(
        template.format(n=n, id=id, title=title, text=text, head=text.split()[0], tail=text.split(" ", 1)[1])
        for n, (id, title, text) in enumerate(PAPERS, 1)
    )


def bioc_json():
    documents = [
        {
            "id": id,
            "passages": [
                {"infons": {"type": "title"}, "offset": 0, "text": title},
                {"infons": {"type": "abstract"}, "offset": len(title) + 1, "text": text},
            ],
        }
        for id, title, text in PAPERS
    ]
    return json.dumps({"source": "", "documents": documents}, indent=1, ensure_ascii=False)


RECORDS = [{"PMID": int(id), "title": title, "abstract": text} for id, title, text in PAPERS]
TEXTS = {
    "pubmed_xml": '<?xml version="1.0"?>\n<PubmedArticleSet>\n'
    + each(
        '<PubmedArticle><MedlineCitation><PMID Version="1">{id}</PMID><Article><ArticleTitle>{title}</ArticleTitle>\n'
        "<Abstract><AbstractText><i>{head}</i> {tail}</AbstractText></Abstract></Article></MedlineCitation>\n"
        "</PubmedArticle>\n"
    )
    + "</PubmedArticleSet>\n",
    "pubmed_text": each(
        "{n}. J Cell Tests. 2020 Jan;1(2):3-4.\n\n{title}\n\nRoe A(1), Doe B.\n\nAuthor information: \n"
        "(1)A Laboratory, A Town.\n\n{head}\n{tail}\n\nCopyright © 2020 A Press.\n\nPMID: {id} \n\n\n"
    ),
    "medline": each("PMID- {id}\nTI  - {title}\nAB  - {head} \n      {tail}\nAD  - A Laboratory.\n\n"),
    "ris": each(
        "TY  - JOUR\nT1  - {title}\nN2  - {head}\n{tail} © 2020 A Press.\nDB  - Embase\nC5  - {id}\nER  - \n\n"
    ),
    "web_of_science": "FN Clarivate Analytics Web of Science\nVR 1.0\n"
    + each("PT J\nTI {title}\nAB {head}\n   {tail}\nPM {id}\nER\n\n")
    + "EF\n",
    "endnote": each("%0 Journal Article\n%T {title}\n%X {text}\n%U https://pubmed.ncbi.nlm.nih.gov/{id}/\n\n"),
    "endnote_xml": "<xml><records>"
    + each(
        "<record><titles><title><style>{title}</style></title></titles><abstract>{text}</abstract>"
        "<accession-num>{id}</accession-num><remote-database-provider>NLM</remote-database-provider></record>\n"
    )
    + "</records></xml>",
    "bibtex": each(
        "@article{{key{n},\n title = {{{{{title}}}}},\n abstract = {{{head}\n {tail}}},\n pmid = {{{id}}}\n}}\n"
    ),
    "csv": "PubMed ID,Title,Abstract\n" + each('{id},{title},"{text}"\n'),
    "tsv": "Title\tAbstract\tPMID\n" + each("{title}\t{text}\t{id}\n"),
    "embase_rows": each(
        '"TITLE","{title}"\n"AUTHOR NAMES","Roe A.","Doe B."\n"ABSTRACT","{text}"\n"MEDLINE PMID","{id}"\n\n'
    ),
    "json_lines": "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS),
    "json": json.dumps(RECORDS, indent=1, ensure_ascii=False),
    "pubtator": each("{id}|t|{title}\n{id}|a|{text}\n\n"),
    "bioc_json": bioc_json(),
    "bioc_xml": "<collection>"
    + each(
        '<document><id>{id}</id><passage><infon key="type">title</infon><offset>0</offset><text>{title}</text>'
        '</passage><passage><infon key="type">abstract</infon><offset>50</offset><text>{text}</text></passage>'
        "</document>\n"
    )
    + "</collection>",
    "jats": "<pmc-articleset>"
    + each(
        '<article><front><article-meta><article-id pub-id-type="pmid">{id}</article-id><title-group><article-title>'
        "{title}</article-title></title-group></article-meta></front><body><p>{text}</p></body></article>\n"
    )
    + "</pmc-articleset>",
}


@dataclass
class Outcome:
    documents: list = field(default_factory=list)
    skipped: list = field(default_factory=list)
    notices: list = field(default_factory=list)
    error: str | None = None

    @property
    def contents(self):
        return [(document.id, document.text) for document in self.documents]

    @property
    def mined(self):
        """The name and text of each section of the only Document."""
        (document,) = self.documents
        return [(section.name, document.text[section.start : section.end]) for section in document.sections]


@pytest.fixture(scope="session")
def outcome_of():
    def outcome_of(content, name="input"):
        outcome = Outcome()
        stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
        try:
            for document in read_stream(
                stream, name, lambda s: (outcome.notices if s.notice else outcome.skipped).append(s)
            ):
                outcome.documents.append(document)
        except InterplayError as error:
            outcome.error = str(error)
        return outcome

    return outcome_of


@pytest.fixture(scope="session")
def papers():
    """The id and text that every format of the two papers must give."""
    return [(f"PMID:{id}", f"{title} {text}") for id, title, text in PAPERS]


@pytest.fixture(scope="session")
def papers_as():
    return TEXTS


@pytest.fixture(params=TEXTS, scope="session")
def export(request):
    return TEXTS[request.param]


@pytest.fixture(scope="session")
def make_workbook():
    def make_workbook(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(stream := io.BytesIO())
        return stream.getvalue()

    return make_workbook


@pytest.fixture(scope="session")
def make_pdf():
    def make_pdf(*pages):
        """Each page is a list of (x, y, type size, text), in the order drawn. Byte 1 is the ligature fi."""
        kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
            "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>>>",
        ]
        for index, lines in enumerate(pages):
            drawing = "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in lines)
            objects += (
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
                f"/Contents {5 + 2 * index} 0 R>>",
                f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
            )
        pdf, table = "%PDF-1.4\n", "0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += f"{len(pdf):010} 00000 n \n"
            pdf += f"{number} 0 obj\n{body}\nendobj\n"
        size = len(objects) + 1
        pdf += f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(pdf)}\n%%EOF\n"
        return pdf.encode("cp1252")

    return make_pdf
