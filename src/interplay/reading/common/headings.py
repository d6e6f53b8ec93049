"""The names that we give to the sections of a paper, and the headings that stand for them."""

import re

REFERENCES = "references"
#: Acknowledgements, funding, declarations and the like. These and the references are not mined.
BACK_MATTER = "back matter"
UNMINED = (REFERENCES, BACK_MATTER)

_HEADINGS = {
    "abstract": r"abstract|summary",
    "introduction": r"intro(?:duction)?|background",
    "methods": r"(?:(?:materials?|patients|subjects)(?: and | & |\|))?(?:online |star\W?|supplementary )?"
    r"method(?:s|ology)?(?: and materials)?|experimental(?: procedures?| section| methods)?",
    "results": r"results?(?:(?: and | & |\|)discussion)?",
    "discussion": r"discuss(?:ion)?",
    "conclusion": r"concl(?:usions?|uding remarks)?",
    "case": r"cases?(?: reports?| presentation)?",
    "figure": r"fig|figure legends|legends to figures",
    "table": r"tables?",
    "supplement": r"suppl|(?:supplement(?:ary|al)|supporting)[ -](?:online )?(?:materials?|data|information)|appendix",
    REFERENCES: r"ref|references?(?: and notes| cited| list)?|bibliography|literature cited|works cited",
    BACK_MATTER: r"acknowledge?ments?|funding(?: sources?| information| statement)?|author information|disclosures?"
    r"|authors?['’]?s?['’]? contributions?|(?:declaration of )?(?:competing|conflicts? of)(?: financial)? interests?"
    r"(?: statement)?|data availability(?: statement)?|abbreviations|coi-statement"
    r"|ack_fund|auth_cont|comp_int|abbr|keyword|review_info",
}
_HEADING = re.compile(
    r"(?:#{1,6} |[0-9]{1,2}\.? (?:\| )?|[IVX]{1,4}\. |■ ?)?(?:"
    + "|".join(f"({pattern})" for pattern in _HEADINGS.values())
    + r")[.:]?",
    re.IGNORECASE,
)
_NAMES = list(_HEADINGS)


def section_name(heading: str) -> str | None:
    """Our name for a heading, a JATS `sec-type` or a BioC `section_type`, if it is a usual one."""
    match = _HEADING.fullmatch(heading.strip()) if len(heading) < 80 else None
    return _NAMES[match.lastindex - 1] if match and match.lastindex else None
