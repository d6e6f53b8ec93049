import pytest
from openpyxl import Workbook

from interplay.errors import InterplayError
from interplay.linking import Linker


@pytest.fixture
def link_with(tmp_path, marked):
    def link(table, markup, encoding="utf-8"):
        path = tmp_path / "names.csv"
        path.write_bytes(table.encode(encoding))
        return [(mention.id, mention.name) for mention in Linker(path).link(marked(markup)).mentions]

    return link


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ("name,id\nβ-blob,HGNC:6840\n", "utf-8"),
        ("β-blob\tMAP2K1\n", "utf-8"),
        ("ID;Name;Notes\r\nNCBIGene:5604;β-blob;ours\r\n;;\r\n", "utf-8-sig"),
        ("Lab names\t\t\n\nGene\tHGNC ID\tSynonyms\nblob 7\thgnc:6840\tB7X | β-blob\n", "utf-16"),
    ],
)
def test_a_table_adds_names(link_with, table, encoding):
    assert link_with(table, "{beta-Blob} and {mutant β-blob}", encoding) == [("HGNC:6840", "MAP2K1")] * 2


def test_a_workbook_adds_names(tmp_path, marked):
    book = Workbook()
    for row in (["name", "id"], ["XY-12", "D001241"]):
        book.active.append(row)
    book.save(tmp_path / "names.xlsx")
    assert Linker(tmp_path / "names.xlsx").link(marked("{c:XY12}")).mentions[0].name == "Aspirin"


def test_a_table_overrides_the_index_and_the_organism(link_with):
    table = "name,id,label\nRad51,SGD:S000000897,Rad51 (yeast)\np21,HRAS,\np53,-,\n"
    assert link_with(table, "yeast {Rad51}") == [("SGD:S000000897", "Rad51 (yeast)")]
    assert link_with(table, "{p21}, {p53}, {TP53}") == [("HGNC:5173", "HRAS"), (None, "p53"), ("HGNC:11998", "TP53")]


def test_a_long_forms_row_serves_its_abbreviation(link_with):
    assert link_with("axolemmal rivetin,LAB:1\n", "{Axolemmal rivetin} ({AR})") == [("LAB:1", "axolemmal rivetin")] * 2


def test_a_genes_row_leaves_a_disease_alone(link_with):
    assert link_with("retinoblastoma,RB1\n", "{d:retinoblastoma}") == [("MESH:D012175", "Retinoblastoma")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,id\nblob,5604\n", "row for 'blob'.*neither a prefixed id"),
        ("name,id\nblob,\n", "row for 'blob'.*write - to keep"),
        ("name,id\nblob,HGNC:1100\nBlob,HGNC:1101\n", "HGNC:1101 here, but HGNC:1100"),
        ("name,id\n2-Sep,HGNC:7729\n", "is a date"),
        ("name,id,type\nblob,LAB:1,cell\n", "the type is 'cell'"),
        ("name,id\n", "holds no names"),
    ],
)
def test_a_faulty_table_is_refused(link_with, table, message):
    with pytest.raises(InterplayError, match=f"names.csv.*{message}"):
        link_with(table, "{blob}")


def test_a_missing_table_is_named(tmp_path):
    with pytest.raises(InterplayError, match=r"absent\.csv"):
        Linker(tmp_path / "absent.csv")
