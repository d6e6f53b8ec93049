"""Keeps every development and test split out of all training, by id and by text.

Text is compared as lower-case ASCII letters and digits, so that tokenisation, punctuation and spacing do not matter.
Every window of `WINDOW` such characters in held-out text is hashed into one sorted array. A training sentence is
repeated if such windows cover nearly all of it, or if it holds a whole held-out sentence.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from interplay.corpora import catalogue
from interplay.corpora.annotations import AnnotatedDocument, ParsedSentence
from interplay.records import Span
from interplay.text.sentences import document_sentences

Item = TypeVar("Item", bound=AnnotatedDocument | ParsedSentence)

#: Shorter sentences, such as headings, recur by chance.
WINDOW = 40
#: The share of a sentence that may be new while it still counts as a repeat.
_LARGEST_EDIT = 0.1
_NOT_COMPARED = bytes(code for code in range(128) if not chr(code).isalnum())
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE_SHIFT = 37
# Full texts come one section a document, as in "PMCID:PMC123-02-Results".
_PUBLIC_ID = re.compile(r"(PMID|PMC)\W?0*(\d+)")


class HeldOut:
    """The development and test splits of all catalogued corpora under `root`, and any `also` items."""

    def __init__(self, root: Path, also: Iterable[AnnotatedDocument | ParsedSentence] = ()) -> None:
        self._ids: set[str] = set()
        self._by_opening: dict[bytes, set[bytes]] = defaultdict(set)
        texts: dict[bytes, None] = {}
        for item in (*_scored_items(root), *also):
            self._ids |= _ids(item)
            sentences = [sentence for _, sentence in _sentences(item)]
            texts[b"".join(sentences)] = None
            for sentence in sentences:
                if len(sentence) >= WINDOW:
                    self._by_opening[sentence[:WINDOW]].add(sentence)
        self._hashes = _window_hashes(b" ".join(texts).ljust(WINDOW))
        self._hashes.sort()
        # One look here settles most windows, and is much cheaper than a search.
        self._sieve = np.zeros(2 ** (64 - _SIEVE_SHIFT), dtype=bool)
        self._sieve[self._hashes >> _SIEVE_SHIFT] = True

    def filter(self, items: Iterable[Item]) -> list[Item]:
        """Drops items that have a held-out id or are mostly held-out text, and withholds the others' repeats."""
        kept: list[Item] = []
        for item in items:
            if not self._ids.isdisjoint(_ids(item)):
                continue
            sentences = _sentences(item)
            repeats = self._repeats([sentence for _, sentence in sentences])
            repeated = sum(len(sentences[index][1]) for index in repeats)
            if not repeats:
                kept.append(item)
            elif isinstance(item, AnnotatedDocument) and 2 * repeated <= sum(len(text) for _, text in sentences):
                spans = [sentences[index][0] for index in repeats]
                kept.append(replace(item, withheld=tuple(sorted({*item.withheld, *spans}))))
        return kept

    def _repeats(self, sentences: list[bytes]) -> list[int]:
        """The indexes of the sentences of one document that held-out text repeats."""
        text = b"".join(sentences)
        if len(text) < WINDOW:
            return []
        bounds = list(pairwise(accumulate(map(len, sentences), initial=0)))
        hashes = _window_hashes(text)
        likely = np.flatnonzero(self._sieve[hashes >> _SIEVE_SHIFT])
        found = likely[self._hashes[np.searchsorted(self._hashes[:-1], hashes[likely])] == hashes[likely]].tolist()
        covered = np.zeros(len(text), dtype=bool)
        quoted = np.zeros(len(text), dtype=bool)
        for start in found:
            covered[start : start + WINDOW] = True
            for sentence in self._by_opening.get(text[start : start + WINDOW], ()):
                if text.startswith(sentence, start):
                    quoted[start : start + len(sentence)] = True
        return [
            index
            for index, (start, end) in enumerate(bounds if found else ())
            if quoted[start:end].any() or (end - start >= WINDOW and covered[start:end].mean() >= 1 - _LARGEST_EDIT)
        ]


def training_items(name: str, root: Path, held_out: HeldOut) -> list[Any]:
    """What may be learned from a corpus: its training split, less all that is held out."""
    return held_out.filter(catalogue.load(name, "train", root))


def _scored_items(root: Path) -> Iterable[AnnotatedDocument | ParsedSentence]:
    # A missing corpus is an error: training without it could not be shown to have kept clear of it.
    for name, corpus in catalogue.CORPORA.items():
        for split in corpus.splits:
            if split != "train":
                yield from catalogue.load(name, split, root)


def _ids(item: AnnotatedDocument | ParsedSentence) -> set[str]:
    ids = [item.document] if isinstance(item, ParsedSentence) else [item.document.id, *item.document.other_ids]
    return {"".join(public.groups()) if (public := _PUBLIC_ID.search(id_)) else id_ for id_ in ids}


def _sentences(item: AnnotatedDocument | ParsedSentence) -> list[tuple[Span, bytes]]:
    if isinstance(item, ParsedSentence):
        text, spans = item.text, [(0, len(item.text))]
    else:
        text, spans = item.document.text, [span for _, span in document_sentences(item.document)]
    return [
        (span, text[slice(*span)].encode("ascii", "ignore").lower().translate(None, _NOT_COMPARED)) for span in spans
    ]


def _window_hashes(text: bytes) -> NDArray[np.uint64]:
    """A hash of the window at each offset, mixed from its characters eight at a time."""
    count = len(text) - WINDOW + 1
    hashes = np.zeros(count, dtype=np.uint64)
    for offset in range(0, WINDOW, 8):
        hashes ^= hashes >> 32
        hashes += np.ndarray(count, np.uint64, text, offset, strides=(1,))
        hashes *= _MULTIPLIER
    return hashes
