import csv
import io
import json
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay import Evidence, Mention
from interplay.cli.output import MEASURED_ROWS, TableRow, print_table
from interplay.cli.rows import print_evidence
from interplay.text.cells import json_line, tsv_line

HOSTILE_TEXT = st.text(st.sampled_from("=+-@\"' \t\r\n\x1b\x85\x9b\u2028\u202e[/]aβ"), max_size=8)
ROW = Evidence(
    *("PMID:1", "abstract", "A binds B.", Mention("A", 0, 1, "protein"), Mention("B", 8, 9, "protein")),
    *("binds", False, 0, None, "asserted", 0.9, ((0, 10),)),
)


@given(st.lists(HOSTILE_TEXT, min_size=2, max_size=4))
def test_tsv_cells_stay_in_place_and_never_open_a_formula(cells):
    [read_back] = csv.reader(io.StringIO(tsv_line(cells)), delimiter="\t")
    assert len(read_back) == len(cells)
    assert all(cell.isprintable() and not cell.lstrip().startswith(tuple("=+-@")) for cell in read_back)


def test_tsv_keeps_numbers_and_ordinary_text():
    assert tsv_line([-1, 0.5, None, True, "NF-κB", "-/- mice"]) == "-1\t0.5\t\ttrue\tNF-κB\t'-/- mice\n"


@given(HOSTILE_TEXT)
def test_json_lines_are_printable_and_lose_nothing(text):
    line = json_line({"text": text})
    assert line[:-1].isprintable()
    assert json.loads(line) == {"text": text}


def test_a_table_shows_markup_as_it_is_and_drops_terminal_controls(capsys):
    print_evidence("table", [replace(ROW, sentence="[bold]A[/x] :smile: \x1b[2J\x9b binds B.")])
    out = capsys.readouterr().out
    assert "[bold]A[/x] :smile:" in out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"assertion": "hedged"}, "HEDGED"),
        ({"assertion": "negated"}, "NEGATED"),
        ({"relation": "downregulates", "sign": -1, "aspect": "phosphorylation"}, "phosphorylation"),
        ({"relation": "ddi-mechanism", "directed": True, "sign": 1, "aspect": "exposure"}, "raises exposure"),
        ({"relation": "associated", "sign": -1}, "negative"),
    ],
)
def test_a_table_says_in_words_what_the_relation_leaves_out(changes, words, capsys):
    print_evidence("table", [replace(ROW, **changes)])
    assert capsys.readouterr().out.splitlines()[-1].endswith(words)


def test_long_cells_wrap_and_lose_no_letter(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    print_table(["One", "Two"], [TableRow(["x" * 130, "yy " * 40], heading="zzz " * 50)])
    out = capsys.readouterr().out
    assert max(map(len, out.splitlines())) <= 50
    assert [out.count(letter) for letter in "xyz"] == [130, 80, 150]


def test_a_table_is_printed_while_its_rows_still_come(capsys):
    def rows():
        for number in count():
            if number > MEASURED_ROWS:
                raise EOFError
            yield TableRow([number])

    with pytest.raises(EOFError):
        print_table(["Number"], rows())
    assert len(capsys.readouterr().out.splitlines()) == MEASURED_ROWS + 2
