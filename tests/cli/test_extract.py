import csv
import io
import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from interplay import Graph
from interplay.cli.main import COMMANDS, main
from interplay.extraction.candidates import MAX_SENTENCE_MENTIONS

EXAMPLES = Path(__file__).parents[2] / "examples"
SENTENCE = "Trametinib inhibits MEK1."


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def write_documents(path, *documents):
    path.write_text("".join(json.dumps({"title": "", "mentions": [], **fields}) + "\n" for fields in documents))
    return path


def test_the_three_formats_show_the_same_statement():
    [row] = lines_of(run("extract", "-", "--format", "jsonl", input=SENTENCE))
    assert (row["source"]["id"], row["relation"], row["target"]["id"]) == ("MESH:C560077", "inhibits", "HGNC:6840")

    [cells] = csv.DictReader(io.StringIO(run("extract", "-", "--format", "tsv", input=SENTENCE).stdout), delimiter="\t")
    assert (cells["target_id"], cells["sentence"], cells["key"]) == ("HGNC:6840", SENTENCE, row["key"])

    table = run("extract", "-", input=SENTENCE)
    assert "Trametinib  inhibits  MEK1 (MAP2K1)" in table.stdout
    assert SENTENCE in table.stdout
    assert table.stderr == "1 record read, 0 skipped; 1 statement found.\n"


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.iterdir()))
def test_each_example_gives_a_table_that_fits_80_columns(example, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    result = run("extract", EXAMPLES / example)
    assert (result.exit_code, "inhibits" in result.stdout) == (0, True)
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_bad_files_get_a_message_each_and_the_rest_is_processed(tmp_path):
    (tmp_path / "binary.xml").write_bytes(bytes(range(256)) * 20)
    whole = (EXAMPLES / "search.xml").read_text()
    (tmp_path / "cut.xml").write_text(whole[: whole.index("Oral midazolam")])
    bad = [tmp_path / name for name in ("missing.xml", "binary.xml", "cut.xml")]
    result = run("extract", *bad, "-", "--format", "jsonl", input=SENTENCE)
    errors = [line for line in result.stderr.splitlines() if line.startswith("Error:")]
    assert result.exit_code == 1
    assert all(str(path) in error for path, error in zip(bad, errors, strict=True))
    assert "PMID:900000001" in {row["document"] for row in lines_of(result)}
    assert lines_of(result)[-1]["sentence"] == SENTENCE


def test_a_record_past_the_models_limit_is_named_and_the_others_are_kept(tmp_path):
    crowd = [{"start": 5 * n, "end": 5 * n + 4, "type": "protein"} for n in range(MAX_SENTENCE_MENTIONS + 1)]
    pair = [{"start": 0, "end": 10, "type": "chemical"}, {"start": 20, "end": 24, "type": "protein"}]
    path = write_documents(
        tmp_path / "papers.jsonl",
        {"id": "PMID:1", "text": "EGFR " * len(crowd), "mentions": crowd},
        {"id": "PMID:2", "text": SENTENCE, "mentions": pair},
    )
    result = run("extract", path, "--entities", "given", "--format", "jsonl")
    assert (result.exit_code, {row["document"] for row in lines_of(result)}) == (1, {"PMID:2"})
    assert "PMID:1: a sentence has" in result.stderr


def test_a_file_given_twice_gives_its_rows_once():
    once, twice = (run("extract", *[EXAMPLES / "search.xml"] * times, "--format", "tsv") for times in (1, 2))
    assert (twice.exit_code, twice.stdout) == (0, once.stdout)
    assert "2 records read, 2 skipped" in twice.stderr
    assert "2 skipped: repeats an earlier record" in twice.stderr


def test_retracted_papers_are_flagged_in_every_format(tmp_path):
    path = write_documents(tmp_path / "paper.jsonl", {"id": "PMID:1", "text": SENTENCE, "retracted": True})
    assert "RETRACTED" in run("extract", path).stdout
    assert lines_of(run("extract", path, "--format", "jsonl"))[0]["retracted"] is True
    cells = next(csv.DictReader(io.StringIO(run("extract", path, "--format", "tsv").stdout), delimiter="\t"))
    assert cells["retracted"] == "true"


def test_a_database_ends_with_the_last_word_on_each_paper_however_often_it_is_run(tmp_path):
    path = write_documents(
        tmp_path / "updates.jsonl",
        {"id": "PMID:1", "text": "Ketoconazole inhibits CYP3A4."},
        {"id": "PMID:2", "text": "Gefitinib inhibits EGFR."},
        {"id": "PMID:1", "text": SENTENCE},
        {"id": "PMID:2", "text": "", "deleted": True},
    )
    for _ in range(2):
        assert run("extract", path, "--db", tmp_path / "graph.db").exit_code == 0
        assert {row.evidence.sentence for row in Graph(tmp_path / "graph.db").evidence()} == {SENTENCE}


def test_other_names_make_a_stored_paper_be_read_again(tmp_path):
    db, names = tmp_path / "graph.db", tmp_path / "names.tsv"
    names.write_text("name\tid\nMEK1\tLAB:1\n")
    run("extract", "-", "--db", db, input=SENTENCE)
    assert "1 already stored" in run("extract", "-", "--db", db, "--workers", 1, input=SENTENCE).stderr
    assert "already stored" not in run("extract", "-", "--db", db, "--names", names, input=SENTENCE).stderr
    assert [edge.target.id for edge in Graph(db).edges()] == ["LAB:1"]


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("Keep this. " * 100)
    result = run("extract", "-", "--db", tmp_path / "notes.txt", input=SENTENCE)
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    assert (tmp_path / "notes.txt").read_text() == "Keep this. " * 100


def test_a_confidence_of_one_keeps_nothing():
    result = run("extract", "-", "--min-confidence", 1, input="These data suggest that MEK1 may regulate ERK2.")
    assert (result.exit_code, result.stdout) == (0, "")


def test_given_entities_on_plain_text_say_why_nothing_is_found():
    assert "no record came with mentions" in run("extract", "-", "--entities", "given", input=SENTENCE).stderr


def test_annotated_records_can_be_extracted_with_given_entities():
    annotated = run("read", EXAMPLES / "search.xml", "--annotate")
    assert "HGNC:11998" in {mention["id"] for mention in lines_of(annotated)[0]["mentions"]}
    again = run("extract", "-", "--entities", "given", "--format", "tsv", input=annotated.stdout)
    assert again.stdout == run("extract", EXAMPLES / "search.xml", "--format", "tsv").stdout


@pytest.mark.parametrize("arguments", [["extract"], ["read", "-", "--full-text"], ["extract", "-", "--pubmed", " "]])
def test_senseless_inputs_are_usage_errors(arguments):
    assert run(*arguments).exit_code == 2


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    result = run("extract", "-", "--ray", "auto", input=SENTENCE)
    assert result.exit_code == 1
    assert "CHECKOUT[ray]" in result.stderr
    assert "interplay[ray] @ git+" in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_every_listed_command_has_help(command):
    assert command in run("--help").stdout
    assert f"Usage: interplay {command}" in run(command, "--help").stdout
