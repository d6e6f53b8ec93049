import pytest

from interplay.records import Document, GivenRelation, Mention


@pytest.mark.parametrize(
    ("text", "kind", "given", "taxon", "expected"),
    [
        ("p53", "protein", "5604", None, ("HGNC:6840", "MAP2K1")),
        ("MEK1", "protein", "NCBIGene:5604", None, ("HGNC:6840", "MAP2K1")),
        ("both", "protein", "5594;5595", None, ("FPLX:ERK", "ERK")),
        ("both", "protein", "7157,5604", None, ("HGNC:11998,HGNC:6840", "both")),
        ("p53", "protein", "22059", 10090, ("HGNC:11998", "TP53")),
        ("Rad51", "protein", "856831", None, ("NCBIGene:856831", "Rad51")),
        ("Rad51", "protein", None, 559292, (None, "Rad51")),
        ("ASA", "chemical", "D001241", None, ("MESH:D001241", "Aspirin")),
        ("aspirin", "chemical", "-1", None, ("MESH:D001241", "Aspirin")),
        ("aspirin", "chemical", "CHEBI:15365", None, ("CHEBI:15365", "aspirin")),
    ],
)
def test_a_given_identifier_is_kept_as_a_curie(linker, text, kind, given, taxon, expected):
    document = Document("test", "", text, (Mention(text, 0, len(text), kind, given, None, taxon),))
    (mention,) = linker.link(document).mentions
    assert (mention.id, mention.name, mention.taxon) == (*expected, taxon)


def test_given_relations_follow_their_mentions(linker):
    mentions = (Mention("MEK1", 0, 4, "protein", "5604"), Mention("ERK2", 5, 9, "protein", "5594"))
    document = Document("test", "", "MEK1 ERK2", mentions, relations=(GivenRelation("Bind", "5604", "5594"),))
    assert linker.link(document).relations == (GivenRelation("Bind", "HGNC:6840", "HGNC:6871"),)


@pytest.mark.parametrize(
    ("ingredient", "expected"), [("warfarin", ("MESH:D014859", "Warfarin")), ("zorbatinib", (None, "zorbatinib"))]
)
def test_a_labels_product_is_its_ingredient(linker, ingredient, expected):
    mentions = (Mention("Thinnerol", None, None, "chemical", name=ingredient), Mention("THINNEROL", 0, 9, "chemical"))
    linked = linker.link(Document("test", "", "THINNEROL is potent.", mentions))
    assert [(mention.id, mention.name) for mention in linked.mentions] == [expected] * 2
