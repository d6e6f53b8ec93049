"""The BioCreative V corpus of sentences with causal statements in the Biological Expression Language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.events.cues import BINDING_WORD, Cues, words
from interplay.corpora.events.names import find_names, keys_for, name_key
from interplay.corpora.events.pairs import PairLabels, document_of
from interplay.corpora.files import read_lines
from interplay.corpora.mapping import EVENT_DENIALS
from interplay.records import MODIFICATIONS, Assertion, MentionType, Span

_FILES: dict[Split, str] = {
    "train": "Training.tab.gz",
    "dev": "SampleSet.tab.gz",
    "test": "Task1NeuV3_corrected.tab.gz",
}
_STATEMENT = re.compile(r"(.+\)) (directly)?([iI]n|[dD]e)creases (\w+\(.+)")
_NAME = re.compile(r'(HGNC|MGI|RGD|CHEBI):("[^"]+"|[^,)]+)')
_ACTIVITY = r"(?:act|cat|kin|phos|pep|gtp|tscript|tport|chap|ribo)\(p\(X\)\)"
#: A modified, mutated or degraded subject does not stand for the protein's normal action.
_PLAIN_SUBJECT = re.compile(rf"[apr]\(X\)|{_ACTIVITY}")
_MODIFIED = re.compile(r"p\(X,\s?pmod\(([PUAM])\b.*")
_MODIFICATION_CODES = {"P": "phosphorylates", "U": "ubiquitinates", "A": "acetylates", "M": "methylates"}

_CHANGE_WORD = words(r"""induc|increas|decreas|reduc|inhibit|activat|regulat|stimulat|suppress|repress|enhanc|elevat
    |promot(?!er)|attenuat|block|abolish|abrogat|impair|higher|lower|diminish|requir|depend|augment|prevent""")
_AMOUNT_WORD = words(r"express|level|mRNA|transcript|produc|secret|releas|synthes|(?:up|down)-?regulat|accumul")
_MOST_WORDS_BETWEEN = 18
_NEW_CLAUSE = words(r";|\.\.\.|\b(?:whereas|while|although|than|compared|associat\w+\swith|correlat\w+)\b")
_MEANS_BEFORE = words(r"\b(?:via|through|by|to|with)\s(?:wild-type\s)?$")
_OTHER_THING_AFTER = words(r"\)?[-\s](?:receptors?|ligands?|scavengers?|binding\sproteins?|targets?|responsive)\b")
_NEGATION_WORD = words(
    r"\b(?:not(?!\sonly)|no|cannot|neither|nor|fail\w*|unable|unaffected|unchanged|independent\w*)\b"
)


@dataclass(frozen=True, slots=True)
class _Term:
    #: The term with each name replaced by X, as in kin(p(X)).
    shape: str
    #: For each name, the keys that it may be found under.
    names: tuple[frozenset[str], ...]

    @classmethod
    def parse(cls, term: str) -> "_Term":
        return cls(_NAME.sub("X", term), tuple(frozenset(keys_for(name)) for _, name in _NAME.findall(term)))


def _rows(path: Path) -> Iterator[tuple[str, str, str]]:
    for line in read_lines(path):
        _, statement, excerpt, _, pmid = line.split("\t")
        if pmid.isdigit():
            yield pmid, " ".join(excerpt.split()), statement


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    """One Document a paper, made of its excerpts. Papers with no statement that can be placed are left out."""
    papers: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    known: dict[str, MentionType] = {}
    for pmid, excerpt, statement in _rows(folder / _FILES[split]):
        papers[pmid][excerpt].append(statement)
        for namespace, name in _NAME.findall(statement):
            known |= dict.fromkeys(keys_for(name), "chemical" if namespace == "CHEBI" else "protein")
    for pmid, excerpts in papers.items():
        annotated = _annotate(f"PMID:{pmid}", excerpts, known)
        if annotated.statements:
            yield annotated


def _annotate(paper: str, excerpts: Mapping[str, list[str]], known: Mapping[str, MentionType]) -> AnnotatedDocument:
    text = "\n".join(excerpts)
    document = document_of(paper, text, find_names(text, known))
    cues, labels = Cues(document), PairLabels(document, EVENT_DENIALS["bel"])
    spans = [mention.span for mention in document.mentions if mention.span]
    keys = [name_key(mention.text) for mention in document.mentions]
    start = 0
    for excerpt, statements in excerpts.items():
        inside = {index: keys[index] for index, span in enumerate(spans) if start <= span[0] < start + len(excerpt)}
        start += len(excerpt) + 1
        for match in filter(None, map(_STATEMENT.fullmatch, statements)):
            subject, result = _Term.parse(match[1]), _Term.parse(match[4])
            ends = result.names if result.shape.startswith("complex") else subject.names + result.names
            if not (pair := _only_pair(ends, inside, spans, cues)):
                continue
            source, target = (spans[index] for index in pair)
            sentence = cues.text[slice(*cues.sentence(source))]
            if "pmod" not in result.shape and _is_phosphorylated(target, cues):
                continue
            label = _label(subject, result, match[3].lower() == "in", bool(match[2]), sentence)
            if label and (cues.perturbation(source) == "loss" or not _NEGATION_WORD.search(sentence)):
                labels.claim(*pair, label, _assertions(cues, max(source, target)))
    return labels.annotated(marks_negation=False)


def _only_pair(
    names: Sequence[frozenset[str]], keys: Mapping[int, str], spans: Sequence[Span], cues: Cues
) -> tuple[int, int] | None:
    """The two mentions of these names, if they meet in one sentence in just one way."""
    if len(names) != 2 or names[0] & names[1]:
        return None
    sources, targets = ([index for index, key in keys.items() if key in name] for name in names)
    pairs = [(s, t) for s, t in product(sources, targets) if cues.sentence(spans[s]) == cues.sentence(spans[t])]
    if len(pairs) != 1:
        return None
    source, target = (spans[index] for index in pairs[0])
    return pairs[0] if _may_be_stated(source, target, cues) else None


def _may_be_stated(source: Span, target: Span, cues: Cues) -> bool:
    """Most misplaced statements join names that are far apart, or that are part of another thing's name."""
    gap = cues.text[min(source, target)[1] : max(source, target)[0]]
    return not (
        len(gap.split()) > _MOST_WORDS_BETWEEN
        or _NEW_CLAUSE.search(gap)
        or cues.coordinated(source, target)
        or cues.perturbation(target)
        or cues.is_modifier(target)
        or cues.before(source).lower().endswith("anti-")
        or _MEANS_BEFORE.search(cues.before(target))
        or any(_OTHER_THING_AFTER.match(cues.after(span)) for span in (source, target))
    )


def _is_phosphorylated(name: Span, cues: Cues) -> bool:
    return bool(re.search(r"phospho\w*(?:-| | of )$", cues.before(name)) or cues.after(name).startswith(" phospho"))


def _assertions(cues: Cues, last: Span) -> set[Assertion]:
    return {"asserted", "hedged"} if cues.perhaps_hedged(last) else {"asserted"}


def _label(subject: _Term, result: _Term, rises: bool, direct: bool, sentence: str) -> str | None:
    """Curators read the whole paper, so a label is kept only as far as the sentence's own words bear it out."""
    if result.shape.startswith("complex(p("):
        return "interacts" if rises and _binds(subject, result, sentence) else None
    if not _PLAIN_SUBJECT.fullmatch(subject.shape):
        return None
    if modified := _MODIFIED.fullmatch(result.shape):
        return _modification_label(_MODIFICATION_CODES[modified[1]], rises, direct, sentence)
    if not _CHANGE_WORD.search(sentence):
        return None
    if result.shape == "deg(p(X))":
        return f"{_verb(not rises)} amount" if "degrad" in sentence else None
    change = _change(result.shape, sentence)
    return change and f"{_verb(rises)} {change}"


def _binds(subject: _Term, result: _Term, sentence: str) -> bool:
    return any(name in result.names for name in subject.names) and bool(BINDING_WORD.search(sentence))


def _verb(rises: bool) -> str:
    return "raises" if rises else "lowers"


def _change(shape: str, sentence: str) -> str | None:
    speaks_of_amount = _AMOUNT_WORD.search(sentence)
    if shape in ("p(X)", "r(X)"):
        if speaks_of_amount:
            return "amount"
        return "unspecified" if re.search("activ|inhibit", sentence) else "level"
    if shape == "sec(p(X))":
        return "level"
    if re.fullmatch(_ACTIVITY, shape) and "phospho" not in sentence:
        return "activity" if "activ" in sentence and not speaks_of_amount else "unspecified"
    return None


def _modification_label(relation: str, rises: bool, direct: bool, sentence: str) -> str | None:
    stem, aspect = relation.removesuffix("ates").removesuffix("in"), MODIFICATIONS[relation]
    if stem not in sentence.lower():
        return None
    if f"de{stem}" in sentence.lower():
        return f"mediates de{aspect}" if direct and not rises else None
    as_verb = re.search(rf"{stem}\w*ate[sd]?\b", sentence)
    if not rises:
        return f"lowers {aspect}" if _CHANGE_WORD.search(sentence) else None
    if direct and as_verb:
        return relation
    return f"mediates {aspect}" if direct or as_verb or not _CHANGE_WORD.search(sentence) else f"raises {aspect}"


BEL = Corpus(
    name="bel",
    description="Curated causal statements with their sentences, placed by finding the names",
    makers="Fluck et al. 2016, BioCreative V track 4",
    licence="not stated",
    url="https://biocreative.bioinformatics.udel.edu/tasks/biocreative-v/track-4-bel-task/",
    folder="relations/bc5_bel",
    files=tuple(_FILES.values()),
    splits=tuple(_FILES),
    load=_load,
    sizes={"train": 642, "dev": 15, "test": 15},
)
