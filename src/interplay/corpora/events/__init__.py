"""Corpora of events and causal statements, composed into signed, directed statements about pairs."""

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus
from interplay.corpora.events.bel import BEL
from interplay.corpora.events.bionlp import BIONLP
from interplay.corpora.events.biorelex import BIORELEX
from interplay.corpora.events.regulatome import REGULATOME
from interplay.corpora.events.swapped import SWAPPED_MODIFICATIONS

CORPORA: tuple[Corpus[AnnotatedDocument], ...] = (*BIONLP, BEL, BIORELEX, REGULATOME, SWAPPED_MODIFICATIONS)
