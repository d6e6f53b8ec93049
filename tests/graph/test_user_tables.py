import pytest

from interplay.errors import InterplayError

CASCADE = {"BRAF activates MAP2K1", "MAP2K1 activates MAPK1", "MAP2K1 phosphorylates MAPK1"}
MITAB_REST = "\t-\t-\t" + 'psi-mi:"MI:0018"(two hybrid)' + "\t-" * 8


def written(tmp_path, text, name="table.txt", encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding=encoding, newline="")
    return tmp_path / name


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "BRAF\nMEK1\nERK2\n",
        "# my hits\nGene symbol\r\nbraf \r\n\r\nMAP2K1\r\nMapk1",
        "BRAF, MEK1, ERK2\n",
        "BRAF MEK1 ERK2\n",
        "Screen of May\n\nrank;gene;log2FC\n1;BRAF;1,5\n2;MEK1;0,3\n3;ERK2;2,0\n",
        "1\tBRAF\tup\n2\tMEK1\tno\n3\tERK2\tno\n",
        "rank,entrez_id\n1,673\n2,5604\n3,5594\n",
        "P15056\nQ02750\nP28482\n",
    ],
)
def test_a_gene_list_gives_its_subnetwork(make, pathway, tmp_path, text):
    assert set(make.claims(pathway.edges(among=written(tmp_path, text)))) == CASCADE


def test_listed_names_that_the_graph_lacks_are_reported(make, pathway, tmp_path):
    result = make.run(
        "query", pathway.path, "--among", written(tmp_path, "BRAF\nMEK1\nTP53\n2-Sep\n", encoding="utf-16")
    )
    assert "2 of 4 names are not in this graph: TP53, 2-Sep" in result.stderr
    assert "activates" in result.stdout


@pytest.mark.parametrize("text", ["", "TP53\nMDM2\n"])
def test_a_list_that_matches_nothing_is_an_error(pathway, tmp_path, text):
    with pytest.raises(InterplayError, match=r"table\.txt"):
        pathway.edges(among=written(tmp_path, text))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "MEK1\tERK2\n"),
        ("a.tsv", "ERK2\tMEK1\t0.9\nTP53\tMDM2\t0.4\n"),
        ("a.tsv", "source\ttarget\nMAP2K1\tMAPK1\n"),
        ("a.csv", "My map,,\nid,Target gene,Source gene,effect\n1,ERK2,MEK1,activation\n"),
        ("a.csv", "left,right\nMEK1,ERK2\nTP53,MDM2\n"),
        ("a.tsv", "ENTITYA\tIDA\tENTITYB\tIDB\tEFFECT\nMek\tQ02750\tErk\tP28482\tup-regulates activity\n"),
        ("a.tsv", "MEK1\tactivates\tERK2\t1234567\n"),
        ("a.sif", "ERK2 pp TP53 MEK1\nMDM2\n"),
        ("a.txt", "ERK2\tpp\tTP53\tMEK1\nTP53\tpp\tMDM2\n"),
        ("a.txt", f"#ID(s) interactor A\tID(s) interactor B\nuniprotkb:P28482-1\tuniprotkb:Q02750\t-\t-{MITAB_REST}\n"),
        ("a.txt", f"biogrid:1\tbiogrid:2\tentrez gene/locuslink:5594\tentrez gene/locuslink:MAP2K1{MITAB_REST}\n"),
    ],
)
def test_a_map_hides_its_pairs(make, pathway, tmp_path, name, text):
    novel = pathway.edges(among=["BRAF", "MEK1", "ERK2"], not_in=written(tmp_path, text, name))
    assert make.claims(novel) == ["BRAF activates MAP2K1"]


def test_a_map_does_not_hide_the_opposite_sign_or_direction(make, pathway, tmp_path):
    known = written(tmp_path, "ERK2\tactivates\tELK1\nDUSP6\tinhibits\tERK2\n", "a.sif")
    novel = pathway.edges(among=["ERK2", "ELK1", "DUSP6"], not_in=known)
    assert sorted(make.claims(novel)) == ["MAPK1 inhibits ELK1", "MAPK1 upregulates DUSP6"]


@pytest.mark.parametrize("to", ["tsv", "sif", "mitab"])
def test_nothing_is_new_against_the_graphs_own_export(pathway, tmp_path, to):
    pathway.export(to, tmp_path / "map")
    assert pathway.edges(not_in=tmp_path / "map", type=["protein", "chemical"]) == []


def test_a_map_that_is_not_understood_never_makes_everything_new(pathway, tmp_path):
    with pytest.raises(InterplayError, match="no row names two known"):
        pathway.edges(not_in=written(tmp_path, "9606.ENSP01\t9606.ENSP02\n"))
    with pytest.warns(UserWarning, match="Qqzz7"):
        pathway.edges(not_in=written(tmp_path, "MEK1\tERK2\nMEK1\tQqzz7\n"))
