import pytest


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("Mouse {Trp53} binds {Mdm2}.", ["TP53", "MDM2"]),
        ("In yeast, {Rad51} binds {Rad52}.", [None, None]),
        ("Arabidopsis {ATM} activates {BRCA1}.", [None, None]),
        ("We studied Drosophila wings. {Akt} inhibits {Myc}.", [None, None]),
        ("In Escherichia coli, {RelA} binds {DnaK}.", [None, None]),
        ("Human {RAD51} complements yeast {Rad51}.", ["RAD51", None]),
        ("{Rad51} of S. cerevisiae resembles {RAD51} of humans.", [None, "RAD51"]),
        ("HIV-1 {Tat} binds {cyclin T1}.", [None, "CCNT1"]),
        ("Salmonella activates {NLRC4} and {caspase-1}.", ["NLRC4", "CASP1"]),
        ("In a yeast two-hybrid screen, {RAD51} bound {BRCA2}.", ["RAD51", "BRCA2"]),
        ("{PTEN} expressed in E. coli binds {PCNA}.", ["PTEN", "PCNA"]),
        ("In Xenopus oocytes, {KCNE1} slowed {KCNQ1}.", ["KCNE1", "KCNQ1"]),
        ("{Mec1} phosphorylates {Rad53}.", [None, None]),
        ("{Cdc28} phosphorylates {Sic1}.", [None, None]),
        ("{Chk1} phosphorylates {Cdc25C}.", ["CHEK1", "CDC25C"]),
        ("{recA} was deleted.", [None]),
    ],
)
def test_only_a_mammals_gene_gets_a_human_id(names, markup, expected):
    assert names(markup) == expected


@pytest.mark.parametrize(
    ("markup", "taxon"),
    [
        ("Mouse {Trp53}", 10090),
        ("In S. cerevisiae, {Snf1} is a kinase.", 4932),
        ("In yeast, {Snf1} is a kinase.", None),
        ("A rabbit antibody found {p53}.", None),
        ("{p53}", None),
        ("Mouse {axolemmal rivetin}", None),
    ],
)
def test_the_taxon_is_given_where_the_text_says_it(link, markup, taxon):
    assert link(markup)[0].taxon == taxon
