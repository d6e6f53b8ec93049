"""Corpora that label pairs of mentions or of concepts, a module a format."""

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus
from interplay.corpora.relations import chemprot, concepts, ddi, drug_labels, pharmacokinetics, ppi

CORPORA: tuple[Corpus[AnnotatedDocument], ...] = (
    ddi.DDI2013,
    drug_labels.NLM_DDI_CD,
    pharmacokinetics.PK_CORPUS,
    chemprot.CHEMPROT,
    chemprot.DRUGPROT,
    ppi.AIMED,
    ppi.BIOINFER,
    ppi.HPRD50,
    ppi.IEPA,
    ppi.LLL,
    concepts.BIORED,
    concepts.BC5CDR,
)
