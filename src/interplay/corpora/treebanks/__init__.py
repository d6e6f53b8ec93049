"""The treebanks that teach the two parsers."""

from interplay.corpora.annotations import ParsedSentence
from interplay.corpora.corpus import Corpus
from interplay.corpora.treebanks.craft import CRAFT
from interplay.corpora.treebanks.genia import GENIA

CORPORA: tuple[Corpus[ParsedSentence], ...] = (CRAFT, GENIA)
