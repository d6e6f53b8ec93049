import pytest

LEFT = [
    "We asked how the kinase MEK1 is held in place",
    "and found that, once puri\x01ed, it rapidly phos-",
    "phorylates its only known substrate in a Ras-",
    "dependent manner, and that the sca\x01n protein",
    "KSR1 is needed for the whole of this effect, as",
]
RIGHT = [
    "it binds both of them at once in living cells. The",
    "phosphatase DUSP6 then reverses the change",
    "within minutes in all of the lines that we tested,",
    "and it does so even when the cells have been",
    "starved overnight, so that the signal is cut off",
]
BODY = (
    "We asked how the kinase MEK1 is held in place and found that, once purified, it rapidly phosphorylates its only "
    "known substrate in a Ras-dependent manner, and that the scafin protein KSR1 is needed for the whole of this "
    f"effect, as {' '.join(RIGHT)} before the nucleus can respond to it."
)


def column(x, lines):
    return [(x, 600 - 12 * row, 10, line) for row, line in enumerate(lines)]


def furniture(number):
    return [(50, 770, 8, f"Journal of Tests 12, page {number}"), (300, 30, 10, str(number))]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_hyphens_ligatures_and_running_heads_are_mended(outcome_of, make_pdf, row_by_row):
    columns = column(50, LEFT) + column(310, RIGHT)
    first = [
        *furniture(1),
        (50, 700, 18, "How a kinase finds its substrate"),
        (50, 680, 8, "Department of Tests, Example University, Example Town"),
        (50, 668, 8, "doi: 10.1000/Test.1"),
        (50, 650, 11, "Abstract"),
        (50, 638, 10, "MEK1 binds KSR1."),
        (50, 616, 11, "Results"),
        *(sorted(columns, key=lambda line: -line[1]) if row_by_row else columns),
        (50, 100, 7, "Correspondence: the first author, at the address above."),
    ]
    second = [
        *furniture(2),
        (50, 690, 8, "Figure 1. A blot of the two kinases."),
        (50, 600, 10, "before the nucleus can respond to it."),
        (50, 560, 11, "References"),
        (50, 545, 8, "1. Roe, A. Akt binds PDK1. J. Tests 1, 2 [2001]."),
    ]
    outcome = outcome_of(make_pdf(first, second))
    assert outcome.mined == [
        ("title", "How a kinase finds its substrate"),
        ("abstract", "MEK1 binds KSR1."),
        ("results", BODY),
        ("figure", "Figure 1. A blot of the two kinases."),
    ]
    assert outcome.documents[0].id == "DOI:10.1000/test.1"


@pytest.mark.parametrize("y", [20, 400, 780])
def test_a_single_line_anywhere_on_the_page(outcome_of, make_pdf, y):
    assert outcome_of(make_pdf([(50, y, 12, "Ras binds Raf.")])).mined == [("body", "Ras binds Raf.")]


def test_a_scan_is_said_to_be_one(outcome_of, make_pdf):
    assert "scanned PDF" in outcome_of(make_pdf([], [])).error
    assert "OCR" in outcome_of(make_pdf(furniture(1), furniture(2))).error


def test_pages_without_text_are_counted(outcome_of, make_pdf):
    outcome = outcome_of(make_pdf(column(50, LEFT), []))
    assert len(outcome.documents) == 1
    assert "1 of its 2 pages" in outcome.notices[0].reason


def test_a_truncated_pdf(outcome_of, make_pdf):
    assert "truncated PDF" in outcome_of(make_pdf(column(50, LEFT))[:-200]).error
