import gzip

from hypothesis import given
from hypothesis import strategies as st

from interplay.linking.tables import Table, write_table

KEYS = st.text("ab β~", min_size=1, max_size=5)


@given(st.dictionaries(KEYS, st.lists(st.sampled_from(["x", "", "é" * 400]), min_size=1), min_size=1), KEYS)
def test_a_table_finds_what_a_dictionary_would(tmp_path_factory, rows, other):
    folder = tmp_path_factory.mktemp("table")
    write_table(folder, "rows", rows)
    table = Table(folder, "rows")
    assert all(table.get(key) == rows.get(key, []) for key in (*rows, other))
    assert gzip.decompress((folder / "rows.tsv.gz").read_bytes()).count(b"\n") == len(rows)
