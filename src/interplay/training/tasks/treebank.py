"""Treebank sentences made to look like what the parsers see in extraction."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from interplay.corpora.annotations import ParsedSentence
from interplay.records import MentionType, Span
from interplay.text.words import split_words

_NAME = re.compile(r"[A-Za-z].*[A-Z0-9]")
_RARE_PHRASE = 10


def phrase_chains(sentence: ParsedSentence) -> dict[Span, str]:
    """Each bracketed span's labels, outermost first and joined by spaces."""
    chains: dict[Span, str] = {}
    for start, end, label in sentence.brackets:
        chains[start, end] = f"{chains.get((start, end), '')} {label}".strip()
    return chains


def label_sets(sentences: Iterable[ParsedSentence]) -> tuple[list[str], list[str]]:
    """The dependency labels, and the phrase labels after the empty one."""
    arcs: set[str] = set()
    phrases: Counter[str] = Counter()
    for sentence in sentences:
        arcs.update(sentence.labels or ())
        phrases.update(phrase_chains(sentence).values())
    common = [chain for chain, count in phrases.items() if count >= _RARE_PHRASE or " " not in chain]
    return sorted(arcs) or ["dep"], ["", *sorted(common or ["S"])]


def split_tokens(sentence: ParsedSentence) -> ParsedSentence:
    """Split a treebank's hyphenated tokens into words. The result has no dependencies."""
    parts = [split_words(sentence.text, *word) or [word] for word in sentence.words]
    first = [0]
    for part in parts:
        first.append(first[-1] + len(part))
    return ParsedSentence(
        sentence.document,
        sentence.text,
        words=tuple(word for part in parts for word in part),
        tags=tuple(tag for tag, part in zip(sentence.tags, parts, strict=True) for _ in part),
        brackets=tuple((first[start], first[end], label) for start, end, label in sentence.brackets),
    )


def blind_names(sentence: ParsedSentence, rng: Random) -> tuple[ParsedSentence, dict[int, MentionType]]:
    """Choose nouns to stand for mentions, since treebanks mark none. A name's "-2" is merged into its noun."""
    chosen: dict[int, MentionType] = {}
    for index in reversed(range(len(sentence.words))):
        if sentence.tags[index] in ("NN", "NNP"):
            named = _NAME.match(sentence.text, *sentence.words[index])
            if rng.random() < (0.9 if named else 0.04):
                shorter = _merge_number(sentence, index)
                removed = len(sentence.words) - len(shorter.words)
                chosen = {word - removed: kind for word, kind in chosen.items() if word > index + removed}
                chosen[index] = rng.choice(("protein", "protein", "protein", "chemical", "chemical", "disease"))
                sentence = shorter
    return sentence, chosen


def _merge_number(sentence: ParsedSentence, index: int) -> ParsedSentence:
    """Make one word of the word at `index` and a hyphen and number after it, if both trees allow that."""
    words, inner = sentence.words, (index + 1, index + 2)
    if inner[1] >= len(words) or not re.fullmatch(r"-\d\w*", sentence.text[words[index][1] : words[inner[1]][1]]):
        return sentence
    if any(start in inner or end in inner for start, end, _ in sentence.brackets):
        return sentence

    def moved(position: int) -> int:
        return position if position <= index else max(index, position - 2)

    keep = [word for word in range(len(words)) if word not in inner]
    merged = replace(
        sentence,
        words=tuple((words[word][0], words[inner[1] if word == index else word][1]) for word in keep),
        tags=tuple(sentence.tags[word] for word in keep),
        brackets=tuple((moved(start), moved(end), label) for start, end, label in sentence.brackets),
    )
    if sentence.heads is None or sentence.labels is None:
        return merged
    tops = [word for word in (index, *inner) if not index <= sentence.heads[word] <= inner[1]]
    if len(tops) > 1:
        return sentence
    keep[index] = tops[0]
    heads, labels = sentence.heads, sentence.labels
    return replace(merged, heads=tuple(moved(heads[w]) for w in keep), labels=tuple(labels[w] for w in keep))
