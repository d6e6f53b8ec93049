import gzip
import tarfile

import pytest

from interplay.corpora import catalogue
from interplay.errors import InterplayError


def write(root, name, *contents):
    corpus = catalogue.find(name)
    for file, content in zip(corpus.files, contents, strict=True):
        path = root / corpus.folder / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(content.encode()) if file.endswith(".gz") else content.encode())


def names(item):
    return [(mention.text, mention.start) for mention in item.document.mentions]


def test_bc2gm_offsets_skip_spaces(tmp_path):
    write(tmp_path, "bc2gm", "P00000012A0100 We saw that kinase K binds p9.\n", "P00000012A0100|9 15|kinase K\n")
    [item] = catalogue.load("bc2gm", "train", tmp_path)
    assert (names(item), item.document.other_ids) == ([("kinase K", 12)], ("PMID:12",))


def test_chemdner_offsets_count_from_their_field(tmp_path):
    write(
        tmp_path, "chemdner", "5\tOn β-zorol.\tUrea helps.\n", "5\tA\t0\t4\tUrea\tX\n5\tT\t3\t10\tβ-zorol\tX\n", "", ""
    )
    [item] = catalogue.load("chemdner", "train", tmp_path)
    assert (names(item), item.tagged) == ([("β-zorol", 3), ("Urea", 12)], {"chemical"})


def test_genes_keep_ids_and_taxa_and_domains_are_left_out(tmp_path):
    rows = "7\t1\t5\tKrm1\tGene\t42(Tax:10090)\n7\t6\t9\tSH9\tDomainMotif\t\n7\t16\t20\tKRMs\tFamilyName\t\n"
    write(tmp_path, "gnormplus", f"7|t|Krm1: SH9 folds\n7|a|KRMs differ.\n{rows}", "")
    [item] = catalogue.load("gnormplus", "train", tmp_path)
    found = [(m.text, m.start, m.type, m.id, m.taxon) for m in item.document.mentions]
    assert found == [("Krm1", 0, "protein", "42", 10090), ("KRMs", 16, "protein", None, None)]


@pytest.mark.parametrize(
    ("kind", "term", "expected"),
    [
        ("protein", "glucocorticoid receptor", ["glucocorticoid receptor"]),
        ("protein", "human KRM-2 protein", ["KRM-2"]),
        ("protein", "transcription factors", []),
        ("protein", "DNA-binding domain", []),
        ("protein", "anti-PLX4 antibody", ["PLX4"]),
        ("DNA", "KRM-2 gene", ["KRM-2"]),
        ("DNA", "proximal PLX4 promoter", ["PLX4"]),
        ("DNA", "TATA box", []),
        ("RNA", "c-zor mRNA", ["c-zor"]),
        ("cell_type", "PLX4 cells", []),
    ],
)
def test_jnlpba_terms_are_cut_down_to_names(tmp_path, kind, term, expected):
    write(tmp_path, "jnlpba", "", "900\t12\n")
    (tmp_path / "900.txt").write_text(f"PLX4\n{term}\n")
    (tmp_path / "900.ann").write_text(f"T1\tprotein 0 4\tPLX4\nT2\t{kind} 5 {5 + len(term)}\t{term}\n")
    with tarfile.open(tmp_path / "entities/jnlpba/standoff.tar.gz", "w:gz") as archive:
        for name in ("900.txt", "900.ann"):
            archive.add(tmp_path / name, f"standoff/train/{name}")
    [item] = catalogue.load("jnlpba", "train", tmp_path)
    assert (item.document.id, [text for text, _ in names(item)]) == ("PMID:12", ["PLX4", *expected])


def test_failures_name_their_cause(tmp_path):
    with pytest.raises(InterplayError, match="no corpus called 'crafty'"):
        catalogue.load("crafty", "train", tmp_path)
    with pytest.raises(InterplayError, match="no test split"):
        catalogue.load("bc2gm", "test", tmp_path)
    write(tmp_path, "bc2gm", "P00000012A0100 Text.\n" * 50, "")
    sentences = tmp_path / "entities/bc2gm/train/train.in.gz"
    sentences.write_bytes(sentences.read_bytes()[:-12])
    with pytest.raises(InterplayError, match="bc2gm: cannot read"):
        catalogue.load("bc2gm", "train", tmp_path)
    sentences.unlink()
    with pytest.raises(InterplayError, match=r"lacks train/train\.in\.gz"):
        catalogue.load("bc2gm", "train", tmp_path)
