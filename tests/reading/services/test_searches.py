import json
from itertools import pairwise

import pytest
from click.testing import CliRunner

from interplay import Graph, InterplayError
from interplay.cli.main import main
from interplay.reading.services.pmids import read_pmids
from interplay.reading.services.pubmed import PubMed

UNAVAILABLE = (503, "", {})
ATTEMPTS = 5


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def documents_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def ids_of(result):
    return [int(document["id"].removeprefix("PMID:")) for document in documents_of(result)]


@pytest.mark.parametrize(("key", "per_second"), [("", 3), ("secret", 10)])
def test_a_search_gives_every_paper_at_the_allowed_rate(services, monkeypatch, key, per_second):
    monkeypatch.setenv("NCBI_API_KEY", key)
    monkeypatch.setenv("NCBI_EMAIL", "me@example.org")
    for pmid in range(1, 451):
        services.add(pmid)
    result = run("read", "--pubmed", "MEK1 & ERK2")
    assert (result.exit_code, ids_of(result)) == (0, list(range(450, 0, -1)))
    assert services.requests[0][1]["term"] == "MEK1 & ERK2"
    for _, form, _ in services.requests:
        assert (form["tool"], form["email"], form.get("api_key", "")) == ("interplay", "me@example.org", key)
    assert all(1 < (b[2] - a[2]) * per_second < 2 for a, b in pairwise(services.requests))


def test_a_search_gets_past_the_cap_even_when_one_day_is_over_it(services):
    for pmid in range(1, 10_301):
        published = ["2020/01/01"] if pmid > 200 else ["2018/12/30", "2019/02/01"]
        services.add(pmid, dates={"PDAT": published, "EDAT": [f"2020/{1 + pmid % 12:02}/15"]})
    told = []
    ids = PubMed(told.append).search("kinase")
    assert (len(ids), set(ids), told) == (10_300, {f"PMID:{pmid}" for pmid in range(1, 10_301)}, [])
    assert len(services.requests) < 80


def test_a_shortfall_is_reported_and_fails_the_run(services):
    services.add(1)
    page = "<eSearchResult><Count>3</Count><IdList><Id>1</Id></IdList></eSearchResult>"
    services.faults["esearch.fcgi"] = [(200, page, {})]
    result = run("read", "--pubmed", "kinase")
    assert (result.exit_code, ids_of(result)) == (1, [1])
    assert "counts 3 records but gave only 1" in result.stderr


@pytest.mark.parametrize(("count", "message"), [(2_000_000, "over the limit"), (20_000, "cannot be split by date")])
def test_a_hopeless_search_is_refused_quickly(services, count, message):
    services.faults["esearch.fcgi"] = [(200, f"<eSearchResult><Count>{count}</Count></eSearchResult>", {})] * 3
    result = run("read", "--pubmed", "the")
    assert (result.exit_code, message in result.stderr, len(services.requests) <= 3) == (1, True, True)


def test_only_the_newest_are_taken_when_asked(services):
    for pmid in range(1, 6):
        services.add(pmid)
    result = run("read", "--pubmed", "kinase", "--max-results", 2)
    assert (result.exit_code, ids_of(result), "newest 2 of 5" in result.stderr) == (0, [5, 4], True)


def test_a_term_that_pubmed_ignored_is_named(services, shared):
    answer = (shared / "formats/eutils_responses/esearch_phrase_not_found.xml").read_text()
    services.faults["esearch.fcgi"] = [(200, answer, {})]
    result = run("read", "--pubmed", "abcXYZ")
    assert (result.exit_code, result.stdout, "abcXYZ" in result.stderr) == (0, "", True)


@pytest.mark.parametrize(
    "fault",
    [
        UNAVAILABLE,
        (429, "{}", {}),
        (429, "{}", {"Retry-After": "soon"}),
        (0, "", {}),
        (200, "<PubmedArticleSet><PubmedArt", {}),
        (200, "<PubmedArticleSet>", {"Content-Length": 900}),
        (200, "<eFetchResult><ERROR>Backend failed</ERROR></eFetchResult>", {}),
        (200, "<html><body>Maintenance</body></html>", {}),
    ],
)
def test_passing_faults_are_retried(services, fault):
    services.add(1)
    services.faults = {"esearch.fcgi": [fault], "efetch.fcgi": [fault] * 2}
    result = run("read", "--pubmed", "kinase")
    assert (result.exit_code, ids_of(result), len(services.requests)) == (0, [1], 5)


def test_the_services_own_wait_is_kept(services):
    services.add(1)
    services.faults["efetch.fcgi"] = [(429, "{}", {"Retry-After": "30"})]
    assert ids_of(run("read", "--pmids", "1")) == [1]
    assert services.requests[1][2] >= 30


@pytest.mark.parametrize(
    ("fault", "requests"),
    [
        ((400, '{"api-key": "secret"}', {}), 1),
        ((302, "", {"Location": "/elsewhere"}), 1),
        ((429, '{"api-key": "secret"}', {}), ATTEMPTS),
        ((200, "<eSearchResult><ERROR>Bad key secret</ERROR></eSearchResult>", {}), ATTEMPTS),
    ],
)
def test_a_lasting_fault_is_one_message_without_the_key(services, monkeypatch, fault, requests):
    monkeypatch.setenv("NCBI_API_KEY", "secret")
    services.faults["esearch.fcgi"] = [fault] * 9
    result = run("read", "--pubmed", "kinase")
    assert (result.exit_code, len(result.stderr.splitlines()), len(services.requests)) == (1, 1, requests)
    assert "secret" not in result.stderr


def test_a_request_that_fails_costs_only_its_own_records(services):
    for pmid in range(1, 211):
        services.add(pmid)
    services.faults["efetch.fcgi"] = [UNAVAILABLE] * ATTEMPTS
    result = run("read", "--pubmed", "kinase")
    assert (result.exit_code, ids_of(result)) == (1, list(range(10, 0, -1)))
    assert "200 records, from PMID:210 on, were not fetched" in result.stderr


def test_a_service_that_is_down_is_given_up_on(services):
    services.faults["efetch.fcgi"] = [UNAVAILABLE] * 100
    result = run("read", "--pmids", ",".join(map(str, range(1, 2001))))
    assert (result.exit_code, len(services.requests)) == (1, 3 * ATTEMPTS)


def test_an_unknown_pmid_is_named(services):
    services.add(1)
    result = run("read", "--pmids", "7,1")
    assert (ids_of(result), "PMID:7" in result.stderr, "1 skipped" in result.stderr) == ([1], True, True)
    assert run("read", "--pmids", "7").exit_code == 1


def test_searching_again_fetches_only_what_is_new_or_retracted(services, tmp_path):
    command = ("extract", "--pubmed", "kinase", "--db", tmp_path / "graph.db")
    services.add(1)
    services.add(2)
    assert run(*command).exit_code == 0
    services.requests.clear()
    services.add(2, retracted=True)
    services.add(3, abstract="In fibroblasts, gefitinib inhibits EGFR.")
    assert "1 already stored" in run(*command).stderr
    assert services.fetched() == [3, 2]
    [edge] = Graph(tmp_path / "graph.db").edges(relation="inhibits")
    assert (edge.documents, edge.retracted) == (2, 1)


def test_open_full_text_is_read_under_the_pmid_and_the_rest_as_abstracts(services):
    services.add(1, pmcid="PMC11", body="Ketoconazole inhibits CYP3A4.", retracted=True)
    services.add(2, pmcid="PMC22")
    services.add(3)
    result = run("read", "--pmids", "1 2 3", "--full-text")
    assert (result.exit_code, ids_of(result)) == (0, [1, 2, 3])
    assert ["CYP3A4" in document["text"] for document in documents_of(result)] == [True, False, False]
    assert documents_of(result)[0]["retracted"] is True
    assert result.stderr.count("no open full text") == 2


def test_full_text_that_failed_is_fetched_by_the_next_run_and_then_no_more(services, tmp_path):
    command = ("extract", "--pmids", "1", "--full-text", "--db", tmp_path / "graph.db")
    services.add(1, pmcid="PMC11", body="Ketoconazole inhibits CYP3A4.")
    services.faults["fullTextXML"] = [UNAVAILABLE] * ATTEMPTS
    assert [run(*command).exit_code for _ in range(3)] == [1, 0, 0]
    assert services.fetched() == [1, 1]
    assert "Ketoconazole inhibits CYP3A4." in {row.evidence.sentence for row in Graph(tmp_path / "graph.db").evidence()}


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("11\r\n22\r\n\r\n33", "utf-16"),
        ("PMID: 11, PMID:22; https://pubmed.ncbi.nlm.nih.gov/33/", "utf-8"),
        ('"PMID","Title"\n"11","In 2020, a\nstudy"\n"22","Two"\n"33","Three"\n', "utf-8-sig"),
        ("Year\tPubMed ID\n2020\t11\n2021\t22\n2022\t33\n", "utf-8"),
    ],
)
def test_pmid_files(tmp_path, content, encoding):
    (tmp_path / "ids").write_bytes(content.encode(encoding))
    told = []
    assert (read_pmids(str(tmp_path / "ids"), told.append), told) == (["PMID:11", "PMID:22", "PMID:33"], [])


def test_other_numbers_are_not_taken_for_pmids(tmp_path):
    (tmp_path / "ids").write_text("Searched in 2024\n11\n22\n")
    told = []
    assert read_pmids(str(tmp_path / "ids"), told.append) == ["PMID:11", "PMID:22"]
    assert [skipped.record for skipped in told] == ["Searched in 2024"]
    (tmp_path / "ids").write_text("Title,Year\nOne,2020\nTwo,2021\n")
    with pytest.raises(InterplayError, match="neither a list of PMIDs"):
        read_pmids(str(tmp_path / "ids"), told.append)
