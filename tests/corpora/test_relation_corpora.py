import gzip
import io
import tarfile
from dataclasses import replace
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay.corpora import mapping
from interplay.corpora.annotations import Reading
from interplay.corpora.relations import CORPORA
from interplay.corpora.relations.sentences import SentenceDocument, contiguous_spans
from interplay.records import ASPECTS, RELATIONS

BY_NAME = {corpus.name: corpus for corpus in CORPORA}


def write_files(root, name, contents):
    """Fill a corpus's files, in order. Those left over are empty."""
    corpus = BY_NAME[name]
    folder = root / corpus.folder
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in zip(corpus.files, [*contents, *[""] * len(corpus.files)], strict=False):
        if not (folder / file).exists():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content if isinstance(content, bytes) else gzip.compress(content.encode()))


def load(root, name, *splits):
    corpus = BY_NAME[name]
    return [annotated for split in splits for annotated in corpus.load(root / corpus.folder, split)]


def stated(annotated):
    mentions = annotated.document.mentions
    return {(mentions[s.source].text, mentions[s.target].text): s.reading for s in annotated.statements}


def denied(annotated, one, other):
    """What is denied for the first mentions with these texts."""
    texts = [mention.text for mention in annotated.document.mentions]
    pair = tuple(sorted((texts.index(one), texts.index(other))))
    kind = tuple(sorted(annotated.document.mentions[at].type for at in pair))
    return annotated.denied_pairs.get(pair, annotated.denied.get(kind, frozenset()))


def span(text, name):
    return text.index(name), text.index(name) + len(name)


def ddi_archive(documents):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, xml in documents.items():
            archive.writestr(f"DDICorpus/{path}", xml)
    return buffer.getvalue()


DDI_DOCUMENT = """<document id="DDI-MedLine.d1">
<sentence text="Two drugs.&#xd;&#xa;"/>
<sentence text="Avoid loop or thiazide diuretics with zorbital.">
<entity id="a" charOffset="6-9;23-31"/><entity id="b" charOffset="14-31"/><entity id="c" charOffset="38-45"/>
<pair e1="a" e2="b" ddi="false"/><pair e1="a" e2="c" ddi="true" type="advise"/></sentence></document>"""


def test_ddi_offsets_pieces_and_labels(tmp_path):
    files = {
        "Test/Test for DDI Extraction task/MedLine/77.xml": DDI_DOCUMENT,
        "Test/Test for DrugNER task/MedLine/78.xml": DDI_DOCUMENT,
    }
    write_files(tmp_path, "ddi2013", [ddi_archive(files)])
    [annotated] = load(tmp_path, "ddi2013", "test")
    assert annotated.document.id == "PMID:77"
    assert [mention.text for mention in annotated.document.mentions] == ["loop", "thiazide diuretics", "zorbital"]
    assert stated(annotated)["loop", "zorbital"].relations == {"ddi-advice"}
    assert denied(annotated, "loop", "thiazide diuretics") == mapping.DDI
    assert load(tmp_path, "ddi2013", "train", "dev") == []


def chemprot_tables(pmid, title, labels):
    names = [("T1", "CHEMICAL", "Zorbital"), ("T2", "GENE-Y", "KIN1"), ("T3", "GENE-N", "KIN2")]
    return [
        f"{pmid}\t{title}\tNo abstract.\n",
        "".join(
            "{}\t{}\t{}\t{}\t{}\t{}\n".format(pmid, id_, kind, *span(title, name), name) for id_, kind, name in names
        ),
        "".join(f"{pmid}\t{label}\tArg1:T1\tArg2:{target}\n" for target, label in labels),
    ]


@pytest.mark.parametrize(
    ("title", "label", "relations", "aspects"),
    [
        ("Zorbital blocks KIN1, unlike KIN2.", "INHIBITOR", {"inhibits"}, {"activity"}),
        ("Zorbital blocks KIN1 phosphorylation by KIN2.", "INHIBITOR", {"inhibits", "downregulates"}, set(ASPECTS)),
        ("Zorbital raises KIN1 mRNA, unlike KIN2.", "INDIRECT-UPREGULATOR", {"upregulates"}, {"amount"}),
    ],
)
def test_chemprot_readings(tmp_path, title, label, relations, aspects):
    write_files(tmp_path, "chemprot", chemprot_tables(5, title, [("T2", f"CPR:4\tY \t{label}")]))
    [annotated] = load(tmp_path, "chemprot", "train")
    reading = stated(annotated)["Zorbital", "KIN1"]
    assert (reading.relations, reading.aspects, reading.directed) == (relations, aspects, True)


def test_chemprot_denies_no_binding_behind_an_inhibitor_and_marks_negation(tmp_path):
    labels = [("T2", "CPR:4\tY \tINHIBITOR"), ("T3", "CPR:10\tN \tNOT")]
    write_files(tmp_path, "chemprot", chemprot_tables(5, "Zorbital blocks KIN1 but not KIN2.", labels))
    [annotated] = load(tmp_path, "chemprot", "train")
    assert "binds" not in denied(annotated, "Zorbital", "KIN1")
    assert "activates" in denied(annotated, "Zorbital", "KIN1")
    assert stated(annotated)["Zorbital", "KIN2"].assertions == {"negated"}
    assert denied(annotated, "KIN1", "KIN2") == set()


def test_drugprot_leaves_out_chemprots_abstracts(tmp_path):
    shared, own = (chemprot_tables(pmid, "Zorbital blocks KIN1 and KIN2.", [("T2", "INHIBITOR")]) for pmid in (5, 6))
    write_files(tmp_path, "chemprot", [""] * 6 + shared)
    write_files(tmp_path, "drugprot", shared + own)
    assert [annotated.document.id for annotated in load(tmp_path, "drugprot", "train")] == ["PMID:6"]


@pytest.mark.parametrize(
    ("text", "is_stated"),
    [
        ("KIN1 binds to KIN2.", True),
        ("We purified a complex of KIN1 and KIN2.", True),
        ("KIN1 is a homologue that binds like KIN2.", False),
        ("KIN1 (KIN2) is large.", False),
        ("KIN1 does not bind KIN2.", False),
    ],
)
def test_bioinfer_positives_that_are_no_interaction_stay_unlabelled(tmp_path, text, is_stated):
    entities = "".join('<entity id="{}" charOffset="{}-{}"/>'.format(n, *span(text, n)) for n in ("KIN1", "KIN2"))
    sentence = f'<sentence text="{text}">{entities}<interaction e1="KIN1" e2="KIN2"/></sentence>'
    xml = f'<corpus source="BioInfer"><document origId="9">{sentence}</document></corpus>'
    write_files(tmp_path, "bioinfer", [xml, "<corpus/>"])
    [annotated] = load(tmp_path, "bioinfer", "train")
    assert bool(annotated.statements) == is_stated
    assert is_stated or denied(annotated, "KIN1", "KIN2") == set()


def test_biored_states_only_what_one_place_must_say(tmp_path):
    title = "A study of kinases."
    abstract = "KIN2 is raised by KIN1 near Kinase One and KIN9. KIN3 met KIN4. Later Kin3 met Kin4."
    names = {"KIN2": 2, "KIN1": 1, "Kinase One": 1, "KIN9": 9, "KIN3": 3, "KIN4": 4, "Kin3": 3, "Kin4": 4}
    lines = [f"7|t|{title}", f"7|a|{abstract}"]
    for name, concept in names.items():
        lines.append("7\t{}\t{}\t{}\tGeneOrGeneProduct\t{}".format(*span(f"{title} {abstract}", name), name, concept))
    lines += ["7\tPositive_Correlation\t2\t1\tNovel", "7\tBind\t3\t4\tNo", "7\t2\t1\tSubject:1"]
    write_files(tmp_path, "biored", ["", "\n".join(lines)])
    [annotated] = load(tmp_path, "biored", "test")
    assert stated(annotated) == {
        ("KIN1", "KIN2"): replace(mapping.BIORED_MOLECULAR["Positive_Correlation"], directed=True)
    }
    assert denied(annotated, "KIN3", "KIN4") == denied(annotated, "KIN2", "Kinase One") == set()
    assert {"binds", "associated"} <= denied(annotated, "KIN2", "KIN9")
    assert denied(annotated, "KIN1", "Kinase One") == set(RELATIONS)


def label_sentence(text, kind, trigger, precipitant, affected, extra=""):
    def entity(name, kind):
        return '<entity id="{0}" text="{0}" type="{1}" charOffset="{2}:{3}"/>'.format(name, kind, *span(text, name))

    drugs = "".join(entity(name, "Drug") for name in ("zorbital", "quelline", "azoles") if name in text)
    roles = {"hasPrecipitant": precipitant, "hasObject": affected}
    relations = "".join(f'<relation type="{role}"><entity id="{name}"/></relation>' for role, name in roles.items())
    interaction = f'<drugInteraction><interaction trigger="{trigger}">{relations}</interaction></drugInteraction>'
    return f'<sentence text="{text}">{drugs}{entity(trigger, kind)}{interaction}{extra}</sentence>'


def test_drug_labels_give_direction_sign_and_the_implied_product(tmp_path):
    copied = "Take zorbital with quelline only with caution."
    sentences = [
        label_sentence(
            "The level of quelline rises with azoles such as zorbital.",
            "Increase_Interaction",
            "level",
            "azoles",
            "quelline",
            '<drugClassMembership drug="zorbital" drugClass="azoles"/>',
        ),
        label_sentence(
            "Avoid zorbital.",
            "Caution_Interaction",
            "Avoid",
            "zorbital",
            "x",
            '<pair ddi="true" e1="labelDrug" e2="zorbital"/>',
        ),
        label_sentence(copied, "Caution_Interaction", "caution", "zorbital", "quelline"),
    ]
    xml = f'<document setID="s"><labelDrug name="Quellex"/>{"".join(sentences)}</document>'.encode()
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo("s.xml")
        member.size = len(xml)
        archive.addfile(member, io.BytesIO(xml))
    ddi = {"Train/DrugBank/a.xml": f'<document id="d"><sentence text="{copied}"/></document>'}
    write_files(tmp_path, "nlm_ddi_cd", [buffer.getvalue(), ddi_archive(ddi)])

    [annotated] = load(tmp_path, "nlm_ddi_cd", "train", "dev")
    assert stated(annotated) == {
        ("azoles", "quelline"): mapping.NLM_DDI["Increase"],
        ("zorbital", "quelline"): mapping.NLM_DDI["Increase"],
        ("zorbital", "Quellex"): mapping.NLM_DDI["Caution"],
    }
    assert copied not in annotated.document.text
    assert annotated.document.mentions[0].span is None
    assert annotated.document.sections[-1].implies_subject


def test_pk_corpus_reads_roles_and_negation_from_broken_markup(tmp_path):
    article = """<article><bibliomisc>MEDLINE:4</bibliomisc>
<annotation ddi="(quelline, zorbital, DDI)(azolide, quelline, NDDI)">
<sentence>The AUC of <cons sem="G_DRUG" type="substrate_1">quelline</cons> fell (P &lt; 0.05) <sem="G_X">with</cons> \
<cons sem = "G_DRUG" type="inducer_1">zorbital</cons>.</sentence></annotation>
<annotation ddi="(azolide, mirtol,NDDI)"><sentence><cons sem="G_DRUG">Azolide</cons> did not affect \
<cons sem="G_DRUG" lex="mirtol">MT</cons>.</sentence></annotation></article>"""
    write_files(tmp_path, "pk_corpus", [article])
    [annotated] = load(tmp_path, "pk_corpus", "train")
    assert annotated.document.title == "The AUC of quelline fell (P < 0.05) with zorbital."
    readings = stated(annotated)
    assert readings.keys() == {("zorbital", "quelline"), ("Azolide", "MT")}
    assert (readings["zorbital", "quelline"].directed, readings["zorbital", "quelline"].signs) == (True, {-1})
    assert readings["Azolide", "MT"].assertions == {"negated"}


@given(st.lists(st.tuples(st.text("ab \n", max_size=6), st.text("xyβ", min_size=1, max_size=4)), min_size=1))
def test_gathered_mentions_keep_their_text(parts):
    built = SentenceDocument("d")
    for before, name in parts:
        built.add(f"{before}{name}.", [([(len(before), len(before) + len(name))], "protein")])
    document = built.annotated({}).document
    assert document.text.startswith(f"{document.title} ")
    assert [document.text[m.start : m.end] for m in document.mentions] == [name for _, name in parts]


def test_names_in_pieces_stay_distinct():
    assert contiguous_spans([[(0, 4), (20, 29)], [(8, 11), (20, 29)]]) == [(0, 4), (8, 11)]
    assert contiguous_spans([[(0, 4), (20, 29)], [(0, 12)], [(14, 29)]])[0] == (0, 29)


def test_every_reading_is_in_the_vocabulary():
    tables = [value for value in vars(mapping).values() if isinstance(value, dict)]
    readings = [value for table in tables for value in table.values() if isinstance(value, Reading)]
    assert len(readings) > 40
    for reading in readings:
        assert reading.relations and reading.relations <= RELATIONS.keys()
        assert reading.aspects and reading.aspects <= set(ASPECTS)
