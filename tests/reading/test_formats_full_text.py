"""JATS articles and drug labels."""

import json

from interplay.records import Mention

JATS = """<article xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>
<article-id pub-id-type="pmc">55</article-id><article-id pub-id-type="doi">10.1000/a</article-id>
<title-group><article-title>On <italic>TP53</italic></article-title></title-group><aff>A Laboratory</aff>
<permissions><copyright-statement>A Press</copyright-statement></permissions><abstract><p>In short.</p></abstract>
</article-meta></front><body>
<sec><title>2. Results and Discussion</title><p>MDM2 binds p53<sup><xref ref-type="bibr">12</xref>,<xref
ref-type="bibr">13</xref></sup> and p73<xref ref-type="bibr">4</xref>,<xref ref-type="bibr">5</xref> <fig><label>Figure
1</label><caption><p>A blot.</p></caption></fig>in Ca<sup>2+</sup> [<xref ref-type="bibr">6</xref>].</p>
<sec><title>Akt acts first</title><p>It does.</p><table-wrap><table><tr><td>12</td><td>Akt activates MDM2 here</td></tr>
</table></table-wrap></sec></sec>
<sec><title>Competing interests</title><p>None.</p></sec></body>
<back><ack><p>Thanks.</p></ack><ref-list><ref><article-title>Ras binds Raf</article-title></ref></ref-list></back>
<sub-article><body><p>A review.</p></body></sub-article></article>"""


def test_jats_sections_without_citations_references_or_affiliations(outcome_of):
    outcome = outcome_of(JATS)
    assert outcome.mined == [
        ("title", "On TP53"),
        ("abstract", "In short."),
        ("results", "2. Results and Discussion\nMDM2 binds p53 and p73 in Ca2+ [6].\nAkt acts first\nIt does."),
        ("figure", "A blot."),
        ("table", "Akt activates MDM2 here"),
    ]
    assert (outcome.documents[0].id, outcome.documents[0].other_ids) == ("PMCID:PMC55", ("DOI:10.1000/a",))
    assert outcome.notices == []


def test_jats_without_a_body_says_so(outcome_of):
    outcome = outcome_of(JATS[: JATS.index("<body>")] + "</article>")
    assert outcome.mined == [("title", "On TP53"), ("abstract", "In short.")]
    assert "no full text" in outcome.notices[0].reason


def spl(set_id, code, source_code=""):
    return f"""<document xmlns="urn:hl7-org:v3"><effectiveTime value="20200101"/><setId root="{set_id}"/>
<versionNumber value="3"/><component><structuredBody>
<component><section><code code="48780-1"/><subject><manufacturedProduct><manufacturedProduct><code code="{code}"/>
<name>Brandex<suffix/></name><asEquivalentEntity><definingMaterialKind><code code="{source_code}"/>
</definingMaterialKind></asEquivalentEntity><ingredient classCode="ACTIM"><ingredientSubstance><name>warfarin
sodium</name><activeMoiety><activeMoiety><name>WARFARIN</name></activeMoiety></activeMoiety></ingredientSubstance>
</ingredient></manufacturedProduct></manufacturedProduct></subject></section></component>
<component><section><code code="42232-9" displayName="PRECAUTIONS SECTION"/><text>Take care.</text>
<component><section><code code="34073-7"/><component><section><code code="42229-5"/><text>
<paragraph>Fluconazole <content>raises</content> exposure.</paragraph>
<table><tbody><tr><td>Rifampin</td><td><paragraph>Lowers exposure.</paragraph></td></tr></tbody></table>
</text></section></component></section></component></section></component>
<component><section><code code="51945-4"/><text>30 tablets</text></section></component>
</structuredBody></component></document>"""


def test_a_labels_product_is_the_subject_of_its_interaction_section(outcome_of):
    outcome = outcome_of(spl("AB-1", "1111-222"))
    (label,) = outcome.documents
    assert outcome.mined == [
        ("title", "Brandex"),
        ("precautions", "Take care."),
        ("drug interactions", "Fluconazole raises exposure.\nRifampin: Lowers exposure."),
    ]
    assert [section.implies_subject for section in label.sections] == [False, False, True]
    assert label.mentions == (Mention("Brandex", None, None, "chemical", name="warfarin"),)
    assert (label.id, label.version, label.year) == ("SPL:ab-1", 3, 2020)


def test_a_repackaged_label_shares_an_id_with_its_source_alone(outcome_of):
    source, copy, other = (
        set(outcome_of(label).documents[0].other_ids)
        for label in (spl("a", "1111-222"), spl("b", "3333-444", "1111-222"), spl("c", "5555-666"))
    )
    assert source & copy
    assert not other & (source | copy)


def openfda(facts):
    interactions = "Drug Interactions Fluconazole raises the exposure to this drug."
    label = {
        "set_id": "ab-1",
        "version": "3",
        "spl_product_data_elements": ["Warfarin Sodium warfarin sodium LACTOSE"],
        "precautions": [f"Take care. {interactions} Tell a doctor."],
        "drug_interactions": [interactions],
        "drug_interactions_table": ["<table></table>"],
        "openfda": facts,
    }
    return json.dumps({"meta": {"results": {"total": 1}}, "results": [label]}, indent=1)


def test_openfda_reads_a_subsection_once(outcome_of):
    outcome = outcome_of(openfda({"brand_name": ["Brandex"], "substance_name": ["WARFARIN", "ASPIRIN"]}))
    assert outcome.mined[1:] == [
        ("drug interactions", "Drug Interactions Fluconazole raises the exposure to this drug."),
        ("precautions", "Take care.\nTell a doctor."),
    ]
    assert [mention.text for mention in outcome.documents[0].mentions] == ["warfarin", "aspirin"]


def test_openfda_facts_of_another_label_are_not_used(outcome_of):
    (label,) = outcome_of(openfda({"spl_set_id": ["other"], "brand_name": ["Other"]})).documents
    assert [mention.text for mention in label.mentions] == ["Warfarin Sodium"]
