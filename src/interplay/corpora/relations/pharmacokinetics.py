"""The PK corpus: pharmacokinetic studies, with names marked inline and tuples of names for each sentence."""

import gzip
import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from pathlib import Path

from interplay.corpora import mapping
from interplay.corpora.annotations import AnnotatedDocument, Statement
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.relations.sentences import SentenceDocument
from interplay.records import MentionType, Span

_FILES = ("invivo_train.xml.gz", "invitro_train.xml.gz")
_TYPES: dict[str, MentionType] = {"G_DRUG": "chemical", "G_CYP": "protein"}

# The files are not well-formed XML, so they are read by pattern.
_SENTENCE = re.compile(r"(?:<annotation([^>]*)>\s*)?<sentence>(.*?)</sentence>", re.DOTALL)
_MARKUP = re.compile(r"<cons([^<>]*)>([^<>]*)</cons>|<[^<>]*>")
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*"([^"]*)"')
_TUPLE = re.compile(r"\((.+?),\s*(.+?),\s*([AN]?D[DE]I)\s*\)")
_NEGATION = re.compile(r"\b(no|not|neither|nor|none|without|lack|un(?:changed|affected|altered))\b", re.IGNORECASE)
_RESULT = re.compile(
    r"G_CHANGE|G_MECHANISM|interact|effect|affect|increas|decreas|reduc|inhibit|induc|adjust|avoid|caution|should"
    r"|higher|lower|alter|chang|enhanc|elevat|risk|recommend|fold",
    re.IGNORECASE,
)
_EXPOSURE = re.compile(r"AUC|C.?max|area under|concentration|clearance|half-li|exposure|bioavail", re.IGNORECASE)
_METABOLITE = re.compile(r"metabolite|hydroxy|desmethyl|formation|ratio\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Name:
    span: Span
    type: MentionType
    #: As written and as the makers normalised it, in lower case.
    spellings: frozenset[str]
    #: Such as `inhibitor_1` and `substrate_1`: the number joins the two drugs of one result.
    role: str


def load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    seen = set()
    for file in _FILES:
        content = gzip.decompress((folder / file).read_bytes()).decode("utf-8", errors="replace")
        for article in content.split("<article>")[1:]:
            pmid = re.search(r"MEDLINE:\s*(\d+)", article)
            if pmid and pmid[1] not in seen:
                seen.add(pmid[1])
                built = SentenceDocument(f"PMID:{pmid[1]}")
                for annotation, markup in _SENTENCE.findall(article):
                    _add_sentence(built, markup, annotation, in_vivo=file == _FILES[0])
                yield built.annotated({})


def _add_sentence(built: SentenceDocument, markup: str, annotation: str, *, in_vivo: bool) -> None:
    text, names = _strip_markup(markup)
    added = built.add(text, [([name.span], name.type) for name in names])
    if in_vivo and not annotation and not _RESULT.search(markup):
        for one, other in combinations(range(len(names)), 2):
            if denied := mapping.PK_DENIES.get((names[one].type, names[other].type)):
                built.deny(added[one], added[other], denied)
    for first, second, label in _TUPLE.findall(annotation):
        pair = _find_pair(names, first, second)
        # A negative tuple may be a small change, and a positive one may rest on another sentence.
        if pair is None or label.startswith("N") != bool(_NEGATION.search(text)):
            continue
        source, target = sorted(pair, key=lambda at: (names[at].type, names[at].role.startswith("substrate")))
        if (names[source].type, names[target].type) != (
            mapping.CHEMICALS if "DDI" in label else mapping.CHEMICAL_PROTEIN
        ):
            continue
        reading = mapping.PK[label]
        sign = mapping.PK_SIGNS.get(names[source].role.partition("_")[0])
        if "DDI" in label and sign and names[target].role.startswith("substrate"):
            reading = replace(reading, directed=True)
            if in_vivo and label != "NDDI" and _EXPOSURE.search(text) and not _METABOLITE.search(text):
                reading = replace(reading, signs=frozenset({sign}), aspects=frozenset({"exposure"}))
        built.statements.append(Statement(added[source], added[target], reading, label))


def _find_pair(names: Sequence[_Name], first: str, second: str) -> tuple[int, int] | None:
    """The two mentions that a tuple means: the only ones so named, or the only ones whose roles share a number."""
    named = ([at for at, name in enumerate(names) if key.strip().lower() in name.spellings] for key in (first, second))
    pairs = [(one, other) for one, other in product(*named) if one != other]
    if len(pairs) > 1:
        pairs = [(one, other) for one, other in pairs if names[one].role[-1:] == names[other].role[-1:] != ""]
    return pairs[0] if len(pairs) == 1 else None


def _strip_markup(markup: str) -> tuple[str, list[_Name]]:
    text, names, position = "", [], 0
    for tag in _MARKUP.finditer(markup):
        text += html.unescape(markup[position : tag.start()])
        position = tag.end()
        content = html.unescape(tag[2] or "")
        attributes = dict(_ATTRIBUTE.findall(tag[1] or ""))
        if (kind := _TYPES.get(attributes.get("sem", ""))) and (name := content.strip()):
            start = len(text) + content.index(name)
            spellings = frozenset({name.lower(), attributes.get("lex", name).strip().lower()})
            names.append(_Name((start, start + len(name)), kind, spellings, attributes.get("type", "")))
        text += content
    return text + html.unescape(markup[position:]), names


PK_CORPUS = Corpus(
    name="pk_corpus",
    description="Drug-drug and drug-enzyme results, positive and negative, in pharmacokinetic abstracts",
    makers="Wu et al. 2013",
    licence="not stated",
    url="https://doi.org/10.5281/zenodo.3750146",
    folder="relations/pk_corpus",
    files=_FILES,
    splits=("train",),
    load=load,
    sizes={"train": 341},
)
