"""Corpora of events and causal statements, composed into signed, directed statements about pairs."""

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus
from interplay.corpora.events.bionlp import BIONLP

CORPORA: tuple[Corpus[AnnotatedDocument], ...] = (*BIONLP,)
