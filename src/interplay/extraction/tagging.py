"""Raw text to mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from interplay.extraction.features import Lexicon, Window
from interplay.extraction.mentions import decode_mentions
from interplay.extraction.stages import Run, encode, slices_of
from interplay.records import Document, Mention, Span
from interplay.text.sentences import document_sentences
from interplay.text.words import split_words


def tag_documents(run: Run, documents: Sequence[Document], lexicon: Lexicon, width: int) -> list[list[Mention]]:
    windows: list[Window] = []
    kept: list[Span] = []  # the words that each window answers for
    words: list[list[Span]] = []
    opens: list[int] = []
    total = 0
    for document in documents:
        words.append([])
        for _, span in document_sentences(replace(document, mentions=())):
            if sentence := split_words(document.text, *span):
                own = lexicon.windows(document.text, sentence)
                windows += own
                kept += _central_words(own)
                words[-1] += sentence
                opens.append(total)
                total += len(sentence)
    if not windows:
        return [[] for _ in documents]

    chances = np.exp(np.concatenate([run("tagger", encode(run, windows[part], width)) for part in slices_of(windows)]))
    if len(chances) > total:
        starts = np.cumsum([0, *(len(window.firsts) for window in windows)])
        chances = np.concatenate([chances[at + a : at + b] for at, (a, b) in zip(starts, kept, strict=False)])
    opens_sentence = np.zeros(total, bool)
    opens_sentence[opens] = True
    bounds = pairwise(np.cumsum([0, *map(len, words)]))
    return [
        decode_mentions(document.text, own, chances[start:end], opens_sentence[start:end])
        for document, own, (start, end) in zip(documents, words, bounds, strict=True)
    ]


def _central_words(windows: list[Window]) -> Iterator[Span]:
    """Share each overlap between its two windows, so that every word is tagged with context on both sides."""
    cuts = [0, *((before.end + after.offset) // 2 for before, after in pairwise(windows)), windows[-1].end]
    for window, (start, end) in zip(windows, pairwise(cuts), strict=True):
        yield start - window.offset, end - window.offset
