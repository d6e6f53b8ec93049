"""RegulaTome's typed triples, placed in its texts by their names: this copy has neither offsets nor document ids."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby, pairwise
from pathlib import Path, PurePosixPath

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split
from interplay.corpora.events.chains import change_in
from interplay.corpora.events.cues import BINDING_WORD, Cues, words
from interplay.corpora.events.omissions import unmarked_relations
from interplay.corpora.events.pairs import PairLabels, document_of
from interplay.corpora.files import read_lines, read_members
from interplay.corpora.mapping import EVENT_DENIALS
from interplay.records import MODIFICATIONS, Mention, Span

_TRIPLES = "all_annotated_relations.txt.gz"
_TEXTS = "texts_and_entity_names.tar.gz"
#: (source name, target name, type)
_Triple = tuple[str, ...]

_FRAGMENT = words(r"[\W\d]*(?:[a-z]|[iv]+|alpha|beta|gamma|delta|epsilon|zeta|theta)?[\W\d]*")
#: The copy does not say which names are chemicals.
_CHEMICAL = words(r"""[ACGU][MDT]P|c[AG]MP|LPS|PMA|TPA|SDS|NaCl|MG-?132|RA|NO|ROS|H2O2|TSA|NAD\S*
    |PIP\d|(?:PtdIns|PI\().*
    |(?:Ca|Mg|Zn|Mn|Fe|Cu|Na|K|Cl)\(?\d?[+-]\)?|zinc|iron|oxygen|nitrogen|salt|.*(?:estro|andro)gens?|steroids?
    |(?!.*(?:hormone|chaperone|strate|errate)$)
     .*(?:\sacids?|[cs]ium|ose|[a-z]ol|one|ate|[a-z]{3}ide|mycin|amine|phates?|lipids?|esters?|platin|inib)""")
_AMOUNT_TYPES = {f"Regulation_of_{step}" for step in ("gene_expression", "transcription", "translation")}
_SIGN_TYPES = {"Positive_regulation": "raises", "Negative_regulation": "lowers"}
_LABEL_WORDS = {
    "raises": words(r"activat|induc|stimulat|enhanc|increas|up-?regulat|promot(?!er)|positive|requir|potentiat"),
    "lowers": words(r"inhibit|repress|suppress|decreas|reduc|down-?regulat|negative|block|antagoni|inactivat|attenuat"),
    "changes": words(r"(?<![-\w])(?<!ly\s)(?:regulat|modulat|control)"),
    "binds": BINDING_WORD,
    **{name: words(r"(?<!de)" + re.sub("(in)?ates$", "", name)) for name in MODIFICATIONS},
}
_UNSURE = words(r"""\b(?:not(?!\sonly)|no|cannot|neither|nor|fail\w*|unable|unlikely|independent\w*
    |whereas|while|but(?!\salso))\b|;""")
_OPPOSITE = {"raises": "lowers", "lowers": "raises"}
_OTHER_CHANGE = words(r"ylat|ubiquit|degrad|interact|bind|associat|locali[sz]|transloc|recruit|effect\sof")
_MOST_WORDS = 11
_FEW_WORDS = 6


def _load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    files = read_members(folder / _TEXTS, ".txt")
    texts = {PurePosixPath(path).stem: text for path, text in sorted(files.items()) if path.startswith("texts/")}
    names = {key: set(files[f"all_entities/{key}.txt"].splitlines()) for key in texts}
    triples = [tuple(line.split("\t")) for line in read_lines(folder / _TRIPLES)][1:]
    certain, possible = _triples_by_text(triples, names)
    for key, text in texts.items():
        annotated = _annotate(f"PMID:{key.split('_')[0]}", text, names[key], certain[key], possible[key])
        if annotated.statements:
            yield annotated


def _triples_by_text(
    triples: Sequence[_Triple], names: Mapping[str, set[str]]
) -> tuple[defaultdict[str, list[_Triple]], defaultdict[str, list[_Triple]]]:
    """A text's triples are listed together, so neighbours settle which of the texts with both names is meant."""
    texts_with = defaultdict(set)
    for key, its_names in names.items():
        for name in its_names:
            texts_with[name].add(key)
    candidates = [texts_with[source] & texts_with[target] for source, target, _ in triples]
    certain, possible = defaultdict(list), defaultdict(list)
    for index, (triple, keys) in enumerate(zip(triples, candidates, strict=True)):
        neighbours = [near for near in candidates[max(index - 4, 0) : index + 5] if len(near) == 1]
        likely = keys & set().union(*neighbours) or keys
        for key in likely:
            possible[key].append(triple)
            if len(likely) == 1:
                certain[key].append(triple)
    return certain, possible


def _find(text: str, names: set[str]) -> list[Mention]:
    whole = sorted((name for name in names if not _FRAGMENT.fullmatch(name)), key=lambda name: (-len(name), name))
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, whole))})(?!\w)"
    return [
        Mention(match[0], *match.span(), "chemical" if _CHEMICAL.fullmatch(match[0]) else "protein")
        for match in (re.finditer(pattern, text) if whole else ())
    ]


def _annotate(
    paper: str, text: str, names: set[str], certain: Sequence[_Triple], possible: Sequence[_Triple]
) -> AnnotatedDocument:
    """Denials are kept only in sentences with a placed statement, or they would far outnumber the statements."""
    document = document_of(paper, text, _find(text, names))
    cues, labels = Cues(document), PairLabels(document, EVENT_DENIALS["regulatome"])
    spans = [mention.span for mention in document.mentions if mention.span]
    sentences = [list(group) for _, group in groupby(range(len(spans)), lambda index: cues.sentence(spans[index]))]
    aliases = _aliases(spans, cues)
    meetings = defaultdict(list)
    for sentence in sentences:
        for first, second in combinations(sentence, 2):
            for source, target in ((first, second), (second, first)):
                meetings[document.mentions[source].text, document.mentions[target].text].append((source, target))
    types = defaultdict(set)
    for source_name, target_name, kind in certain:
        types[source_name, target_name].add(kind)
    stated = set()
    for pair_names, kinds in types.items():
        for source, target in meetings[pair_names]:
            for label in _labels(kinds):
                if borne_out := _borne_out(label, spans[source], spans[target], len(meetings[pair_names]) > 1, cues):
                    hedged = cues.perhaps_hedged(max(spans[source], spans[target]))
                    labels.claim(source, target, borne_out, {"asserted", "hedged"} if hedged else {"asserted"})
                    stated.add(source)
    linked = {frozenset(triple[:2]) for triple in possible}
    for sentence in sentences:
        for first, second in combinations(sentence, 2):
            related = any({a, b} in linked for a in aliases[first] for b in aliases[second])
            if related or stated.isdisjoint(sentence) or unmarked_relations(spans[first], spans[second], cues):
                labels.doubt(first, second)
    return labels.annotated(marks_negation=False)


def _aliases(spans: Sequence[Span], cues: Cues) -> list[set[str]]:
    """Each mention's name with any joined to it, as in "A (B)" or "A/B", since a triple gives only one of them."""
    aliases = [{cues.text[start:end]} for start, end in spans]
    for index, (first, second) in enumerate(pairwise(spans)):
        if re.fullmatch(r"\)?\s?(?:\w+\s)?[(/-]?", cues.text[first[1] : second[0]]):
            aliases[index] |= aliases[index + 1]
            aliases[index + 1] = aliases[index]
    return aliases


def _labels(kinds: set[str]) -> Iterator[str]:
    if "Complex_formation" in kinds:
        yield "binds"
    yield from (name for name, aspect in MODIFICATIONS.items() if f"Catalysis_of_{aspect}" in kinds)
    verbs = [verb for kind, verb in _SIGN_TYPES.items() if kind in kinds]
    if len(verbs) > 1 or "Regulation_of_degradation" in kinds:
        return
    if kinds & _AMOUNT_TYPES:
        yield f"{verbs[0] if verbs else 'changes'} amount"
    elif verbs or "Regulation" in kinds:
        yield f"{verbs[0] if verbs else 'changes'} unspecified"


def _borne_out(label: str, source: Span, target: Span, repeated: bool, cues: Cues) -> str | None:
    """The label as far as the words around the two mentions support it. Names that meet often need a closer link."""
    first, second = sorted((source, target))
    gap = cues.text[first[1] : second[0]]
    around = cues.before(first)[-30:] + gap + cues.after(second)[:25]
    too_far = len(gap.split()) > (_FEW_WORDS if repeated or "," in gap else _MOST_WORDS)
    names_again = any(cues.text[start:end] in gap for start, end in (first, second))
    if too_far or names_again or _UNSURE.search(around) or cues.perturbation(target) or cues.is_modifier(target):
        return None
    if label != "binds" and label not in MODIFICATIONS:
        return _regulation_borne_out(label, source, target, gap, cues)
    cue = _LABEL_WORDS[label].search(gap if repeated else around)
    if not cue or cues.perturbation(source):
        return None
    if label == "binds":
        return "interacts" if cue[0].lower() == "interact" else label
    induced = _LABEL_WORDS["raises"].search(_LABEL_WORDS[label].split(gap)[0])
    return f"mediates {MODIFICATIONS[label]}" if induced else label


def _regulation_borne_out(label: str, source: Span, target: Span, gap: str, cues: Cues) -> str | None:
    verb, change = label.split()
    perturbation = cues.perturbation(source)
    expected = _OPPOSITE.get(verb) if perturbation == "loss" else verb
    found = {name for name in ("raises", "lowers", "changes") if _LABEL_WORDS[name].search(gap)}
    if found != {expected} or perturbation == "unclear" or _OTHER_CHANGE.search(gap + cues.after(target)[:30]):
        return None
    if source > target and not re.search(r"\bby\b|\brequire[sd]?\s(?!for)|\bdepend", gap):
        return None
    return f"{verb} {change_in(target, gap, cues) if change == 'unspecified' else change}"


REGULATOME = Corpus(
    name="regulatome",
    description="Binding, signed regulation and modifications, placed in their texts by name and wording",
    makers="Nastou et al. 2024; reduced to names and triples by the Dieterich lab",
    licence="CC BY 4.0",
    url="https://zenodo.org/records/10808330",
    folder="relations/regulatome_derived",
    files=(_TRIPLES, _TEXTS),
    splits=("train",),
    load=_load,
    sizes={"train": 1129},
)
