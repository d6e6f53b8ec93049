"""Statements that the annotation guidelines leave out, and that must not be learned as absent."""

from interplay.corpora.events.cues import Cues, words
from interplay.corpora.mapping import EVERYTHING, MODIFYING
from interplay.records import Span

_VERB = r"""(?:bind|bound|interact|associat|complex|dimeri[sz]|recruit|induc|(?:trans|co|in)?activat|inhibit|stimulat
    |(?:up|down)?-?regulat|suppress|repress|increas|decreas|enhanc|reduc|block|promot(?!er)|diminish|depend|mediat|respons
    |(?:de)?(?:phosphorylat|ubiquit\w+at|acetylat|methylat))\w*"""
_FILLER = r"""(?:\w+ly|the|a|an|is|are|was|were|be|can|also|to|of|on|by|with|which|that|in\sturn|human|its|protein|gene
    |factor|expression|activity|activation|levels?|phosphorylations?|required|necessary|sufficient|shown|found|able)"""
_PLAIN_LINK = words(rf"\)?[-,\s]*(?:{_FILLER}\s+){{0,4}}{_VERB}\s+(?:{_FILLER}\s+){{0,4}}")
_NAMING_LINK = words(r"[-\s](?:receptor|ligand|substrate|target(?:\sgene)?|kinase|phosphatase|partner)s?,?\s")
_MODIFICATION_WORD = words(r"ylat|ubiquit|kinase|phosphatase|substrate")


def unmarked_relations(first: Span, second: Span, cues: Cues) -> frozenset[str]:
    """What may hold in "A binds to B" or "the A substrate B". Nothing does in "A inhibits B-induced death"."""
    gap = cues.text[first[1] : second[0]]
    if not (_PLAIN_LINK.fullmatch(gap) or _NAMING_LINK.fullmatch(gap)) or cues.is_modifier(second):
        return frozenset()
    modifies = _MODIFICATION_WORD.search(gap + cues.after(second)[:25])
    return EVERYTHING if modifies else EVERYTHING - MODIFYING
