"""The words by which texts name organisms."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Organism:
    #: "mammal", or a group of non-mammals that tend to share gene names.
    group: str
    #: The NCBI Taxonomy id, where the word means one species.
    taxon: int | None = None


MAMMAL = "mammal"
#: Groups whose papers are often about the genes of their mammalian host.
PATHOGENS = frozenset({"bacterium", "virus", "parasite"})

_MAMMALS = {
    9606: "human humans sapiens",
    10090: "mouse mice murine musculus",
    10116: "rat rats norvegicus",
    9913: "bovine cow cows cattle taurus",
    9823: "porcine swine piglets scrofa",
    9986: "rabbit rabbits",
    9615: "canine dog dogs",
    9940: "ovine sheep",
    None: "mammalian mammal mammals rodent rodents hamster hamsters monkey monkeys macaque macaques primate primates "
    "pig pigs goat goats equine horse horses feline",
}
_NON_MAMMALS: dict[str, dict[int | None, str]] = {
    "fungus": {
        4932: "cerevisiae saccharomyces",
        4896: "pombe schizosaccharomyces",
        5476: "albicans",
        None: "yeast yeasts fungus fungi fungal candida aspergillus neurospora cryptococcus neoformans fusarium "
        "magnaporthe kluyveromyces pichia ustilago emericella nidulans fumigatus crassa",
    },
    "plant": {
        3702: "arabidopsis thaliana",
        4530: "rice oryza",
        4577: "maize zea",
        None: "plant plants seedling seedlings wheat barley tomato potato soybean nicotiana medicago brassica solanum "
        "lycopersicon triticum hordeum pisum populus poplar physcomitrella chlamydomonas alga algae chloroplast "
        "chloroplasts auxin petunia grapevine",
    },
    "insect": {
        7227: "drosophila melanogaster",
        None: "fly flies insect insects mosquito mosquitoes anopheles aedes bombyx silkworm tribolium honeybee locust "
        "shrimp crayfish",
    },
    "worm": {6239: "elegans caenorhabditis", None: "nematode nematodes worm worms planarian planarians"},
    "fish": {
        7955: "zebrafish danio rerio",
        None: "medaka trout salmon carp goldfish tilapia catfish teleost teleosts fugu fishes",
    },
    "amphibian": {None: "xenopus laevis frog frogs tadpole tadpoles axolotl newt amphibian"},
    "bird": {9031: "chicken chickens chick chicks gallus broiler broilers", None: "quail duck ducks"},
    "other": {None: "dictyostelium tetrahymena urchin aplysia ciona ascidian hydra oyster"},
    "bacterium": {
        562: "coli escherichia",
        1423: "subtilis",
        None: "bacterium bacteria bacterial bacillus salmonella typhimurium pseudomonas aeruginosa staphylococcus "
        "aureus streptococcus mycobacterium mycobacteria mycobacterial helicobacter pylori vibrio listeria yersinia "
        "shigella klebsiella neisseria haemophilus legionella clostridium streptomyces lactococcus lactobacillus "
        "caulobacter campylobacter borrelia chlamydia enterococcus acinetobacter agrobacterium rhizobium xanthomonas "
        "synechocystis synechococcus cyanobacteria cyanobacterium thermus archaea archaeal sulfolobus operon operons",
    },
    "parasite": {
        5833: "falciparum",
        None: "plasmodium trypanosoma trypanosome trypanosomes brucei cruzi leishmania toxoplasma gondii giardia "
        "entamoeba schistosoma",
    },
    "virus": {
        None: "virus viruses viral hiv siv htlv hpv hbv hcv ebv hsv hcmv kshv sars influenza papillomavirus "
        "herpesvirus cytomegalovirus adenovirus coronavirus vaccinia phage bacteriophage"
    },
}

ORGANISMS: dict[str, Organism] = {
    word: Organism(group, taxon)
    for group, taxa in {MAMMAL: _MAMMALS, **_NON_MAMMALS}.items()
    for taxon, words in taxa.items()
    for word in words.split()
}
MAMMAL_WORDS = tuple(word for word, organism in ORGANISMS.items() if organism.group == MAMMAL)
MAMMAL_TAXA = frozenset(filter(None, _MAMMALS)) | {9544, 9598, 10029, 10036, 10141, 9541, 9685, 9796, 9925}

#: Words that show a mammalian setting without naming the animal.
MAMMALIAN_SETTING = frozenset(
    """patient patients women men children volunteers cancer cancers carcinoma leukemia lymphoma melanoma hela hek
    hek293 hek293t 293t jurkat cho macrophage macrophages monocyte monocytes lymphocyte lymphocytes neutrophil
    neutrophils platelet platelets fibroblasts keratinocytes hepatocytes endothelial placenta lps
    lipopolysaccharide""".split()  # noqa: SIM905
)
#: Genes of well-studied viruses whose names are also those of human genes.
VIRAL_GENES = frozenset(
    """tat rev nef vif vpr vpu gag pol env tax rex gp120 gp41 gp160 p24 p17 p6 p7 rt in pr ca ma nc np ha na pa pb1 pb2
    m1 m2 ns1 ns2 ns3 ns4 ns5 e1 e2 e4 e5 e6 e7 l1 l2 e1a e1b lmp1 lmp2 lana ie1 ie2 vp1 vp2 vp3 vp16 hbx core spike
    s n m e x gb gc gd gh orf3 orf6 orf8 nsp1 nsp2 nsp3 nsp5 integrase""".split()  # noqa: SIM905
)
