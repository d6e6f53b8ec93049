"""One document's tag probabilities as mentions. A name is read alike wherever the document uses it."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from interplay.extraction.stages import States
from interplay.records import MENTION_TYPES, Mention, Span
from interplay.text.abbreviations import find_abbreviations

OUTSIDE, BEGINS, CONTINUES = range(3)

#: A word is in a mention above this chance, and a name stays if its uses have this chance on average.
_WORD_THRESHOLD = 0.6
_NAME_THRESHOLD = 0.6
_CLOSING = {"(": ")", "[": "]"}


def decode_mentions(text: str, words: list[Span], chances: States, opens_sentence: NDArray[np.bool_]) -> list[Mention]:
    """chances: [words, types, 3]; opens_sentence: [words]. The mentions are in order and do not overlap."""
    inside = 1 - chances[..., OUTSIDE]  # [words, types]
    spellings = [text[start:end] for start, end in words]
    tagged = [span for run in _runs(chances, inside, opens_sentence) if (span := _tidy(spellings, *run))]
    defined = _short_forms(text, words, tagged)

    def name_of(span: Span) -> str:
        return text[words[span[0]][0] : words[span[1] - 1][1]]

    uses: defaultdict[str, list[Span]] = defaultdict(list)
    for span in _spread([*tagged, *defined], spellings):
        uses[name_of(span)].append(span)
    before = np.concatenate([np.zeros((1, len(MENTION_TYPES))), inside.cumsum(0, dtype=np.float64)])
    votes = {}
    for name, spans in uses.items():
        firsts, ends = np.array(spans).T
        votes[name] = (before[ends] - before[firsts]).mean(0) / (ends - firsts).mean()
    for short, long in {name_of(short): name_of(long) for short, long in defined.items()}.items():
        if short in votes and long in votes:  # an abbreviation and its long form are one name
            votes[short] = votes[long] = (votes[short] + votes[long]) / 2

    mentions = [
        Mention(name, words[first][0], words[end - 1][1], MENTION_TYPES[votes[name].argmax()])
        for name, spans in uses.items()
        if votes[name].sum() > _NAME_THRESHOLD
        for first, end in spans
    ]
    return sorted(mentions, key=lambda mention: mention.start or 0)


def _runs(chances: States, inside: States, opens_sentence: NDArray[np.bool_]) -> Iterator[Span]:
    """Stretches of words that form one mention of whatever type."""
    marked = inside.sum(1) > _WORD_THRESHOLD
    continues = marked & np.roll(marked, 1) & ~opens_sentence
    continues &= chances[..., CONTINUES].sum(1) > chances[..., BEGINS].sum(1)
    firsts, lasts = np.flatnonzero(marked & ~continues), np.flatnonzero(marked & ~np.roll(continues, -1))
    return zip(firsts.tolist(), (lasts + 1).tolist(), strict=True)


def _tidy(spellings: list[str], first: int, end: int) -> Span | None:
    """Drop stray marks from a run's ends, and close a bracket that it opens. A run with no letter is no name."""
    while (
        first < end and not spellings[first][0].isalnum() and _CLOSING.get(spellings[first]) not in spellings[first:end]
    ):
        first += 1
    while first < end and spellings[end - 1] in "([-/,;:.":
        end -= 1
    for opening, closing in _CLOSING.items():
        unclosed = spellings[first:end].count(opening) - spellings[first:end].count(closing)
        if unclosed > 0 and spellings[end : end + 1] == [closing]:
            end += 1
        elif unclosed < 0 and spellings[end - 1] == closing:
            end -= 1
    return (first, end) if any(map(str.isalpha, "".join(spellings[first:end]))) else None


def _short_forms(text: str, words: list[Span], tagged: list[Span]) -> dict[Span, Span]:
    """Each abbreviation that the text defines for a tagged name, and that name; both in words."""
    abbreviations = find_abbreviations(text)
    if not abbreviations:
        return {}
    firsts = {start: index for index, (start, _) in enumerate(words)}
    ends = {end: index + 1 for index, (_, end) in enumerate(words)}
    by_end = {words[end - 1][1]: (first, end) for first, end in tagged}
    return {
        (firsts[found.short[0]], ends[found.short[1]]): long
        for found in abbreviations
        if (long := by_end.get(found.long[1]))
        and words[long[0]][0] <= found.long[0]
        and found.short[0] in firsts
        and found.short[1] in ends
    }


def _spread(spans: list[Span], spellings: list[str]) -> Iterator[Span]:
    """The spans and every other use of their names, where a longer one does not cover it."""
    names: defaultdict[str, defaultdict[int, set[tuple[str, ...]]]] = defaultdict(lambda: defaultdict(set))
    for first, end in spans:
        # A letter or two also spell units, panels and articles.
        if len("".join(spellings[first:end])) > 2 or (spellings[first].isupper() and len(spellings[first]) == 2):
            names[spellings[first]][end - first].add(tuple(spellings[first:end]))
    found = set(spans)
    for first, spelling in enumerate(spellings):
        if spelling in names:
            sized = names[spelling].items()
            found.update((first, first + size) for size, own in sized if tuple(spellings[first : first + size]) in own)
    taken = bytearray(len(spellings))
    for first, end in sorted(found, key=lambda span: (span[0] - span[1], span[0])):
        if not any(taken[first:end]):
            taken[first:end] = b"\1" * (end - first)
            yield first, end
