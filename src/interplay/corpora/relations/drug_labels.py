"""The NLM's cardiovascular drug labels: which drug affects which, with the label's own product often unnamed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path

from lxml import etree

from interplay.corpora import mapping
from interplay.corpora.annotations import AnnotatedDocument, Statement
from interplay.corpora.corpus import Corpus, Split, share_of
from interplay.corpora.files import read_members
from interplay.corpora.relations import ddi
from interplay.corpora.relations.sentences import SentenceDocument
from interplay.records import Mention, Span

_ARCHIVE = "DataSet_May_2014_Final.tar.gz"
_DEV_SHARE = 0.1
_DRUG_TYPES = ("Drug", "Drug_Class", "Substance", "Biomedical_Entity")
#: The label's own product is the first mention of its Document.
_PRODUCT = 0
#: Two sentences that open or close with this many of the same letters count as copies.
_COPY_LETTERS = 80

_EXPOSURE = re.compile(
    r"concentration|level|exposure|AUC|C ?max|clearance|absor|bioavail|half-li|excret|metabolis|elimina|area under",
    re.IGNORECASE,
)
_EFFECT = re.compile(r"effect|respons|activit|action|efficacy|potentiat|attenuat|antagoni|enhanc|blunt", re.IGNORECASE)
_ADVICE = re.compile(r"should|recommend|caution|avoid|monitor|contraindicat|do not|must|adjust|consider", re.IGNORECASE)
_CHANGE = re.compile(r"interact|increas|decreas|reduc|inhibit(?!or)|induc|potentiat|additive|enhanc", re.IGNORECASE)
_NEGATION = re.compile(r"\b(no|not|neither|without)\b", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-z]+>")


@dataclass(frozen=True, slots=True)
class _Interaction:
    precipitants: list[int]
    objects: list[int]
    label: str


def load(folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    """Labels copy one another, so each sentence is kept once, and not at all if DDI-2013 has it."""
    seen = {
        key
        for part in ddi.DDI2013.splits
        for annotated in ddi.load(folder.parent / "ddi2013", part)
        for line in (annotated.document.title, *annotated.document.text[len(annotated.document.title) :].split("\n"))
        for key in _copy_keys(line)
    }
    labels = read_members(folder / _ARCHIVE, ".xml")
    for name in sorted(labels):
        annotated = _read(etree.fromstring(labels[name].encode()), seen)
        if (share_of(annotated.document.id) < _DEV_SHARE) == (split == "dev"):
            yield annotated


def _copy_keys(sentence: str) -> set[str]:
    letters = re.sub(r"[^a-z]", "", _MARKUP.sub("", sentence).lower())
    return {letters[:_COPY_LETTERS], letters[-_COPY_LETTERS:]}


def _read(root: etree._Element, seen: set[str]) -> AnnotatedDocument:
    name = root.find("labelDrug").get("name")
    built = SentenceDocument(f"SPL:{root.get('setID')}", mentions=[Mention(name, None, None, "chemical")])
    built.add(name, [])
    product_names = {name.lower(), *(generic.lower() for generic in root.xpath("generic/@name"))}
    for sentence in root.findall("sentence"):
        keys = _copy_keys(sentence.get("text"))
        if seen.isdisjoint(keys) and _add_sentence(built, sentence, product_names):
            seen |= keys
    return built.annotated({})


def _add_sentence(built: SentenceDocument, sentence: etree._Element, product_names: set[str]) -> bool:
    text = sentence.get("text")
    drugs = [entity for entity in sentence.findall("entity") if entity.get("type") in _DRUG_TYPES]
    if not drugs or not all(_is_in_place(text, drug) for drug in drugs):
        return False
    text = _MARKUP.sub(lambda tag: " " * len(tag[0]), text)
    added = built.add(text, [(_pieces(drug), "chemical") for drug in drugs])
    denied = mapping.NLM_DDI_DENIES[mapping.CHEMICALS]
    if sentence.get("type") == "negative":
        # A few sentences that state an interaction were passed over.
        if not _ADVICE.search(text) and (_NEGATION.search(text) or not _CHANGE.search(text)):
            for one, other in combinations((_PRODUCT, *added), 2):
                built.deny(one, other, denied)
        return True

    if any(built.mentions[at].text.lower() in product_names for at in added):
        for at in added:
            built.deny(_PRODUCT, at, denied)
    index = dict(zip((drug.get("id") for drug in drugs), added, strict=True))
    labels: dict[tuple[int, int], list[str]] = {}
    for interaction in _interactions(sentence, index):
        for source, target in product(interaction.precipitants, interaction.objects):
            if source != target:
                labels.setdefault((source, target), []).append(interaction.label)
        # The makers mark fewer pairs than DDI-2013 does, so only drugs on the same side are surely unrelated.
        for side in (interaction.precipitants, interaction.objects):
            for one, other in combinations(side, 2):
                built.deny(one, other, denied)
    for (source, target), names in labels.items():
        if (target, source) not in labels:
            label = _one_label(names, text)
            built.statements.append(Statement(source, target, mapping.NLM_DDI[label], label))
        built.deny(source, target, frozenset())
    return True


def _interactions(sentence: etree._Element, index: Mapping[str, int]) -> Iterator[_Interaction]:
    entities = {entity.get("id"): entity for entity in sentence.findall("entity")}
    with_product = {
        index.get(pair.get("e2" if pair.get("e1") == "labelDrug" else "e1"))
        for pair in sentence.iterfind("pair[@ddi='true']")
        if "labelDrug" in (pair.get("e1"), pair.get("e2"))
    }
    members = _class_members(sentence, index)
    for interaction in sentence.iterfind("drugInteraction/interaction"):
        trigger = entities.get(interaction.get("trigger"))
        sides = [
            [index[id_] for id_ in interaction.xpath(f".//relation[@type='{role}']/entity/@id") if id_ in index]
            for role in ("hasPrecipitant", "hasObject")
        ]
        if not all(sides) and with_product.intersection(*filter(None, sides)) and any(sides):
            sides = [side or [_PRODUCT] for side in sides]
        if trigger is not None and all(sides):
            # As in DDI-2013, what holds for a class holds for the members named with it.
            first, second = (
                list(dict.fromkeys(m for at in side for m in (at, *members.get(at, ())))) for side in sides
            )
            yield _Interaction(first, second, _label(trigger.get("type"), trigger.get("text")))


def _class_members(sentence: etree._Element, index: Mapping[str, int]) -> dict[int, list[int]]:
    members: dict[int, list[int]] = {}
    for membership in sentence.iterfind("drugClassMembership"):
        if membership.get("drug") in index and membership.get("drugClass") in index:
            members.setdefault(index[membership.get("drugClass")], []).append(index[membership.get("drug")])
    return members


def _label(kind: str, trigger: str) -> str:
    kind = kind.removesuffix("_Interaction")
    if kind == "Caution":
        return "Caution" if _ADVICE.search(trigger) or "not" in trigger else "Vague caution"
    if kind == "Specific":
        changed = _EXPOSURE.search(trigger) or _EFFECT.search(trigger) or "interact" in trigger
        return "Changed effect" if changed else "Specific"
    if _EXPOSURE.search(trigger):
        return kind
    return "Changed response" if _EFFECT.search(trigger) else "Changed effect"


def _one_label(labels: Sequence[str], text: str) -> str:
    """DDI-2013 gives a pair one type. Where this corpus gives several, or the sentence also advises, any may hold."""
    precise = set(labels) - {"Changed effect", "Vague caution"} or set(labels)
    if precise == {"Increase", "Decrease"}:
        return "Changed exposure"
    if len(precise) > 1 or (precise <= {"Specific", "Changed effect"} and _ADVICE.search(text)):
        return "Several"
    return precise.pop()


def _pieces(entity: etree._Element) -> list[Span]:
    return [(int(start), int(end)) for start, end in re.findall(r"(\d+):(\d+)", entity.get("charOffset"))]


def _is_in_place(text: str, entity: etree._Element) -> bool:
    found = "".join(text[start:end] for start, end in _pieces(entity))
    return bool(found) and found.lower().replace(" ", "") == entity.get("text").lower().replace(" ", "")


NLM_DDI_CD = Corpus(
    name="nlm_ddi_cd",
    description="Which drug affects which, and how, in the labels of cardiovascular drugs",
    makers="Johann Stan, US National Library of Medicine",
    licence="not stated",
    url="https://github.com/dbmi-pitt/public-PDDI-analysis",
    folder="relations/nlm_ddi_cd",
    files=(_ARCHIVE, f"../ddi2013/{ddi.ARCHIVE}"),
    splits=("train", "dev"),
    load=load,
    sizes={"train": 164, "dev": 18},
)
