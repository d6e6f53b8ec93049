"""Sentence splitting for biomedical prose, by offsets.

One regular expression finds the places where a sentence could end. Each is then judged from a few characters on
either side, so that time is linear in the text.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from interplay.records import Document, Section, Span

_CANDIDATE = re.compile(
    r"""
    [.?!\n\r\u2028\u2029](?:
        (?<=[\n\r\u2028\u2029])
      | ["'”’)\]]{0,3}
        (?:(?<=[a-z)]\.)[0-9]{1,3}(?:[,–-][0-9]{1,3}){0,8}(?=\ [A-Z][a-z])     # a flattened superscript citation
          |\ ?\[[0-9]{1,3}(?:[,–-]\ ?[0-9]{1,3}){0,8}\]\.?(?=\ [A-Z])          # a citation after the full stop
        )?
        (?=[^\S\n\r])
      | (?<=[a-z]{2}[a-z0-9)]\.)(?=[A-Z][a-z]{1,20},?\ [a-z]|[A-Z]{5,20}:)     # a lost space
    )""",
    re.VERBOSE,
)
_NEXT_WORDS = re.compile(r"\s{0,200}(\S{1,60})\s?(\S{0,30})")
_OPENING = "([{\"'“‘"
_PUNCTUATION = _OPENING + ")]}”’.,;:"
_CONTEXT = 40
_LONGEST_ASIDE = 150

# These need something after them.
_NEVER_FINAL = frozenset(
    """e.g E.g eg i.e I.e ie vs Vs v.s cf Cf viz approx Approx Dr Drs Prof Mr Mrs St Mt incl syn cv Suppl suppl
    Supp""".split()  # noqa: SIM905
)
# These point at a number or a label.
_POINTERS = frozenset(
    """fig figs eq eqs eqn ref refs no nos tab tbl vol pp ca cat sect chap ch exp expt art chr pos nr lot
    jan feb mar apr jun jul aug sep sept oct nov dec pat ed ver""".split()  # noqa: SIM905
)
_NOT_POINTERS = frozenset(("NO", "NOS", "CAT", "ART", "CA", "Ca"))
# These may close a sentence, but usually do not.
_ABBREVIATIONS = frozenset(
    """al etc sp spp ssp subsp var pv bv str gen nov inc ltd corp bros jr sr resp wt mol conc max temp dept univ
    acad sci proc biol chem biochem biophys res commun med pharm pharmacol physiol immunol microbiol genet
    am soc lett natl clin engl eur ann appl environ phys org struct anal toxicol endocrinol virol bacteriol
    neurosci neurochem hum dev j fam aff esp ext dil anhyd aq sat equiv ibid linn benth willd
    thunb""".split()  # noqa: SIM905
)
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.){1,5}[A-Za-z]")
# Words that are capitalised only at the start of a sentence.
_STARTERS = frozenset(
    """A About According Accordingly Additionally After All Also Although Among An Analysis And Another As At Based
    Because Before Besides Both But By Cells Collectively Compared Consequently Consistent Conversely Data Despite
    During Each Finally First Following For From Further Furthermore Given Hence Here Herein However If Importantly In
    Indeed Instead Interestingly It Its Many Mice More Moreover Most Neither Nevertheless Next No None Notably Of On
    One Only Other Our Overall Patients Previous Recent Recently Results Several Similar Similarly Since Some Such
    Surprisingly Taken That The Their Then There Therefore These They This Those Three Thus To Together Treatment
    Two Under Unlike Upon Using We What When Whereas Whether While With Within Yet""".split()  # noqa: SIM905
)
# After these, a single capital is a person's initial.
_BEFORE_INITIALS = frozenset("by from dr drs prof professor mr mrs ms thank sir".split())  # noqa: SIM905
# After these, a single capital ends a name, even when an ordinary lower-case word follows.
_LETTERED = frozenset(
    """cyclin vitamin kinase phospholipase cathepsin cyclosporin cyclosporine actinomycin mitomycin amphotericin
    concanavalin hepatitis cytochrome synthase""".split()  # noqa: SIM905
)
# Species and serovars that follow a shortened genus, whatever their case.
_SPECIES = frozenset(
    """coli elegans pylori aureus cerevisiae albicans difficile melanogaster tuberculosis aeruginosa pneumoniae
    falciparum typhimurium typhi enteritidis""".split()  # noqa: SIM905
)
_LABEL = re.compile(r"[A-Z]?[0-9](?![0-9]*-[A-Za-z])|(?:[IVX]{1,4}|[B-H])\b(?!-)|[~≈<>#]")
_ENUMERATOR = re.compile(r"\((?:[a-z]|[ivx]{2,4})(?:[,–-][a-z])?\)|[a-z](?:[–-][a-z])?:")
_GENE_LIKE = re.compile(r"[a-z]{1,8}-?[A-Z0-9]|[a-z]-[a-z]{3}|(?:alpha|beta|gamma|delta|kappa|cis|trans|tert)-|[α-ω]")
_INITIALS = re.compile(r"(?:[A-Z]\.-?){1,3}[,;)]?")
_SURNAME = re.compile(r"(?:Ma?c|O['’])?[A-Z][a-zà-ž]+(?:-[A-Z][a-zà-ž]+)?")
_LIST_NUMBER = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2}){0,3}|[IVX]{1,4}|[a-hA-H]")


def split_sentences(text: str, start: int = 0, end: int | None = None, keep: Iterable[Span] = ()) -> list[Span]:
    """The sentences of `text[start:end]`, without the white space around them.

    A line end always ends a sentence, except that nothing breaks inside a `keep` span.
    """
    return _split(text, start, len(text) if end is None else min(end, len(text)), _Unbreakable(keep))


def document_sentences(document: Document) -> list[tuple[Section, Span]]:
    """Each sentence of a Document with its section. The Document's mentions stay whole."""
    text = document.text
    title_end = len(document.title) if text.startswith(document.title) else 0
    sections = document.sections or (Section("title", 0, title_end), Section("abstract", title_end, len(text)))
    keep = _Unbreakable(span for mention in document.mentions if (span := mention.span))
    return [(section, span) for section in sections for span in _split(text, section.start, section.end, keep)]


class _Unbreakable:
    """Tells whether an offset lies strictly inside any of some spans."""

    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._furthest_ends = list(accumulate((end for _, end in ordered), max))

    def __contains__(self, offset: int) -> bool:
        begun = bisect_left(self._starts, offset)
        return begun > 0 and self._furthest_ends[begun - 1] > offset


def _split(text: str, start: int, end: int, keep: _Unbreakable) -> list[Span]:
    spans = []
    for cut in _cuts(text, start, end, keep):
        piece = text[start:cut]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
        start = cut
    return spans


def _cuts(text: str, start: int, end: int, keep: _Unbreakable) -> Iterator[int]:
    for candidate in _CANDIDATE.finditer(text, start, end):
        cut = candidate.end()
        if text[candidate.start()].isspace():
            if candidate.start() in keep or cut in keep:
                continue
        elif cut in keep or not _ends_sentence(text, start, candidate.start(), cut, end):
            continue
        yield cut
        start = cut
    yield end


def _ends_sentence(text: str, start: int, mark: int, cut: int, end: int) -> bool:
    """Judges the stop at `mark`, in a sentence begun at `start`, which would then end at `cut`."""
    ahead = _NEXT_WORDS.match(text, cut, end)
    if ahead is None:
        return True
    following = ahead[1].lstrip(_OPENING)
    if not following or following[0] in ",;:.)]=&" or _inside_brackets(text, start, cut, end):
        return False
    ordinary = following[0].islower() and not _GENE_LIKE.match(following) and not _ENUMERATOR.fullmatch(ahead[1])
    if text[mark] != ".":
        return not ordinary
    if cut - 1 > mark and text[cut - 1] == ".":  # "et al. [41]."
        return True

    *earlier, word = text[max(start, mark - _CONTEXT) : mark].split() or [""]
    if not earlier and mark - start < _CONTEXT and _LIST_NUMBER.fullmatch(word):
        return False
    word = word.lstrip(_OPENING)
    lowered = word.lower()
    starter = following.rstrip(_PUNCTUATION) in _STARTERS and not _INITIALS.fullmatch(following)
    if word in _NEVER_FINAL:
        return False
    if lowered in _POINTERS and word not in _NOT_POINTERS and _LABEL.match(following):
        return False
    if text[mark + 1 : mark + 2] == ")" and word.istitle() and word.isalpha() and len(earlier) > 1:
        return starter  # the authority in a plant's name: "Pteridium aquilinum (L.) Kuhn"
    if len(word) == 1 and word.isupper():
        return starter or _letter_ends_sentence(earlier, following, ahead[2], ordinary)
    if (lowered in _ABBREVIATIONS and not word.isupper()) or word == "Co" or _DOTTED.fullmatch(word):
        return starter or (not word.isupper() and _opens_clause(ahead[1], ahead[2]))
    if ordinary:
        return False if text[mark + 1 : cut] else _before_lower_case(word, following)
    return True


def _letter_ends_sentence(earlier: list[str], following: str, second: str, ordinary: bool) -> bool:
    """A lone capital closes a name ("cyclin D."), or shortens a genus ("E. coli") or a given name."""
    before, previous = ["", "", *earlier][-2:]
    name = following.rstrip(_PUNCTUATION)
    if name.lower() in _SPECIES:
        return False
    if previous.lower() in _LETTERED:
        return True
    if ordinary or _INITIALS.fullmatch(following):
        return False
    if not _SURNAME.fullmatch(name):
        return True
    if previous in ("and", "or", "to"):  # "vitamins C and E." continues a series of letters; "and J. Smith" does not
        return len(before.strip(_PUNCTUATION)) <= 2 and not before.endswith(".") and not before.islower()
    if previous.endswith(",") and len(previous) == 2:
        return True
    if not previous or previous[-1] in ",;." or previous.lower().lstrip(_OPENING) in _BEFORE_INITIALS:
        return False
    return second != "et" and not _INITIALS.fullmatch(second) and following[-1] not in ".);"


def _opens_clause(first: str, second: str) -> bool:
    """After "i.v." or "spp.": a capitalised word followed by a lower-case one, rather than a name or a symbol."""
    return first.istitle() and first.rstrip(",").isalpha() and second[:1].islower()


def _before_lower_case(word: str, following: str) -> bool:
    """A short or capitalised word before a lower-case one is more likely an abbreviation that we do not know."""
    return len(word) > 4 and not word.istitle() and "." not in word and following not in ("and", "or", "of", "in")


def _inside_brackets(text: str, start: int, cut: int, end: int) -> bool:
    """Only a bracket that opens and closes nearby counts, so that an unbalanced one cannot swallow a paragraph."""
    earliest, latest = max(start, cut - _LONGEST_ASIDE), min(end, cut + _LONGEST_ASIDE)
    for opening, closing in ("()", "[]"):
        close = text.find(closing, cut, latest)
        while close >= 0 and text.count(opening, cut, close) > text.count(closing, cut, close):
            close = text.find(closing, close + 1, latest)
        if close >= 0 and text.count(opening, earliest, cut) > text.count(closing, earliest, cut):
            return True
    return False
