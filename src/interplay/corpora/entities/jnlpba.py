"""JNLPBA: GENIA's terms, cut down to the gene and protein names in them.

The corpus marks whole terms ("IL-2 promoter", "DNA-binding domain", "transcription factors"), where the other corpora
mark the name alone ("IL-2") or nothing.
"""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.files import read_lines, read_members
from interplay.records import Document, Mention, Span

_ARCHIVE, _ID_MAP = "standoff.tar.gz", "MUID-PMID-map.txt"
_TERM = re.compile(r"^T\d+\t(protein|DNA|RNA) (\d+) (\d+)\t", re.MULTILINE)
_QUALIFIERS = re.compile(
    r"[-/]?(?:(?:human|murine|mouse|rat|recombinant|endogenous|exogenous|wild[- ]type|mutant|purified|activated|soluble"
    r"|transcription factors?|nuclear(?= [A-Z])|cytosolic|cytoplasmic|latent|active|inducible|cellular) )*",
)
_NAME_FOLLOWERS = re.compile(
    r"(?: (?:genes?|cDNAs?|mRNAs?|RNAs?|transcripts?|proteins?|products?|molecules?|complex(?:es)?|family|members?"
    r"|(?:proto-?)?oncogenes?|(?:homo|hetero)?dimers?|subunits?|isoforms?|transcription factors?))+$"
)
_NOT_A_PROTEIN = re.compile(
    r"(?:\b(?:domains?|motifs?|regions?|sites?|residues?|sequences?|termin(?:us|i)|tails?|zippers?|fingers?|epitopes?"
    r"|antibod(?:y|ies)|m?Abs?|M[oA]?A?bs?|mutants?|forms?)$|^[Aa]nti-)"
)
_CLASS_OF_PROTEINS = re.compile(
    r"\b(?:factors|(?:transcription(?:al)?|nuclear|cellular|binding) factor|proteins?|complex(?:es)?|molecules?"
    r"|products?|(?:co|trans)?-?activators?|repressors?|regulators?|enzymes?|antigens|subunits?|components?"
    r"|(?:cyto|lympho|mono|chemo)kines?|family|members?|(?:homo|hetero)?dimers?|genes?)$"
    r"|^(?:receptor|kinase|antigen|factor|mitogen|inhibitor|oncoprotein|isoform|endotoxin)s?$|(?:mediators|tory)$"
)
_SYMBOL = re.compile(r"\w[A-Z0-9]|-[A-Z0-9]|^[A-Z][a-z]{2}\b|^[cv]-[a-z]{3}$")
_BARE_GENE = re.compile(r"[A-Za-z]-[a-z]{3}|[a-z]{3}-?\d")
_ADJECTIVE_ENDING = re.compile(r"-(?:binding|like|responsive|dependent|specific|[a-z]+(?:ed|ible|ing))$")
#: Words that look like names, and that the corpus now and then marks as proteins.
_NOT_A_NAME = re.compile(
    r"\b(?:[cm]?[DR]NA|LTR|TATA|CRE|SH[23]|chromatin|amino acids|markers)\b"
    r"|^(?:HIV(?:-[12])?|HTLV-[I1]|EBV|TPA|PMA|chain|(?:class |type )?II?)$"
)
_WORD = re.compile(r"[^\s(),/]+")
_LONGEST_NAME = 5  # words


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    pmids = dict(line.split() for line in read_lines(folder / _ID_MAP))
    files = read_members(folder / _ARCHIVE, ".txt", ".ann")
    abstracts = {
        PurePosixPath(name).stem: (text, _terms(files[name.removesuffix("txt") + "ann"]))
        for name, text in files.items()
        if name.endswith(".txt") and "train" in PurePosixPath(name).parts
    }
    known = {
        text[slice(*name)]
        for text, terms in abstracts.values()
        for kind, span in terms
        if (name := _whole_name(text, kind, span))
    }
    for label, (text, terms) in abstracts.items():
        flat = text.replace("\n", " ").rstrip()
        names: set[Span] = set()
        for kind, span in terms:
            name = _whole_name(flat, kind, span)
            names.update([name] if name else _known_names(flat, span, known))
        mentions = tuple(Mention(flat[start:end], start, end, "protein") for start, end in sorted(names))
        medline_id = label.partition("-")[0]
        identifier = f"PMID:{pmids[medline_id]}" if medline_id in pmids else f"MUID:{medline_id}"
        if medline_id == label:  # "-2" marks a second copy of an abstract
            document = Document(identifier, text.partition("\n")[0], flat, mentions)
            yield AnnotatedDocument(document, frozenset({"protein"}))


def _terms(standoff: str) -> list[tuple[str, Span]]:
    return [(kind, (int(start), int(end))) for kind, start, end in _TERM.findall(standoff)]


def _whole_name(text: str, kind: str, span: Span) -> Span | None:
    """The name in a term that stands for a gene or its product, such as "human IL-2 gene"."""
    start, end = span
    if _NOT_A_PROTEIN.search(text[start:end]):
        return None
    if qualifiers := _QUALIFIERS.match(text, start, end):
        start = qualifiers.end()
    followers = _NAME_FOLLOWERS.search(text, start, end)
    last_word = text[start : followers.start()].rpartition(" ")[2] if followers else ""
    if followers and _SYMBOL.search(last_word) and not _ADJECTIVE_ENDING.search(last_word):
        end = followers.start()
    elif _CLASS_OF_PROTEINS.search(text[start:end]) or not (
        kind == "protein" or _BARE_GENE.fullmatch(text, start, end)
    ):
        return None
    return None if start == end or _NOT_A_NAME.search(text[start:end]) else (start, end)


def _known_names(text: str, span: Span, known: set[str]) -> Iterator[Span]:
    """The longest runs of words in another kind of term, such as "IL-2 promoter", that are whole names elsewhere."""
    start, end = span
    if text.startswith(("anti-", "Anti-"), start):
        start += len("anti-")
    words = [word.span() for word in _WORD.finditer(text, start, end)]
    first = 0
    while first < len(words):
        for last in reversed(range(first, min(first + _LONGEST_NAME, len(words)))):
            name = _ADJECTIVE_ENDING.sub("", text[words[first][0] : words[last][1]])
            if name in known and (_SYMBOL.search(name) or name.endswith(("in", "ase"))):
                yield words[first][0], words[first][0] + len(name)
                first = last
                break
        first += 1


JNLPBA = Corpus(
    name="jnlpba",
    description="Gene and protein names in abstracts on blood-cell transcription factors",
    makers="GENIA Project (Kim et al. 2004); standoff form by S. Pyysalo",
    licence="GENIA Project licence",
    url="https://github.com/spyysalo/jnlpba",
    folder="entities/jnlpba",
    files=(_ARCHIVE, _ID_MAP),
    splits=("train",),
    load=_load,
    downloads=("https://github.com/spyysalo/jnlpba/archive/4455122de861.tar.gz",),
    sizes={"train": 1999},
)
