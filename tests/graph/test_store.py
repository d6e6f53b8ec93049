import itertools
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.graph import Graph
from interplay.graph.store import Store
from interplay.records import Document, Mention

CLAIM = "MEK1 activates ERK2"


def deletion(identifier, **facts):
    return Document(identifier, "", "", deleted=True, **facts), []


@pytest.fixture
def in_any_order(make, tmp_path):
    """The documents behind each edge, which must be the same in every order and batch size."""

    def outcome(*results):
        seen = []
        for number, (order, batch) in enumerate(itertools.product(itertools.permutations(results), (1, 100))):
            path = tmp_path / f"{number}.db"
            make.store(path, list(order), batch=batch)
            assert make.store(path, list(order)) == []
            with Graph(path).view() as view:
                edges = list(view.edges())
                references = [sorted(view.support(edge).references) for edge in edges]
            assert [edge.documents for edge in edges] == list(map(len, references))
            seen.append(dict(zip(make.claims(edges), references, strict=True)))
        assert all(other == seen[0] for other in seen)
        return seen[0]

    return outcome


def test_evidence_comes_back_as_it_went_in(make, graph_of):
    document, (first, second) = make.paper("PMID:1", "MEK1 binds ERK2", "aspirin ddi-effect Cdc28", year=1999)
    second = replace(
        second, source=replace(second.source, start=None, end=None), target=replace(second.target, taxon=4932)
    )
    stored = graph_of((document, [first, second])).evidence()
    assert {row.evidence for row in stored} == {first, second}
    assert {(row.model, row.settings, row.year) for row in stored} == {("model-1", '{"entities": "predict"}', 1999)}


def test_spellings_meet_in_one_edge_and_documents_count_once(make, graph_of):
    (edge,) = graph_of(make.paper("PMID:1", CLAIM, CLAIM), make.paper("PMID:2", "MKK1 activates ERK2")).edges()
    assert (edge.source.id, edge.documents, edge.statements) == ("HGNC:6840", 2, 3)
    assert edge.confidence == pytest.approx(1 - 0.2 * 0.2)


def test_unlinked_names_meet_by_spelling_within_a_taxon(make, graph_of):
    document, (row,) = make.paper("PMID:3", "Zq-9 binds ERK2")
    yeast = (document, [replace(row, source=replace(row.source, taxon=4932))])
    graph = graph_of(make.paper("PMID:1", "Zq-9 binds ERK2"), make.paper("PMID:2", "ERK2 binds ZQ9"), yeast)
    assert [(edge.target.linked, edge.target.taxon, edge.documents) for edge in graph.edges()] == [
        (False, None, 2),
        (False, 4932, 1),
    ]


def test_a_node_has_no_edge_to_itself(make, tmp_path):
    with Store(tmp_path / "a.db") as store:
        store.add(store.begin_run("m", {}), [make.paper("PMID:1", "MEK1 binds MKK1")])
    assert store.changes.self_relations == 1
    assert Graph(tmp_path / "a.db").edges(min_documents=0) == []


def test_a_paper_under_three_ids_counts_once(make, in_any_order):
    assert in_any_order(
        make.paper("DOI:10.1/x", CLAIM),
        make.paper("PMCID:PMC7", CLAIM),
        make.paper("PMID:1", CLAIM, other_ids=("DOI:10.1/x", "PMCID:PMC7")),
    ) == {"MAP2K1 activates MAPK1": ["PMID:1"]}


def test_a_copy_of_a_file_counts_once(make, in_any_order):
    document, evidence = make.paper("a.txt", *[CLAIM] * 15)
    copy = replace(document, id="b.txt"), [replace(row, document="b.txt") for row in evidence]
    assert in_any_order((document, evidence), copy) == {"MAP2K1 activates MAPK1": ["b.txt"]}


def test_two_pmids_that_share_a_doi_stay_two_papers(make, in_any_order):
    papers = [make.paper(f"PMID:{n}", CLAIM, other_ids=("DOI:10.1/meeting",)) for n in (1, 2)]
    assert in_any_order(*papers, make.paper("DOI:10.1/meeting", CLAIM)) == {
        "MAP2K1 activates MAPK1": ["PMID:1", "PMID:2"]
    }


def test_a_repackaged_label_is_no_second_source(make, in_any_order):
    claim = "aspirin ddi-effect warfarin"
    original = make.paper("SPL:a", claim, other_ids=("NDC:1", "NDC:2"), version=11)
    repackaged = [make.paper(f"SPL:r{n}", claim, other_ids=(f"NDC:{n}",), version=2) for n in (1, 2)]
    assert in_any_order(original, *repackaged) == {"Aspirin ddi-effect Warfarin": ["SPL:a"]}


def test_the_higher_version_wins(make, in_any_order):
    old, new = make.paper("PMID:1", CLAIM, version=1), make.paper("PMID:1", "BRAF binds ERK2", version=2)
    assert in_any_order(old, new) == {"BRAF binds MAPK1": ["PMID:1"]}


@pytest.mark.parametrize("full_text_id", ["PMID:1", "PMCID:PMC7"])
def test_full_text_is_not_displaced_by_abstract_or_title(make, in_any_order, full_text_id):
    full = make.paper(full_text_id, "BRAF binds ERK2", body=True, other_ids=("PMID:1",))
    abstract, title = make.paper("PMID:1", CLAIM, version=2), make.paper("PMID:1", version=2)
    assert in_any_order(full, abstract, title) == {"BRAF binds MAPK1": [full_text_id]}


@pytest.mark.parametrize(("name", "versions"), [("notes.txt", (None, None)), ("SPL:a", (1, 2))])
def test_a_file_or_label_that_became_shorter_is_still_replaced(make, graph_of, name, versions):
    graph_of(make.paper(name, *[CLAIM] * 200, version=versions[0]))
    assert make.claims(graph_of(make.paper(name, "BRAF binds ERK2", version=versions[1])).edges()) == [
        "BRAF binds MAPK1"
    ]


def test_the_publishers_record_beats_a_reference_managers_copy(make, in_any_order):
    copy = make.paper("PMID:1", "BRAF binds ERK2")
    assert in_any_order(make.paper("PMID:1", CLAIM, version=1), copy) == {"MAP2K1 activates MAPK1": ["PMID:1"]}


@pytest.mark.parametrize("notice", [deletion("PMID:1"), (Document("PMID:1", "T", "T", retracted=True), [])])
def test_a_notice_reaches_the_paper_under_its_other_id(make, in_any_order, notice):
    full = make.paper("DOI:10.1/x", CLAIM, body=True)
    assert in_any_order(full, make.paper("PMID:1", CLAIM, other_ids=("DOI:10.1/x",)), notice) == {}


def test_deleting_an_old_version_spares_the_new(make, in_any_order):
    papers = make.paper("PMID:1", CLAIM, version=2), deletion("PMID:1", version=1)
    assert in_any_order(*papers) == {"MAP2K1 activates MAPK1": ["PMID:1"]}


def test_deleting_a_duplicate_pmid_spares_the_other(make, in_any_order):
    papers = [make.paper(f"PMID:{n}", CLAIM, other_ids=("DOI:10.1/x",)) for n in (1, 2)]
    assert in_any_order(*papers, deletion("PMID:2")) == {"MAP2K1 activates MAPK1": ["PMID:1"]}


def test_a_deletion_removes_the_text(make, graph_of):
    graph_of(make.paper("PMID:1", CLAIM))
    graph = graph_of(deletion("PMID:1"))
    assert graph.evidence(include_retracted=True) == []
    assert graph.summary() == dict.fromkeys(graph.summary(), 0) | {"deleted": 1}


def test_a_revision_wins_even_if_its_worker_finishes_first(make, tmp_path):
    old, revised = make.paper("PMID:1", CLAIM, version=1), make.paper("PMID:1", "BRAF binds ERK2", version=1)
    for returned in ((revised, old), (old, revised), (revised, old)):  # a first run, then the same one again
        with Store(tmp_path / "a.db") as store:
            run = store.begin_run("m", {})
            assert store.pending(run, [old[0]]) + store.pending(run, [revised[0]]) == [old[0], revised[0]]
            for result in returned:
                store.add(run, [result])
        assert make.claims(Graph(tmp_path / "a.db").edges()) == ["BRAF binds MAPK1"]


def test_predicted_mentions_are_no_change_but_given_ones_are(make, tmp_path):
    document, evidence = make.paper("PMID:1", CLAIM)
    annotated = replace(document, mentions=(Mention("Study", 0, 5, "protein"),))
    with Store(tmp_path / "a.db") as store:
        run = store.begin_run("m", {})
        store.pending(run, [document])
        store.add(run, [(annotated, evidence)])
        assert store.pending(run, [document]) == []
        assert store.pending(run, [annotated]) == [annotated]


def test_a_new_model_replaces_the_old_ones_evidence(make, tmp_path):
    document, evidence = make.paper("PMID:1", CLAIM, "BRAF binds ERK2")
    make.store(tmp_path / "a.db", [(document, evidence)])
    assert make.store(tmp_path / "a.db", [(document, evidence[1:])], model="model-2") == ["PMID:1"]
    assert [(row.evidence, row.model) for row in Graph(tmp_path / "a.db").evidence()] == [(evidence[1], "model-2")]


def test_known_ids_spare_a_search_from_fetching(make, tmp_path):
    ids = ["PMID:1", "PMCID:PMC1", "PMID:2", "PMID:3", "PMID:4"]
    papers = [make.paper("PMID:1", CLAIM, other_ids=("PMCID:PMC1",)), make.paper("PMID:2", CLAIM, body=True)]
    with Store(tmp_path / "a.db") as store:
        run = store.begin_run("m", {})
        store.add(run, [*papers, deletion("PMID:3")])
        assert store.known_ids(run, ids) == set(ids[:4])
        assert store.known_ids(run, ids, full_text=True) == {"PMID:2", "PMID:3"}
        assert store.known_ids(store.begin_run("other", {}), ids) == {"PMID:3"}


def test_text_that_utf8_cannot_hold_costs_one_character(make, graph_of):
    (stored,) = graph_of(make.paper("PMID:1", "Zq\ud8009 binds ERK2", opening="\x00\ud800")).evidence()
    assert stored.evidence.sentence == "\x00? Zq?9 binds ERK2."


IDS = ["PMID:1", "PMID:2", "PMCID:PMC1", "DOI:a", "DOI:b"]
RECORDS = st.lists(
    st.tuples(st.sampled_from(IDS), st.sets(st.sampled_from(IDS[2:]), max_size=2), st.integers(0, 9), st.booleans()),
    max_size=8,
)


@given(records=RECORDS, shuffler=st.randoms(), batch=st.integers(1, 4))
def test_any_order_gives_the_same_graph_and_totals_match_a_recount(make, tmp_path_factory, records, shuffler, batch):
    sentences = [CLAIM, ("MEK1 inhibits ERK2", {"confidence": 0.6}), (CLAIM, {"assertion": "negated"})]
    results = [
        deletion(name)
        if kind == 9
        else make.paper(
            name,
            *sentences[kind % 3 :],
            other_ids=tuple(others),
            version=n + 1,
            body=body,
            retracted=kind == 8,
            year=2000,
        )
        for n, (name, others, kind, body) in enumerate(records)
    ]
    folder = tmp_path_factory.mktemp("order")
    make.store(folder / "a.db", results)
    shuffler.shuffle(results)
    make.store(folder / "b.db", results, batch=batch)
    one, other = Graph(folder / "a.db"), Graph(folder / "b.db")
    assert one.evidence(include_retracted=True) == other.evidence(include_retracted=True)
    assert other.edges(min_documents=0) == other.edges(min_documents=0, since=1900) == one.edges(min_documents=0)
