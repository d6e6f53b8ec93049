"""Corpora that label pairs of mentions or of concepts, a module a format."""

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus
from interplay.corpora.relations.chemprot import CHEMPROT, DRUGPROT
from interplay.corpora.relations.concepts import BC5CDR, BIORED
from interplay.corpora.relations.ddi import DDI2013
from interplay.corpora.relations.ppi import AIMED

CORPORA: tuple[Corpus[AnnotatedDocument], ...] = (DDI2013, CHEMPROT, DRUGPROT, AIMED, BIORED, BC5CDR)
