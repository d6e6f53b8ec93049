"""Words that change what an annotation means, and that the event corpora often leave unmarked."""

import re
from bisect import bisect_right
from typing import Literal

from interplay.records import Document, Span
from interplay.text.sentences import document_sentences

Perturbation = Literal["loss", "unclear"]


def words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


_LOSS = r"""knock-?\s?(?:ed[-\s])?(?:down|out)s?|silenc(?:ing|ed)|deplet(?:ion|ed)|deficien(?:t|cy)|ablation|null
    |s[ih]-?RNAs?|RNAi|(?:small|short)[-\s](?:interfering|hairpin)\sRNAs?|RNA\sinterference|anti-?sense
    |dominant[-\s]negative|inhibitors?|antagonists?|blockade|blockers?|neutrali[sz]\w+"""
_LOSS_AFTER = words(rf"""^\)?(?:\s(?:gene|protein|kinase))?[-\s]?(?:(?:specific|selective|targeting|targeted)\s)?
    \(?(?:-\s?/\s?-|(?:{_LOSS}|KO)\b)""")
_LOSS_BEFORE = words(rf"""(?:\b(?:si|sh|dn)-?
    |\b(?:lacking|silencing|depleting|inhibiting|blocking|neutrali[sz]ing|anti-?sense|dominant[-\s]negative)\s
    |\b(?:{_LOSS}|loss|lack|absence|deletion|disruption|inhibition|inactivation|suppression|down-?regulation)
        (?:\s(?:forms?|mutants?|directed|specific|antibod\w+))?\s(?:of|against|for|to|targeting)\s
    )(?:(?:the|endogenous|human|mouse|murine)\s)*$""")
_UNCLEAR_AFTER = words(r"""^\)?[-\s]?\(?(?:\w+\s)?(?:muta(?:nt|tion|ted)|antibod|m?Abs?\b|variant|deletion|defective)
    |^\)?[-\s](?:agonist|activator)
    |^[-\s]?\(?(?:\+/-|DN\b|KD\b|delta|Δ|fl/|flox|mut\b|negative|(?-i:[A-Z]\d{2,4}[A-Z])\b)""")
_UNCLEAR_BEFORE = words(r"""(?:\banti-?\s?|(?:delta|Δ)\s?
    |\b(?:muta\w+|inactive|dead|defective|deficient|truncat\w+|antibod\w+|m?Abs?|negative)\s
        (?:(?:forms?|of|in|to|against|for|the|human)\s)*)$""")

_FIRM_HEDGE = words(r"\b(?:may|might)\s(?:(?!by\b|through\b|via\b)\w+\s){0,3}$|\bwhether\b(?:(?!\bwhich\b)[^,;])*$")
_SOFT_HEDGE = words(r"""\b(?:may|might|could|would|whether|if|possib\w+|potential\w*|putative\w*|hypothes\w+|suggest\w*
    |likely|probabl\w+|presum\w+|perhaps|appears?|seems?|propos\w+|postulat\w+|speculat\w+|thought|believed|predict\w+
    |unclear|unknown|investigat\w+|examin\w+|test(?:ed)?|assess\w*|evaluat\w+|explor\w+|studied|analy[sz]ed?
    |to\s(?:study|determine|address|elucidate|understand|clarify))\b""")
_FINDING = words(r"\b(?:found|show(?:ed|n)?|demonstrated?|revealed|observed)\sthat\b|;")
_DENIAL = words(r"\b(?:not(?!\sonly)|no|cannot|neither|nor|never|without|fail\w*\sto|unable\sto)\s(?:\w+\s){0,2}$")


_COORDINATION = words(r"(?:\s|[,/()]|\b(?:and|or|but|not)\b)*")
_MODIFIER_AFTER = words(r"\)?-(?:[,\s]|induc|mediat|depend|stimulat|trigger|driven|activated)|\+")
BINDING_WORD = words(r"bind|bound|interact|associat|complex|dimer|precipitat|recruit|affinity")


class Cues:
    """Looks at the words around a span, within its sentence."""

    def __init__(self, document: Document) -> None:
        self.text = document.text
        self._starts = [0, *(start for _, (start, _) in document_sentences(document)), len(self.text)]

    def sentence(self, span: Span) -> Span:
        place = bisect_right(self._starts, span[0], hi=len(self._starts) - 1)
        return self._starts[place - 1], self._starts[place]

    def before(self, span: Span) -> str:
        return self.text[self.sentence(span)[0] : span[0]]

    def after(self, span: Span) -> str:
        return self.text[span[1] : self.sentence(span)[1]]

    def perturbation(self, mention: Span) -> Perturbation | None:
        """Whether the text speaks of the protein's loss ("A siRNA"), or of a form or antibody of unknown effect."""
        before, after = self.before(mention)[-80:], self.after(mention)
        if _LOSS_BEFORE.search(before) or _LOSS_AFTER.match(after):
            return "loss"
        return "unclear" if _UNCLEAR_BEFORE.search(before) or _UNCLEAR_AFTER.match(after) else None

    def coordinated(self, first: Span, second: Span) -> bool:
        (_, start), (end, _) = sorted((first, second))
        return bool(_COORDINATION.fullmatch(self.text[start:end]))

    def is_modifier(self, mention: Span) -> bool:
        """The name only qualifies another thing, as in "B-induced death"."""
        return bool(_MODIFIER_AFTER.match(self.after(mention)))

    def firmly_hedged(self, trigger: Span) -> bool:
        """ "May" or "whether" governs the trigger. "A-induced" is taken for granted even in a question."""
        before = self.before(trigger)
        return not before.endswith("-") and bool(_FIRM_HEDGE.search(before))

    def perhaps_hedged(self, trigger: Span) -> bool:
        return bool(_SOFT_HEDGE.search(_FINDING.split(self.before(trigger))[-1]))

    def perhaps_negated(self, trigger: Span) -> bool:
        return bool(_DENIAL.search(self.before(trigger)))
