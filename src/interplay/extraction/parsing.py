"""Word states to dependency and constituency trees."""

from dataclasses import dataclass

import numpy as np

from interplay.extraction.config import ModelConfig
from interplay.extraction.stages import Run, States, equal_batches
from interplay.text.trees import Forest, Indices, Parse, choose_heads, concatenated_ranges

_BATCH_WORDS = 2048


@dataclass(frozen=True, slots=True)
class Trees:
    """Both trees of a batch of sentences, with words counted across the batch."""

    #: [words]
    heads: Indices
    #: [brackets, 3] start, end and label of the brackets over two or more words
    brackets: Indices

    def forests(self) -> tuple[Forest, Forest]:
        starts, ends, _ = self.brackets.T
        return Forest.from_heads(self.heads), Forest.from_brackets(starts, ends, len(self.heads))


def pad_words(starts: Indices, lengths: Indices, width: int) -> Indices:
    """[sentences, width] each sentence's words, its last one repeated as padding."""
    return starts[:, None] + np.minimum(np.arange(width), lengths[:, None] - 1)


def predict_trees(run: Run, states: States, lengths: Indices) -> Trees:
    """states: [words, width]; lengths: [sentences]."""
    starts = np.cumsum(lengths) - lengths
    widths = -(-lengths // 8) * 8  # padding depends on the sentence alone
    heads = np.empty(len(states), np.int64)
    brackets = []
    for batch in equal_batches(widths, _BATCH_WORDS):
        start, length, width = starts[batch, None], lengths[batch, None], widths[batch[0]]
        arcs, _, left, right, labels = run("parser", states[pad_words(start[:, 0], length[:, 0], width)], length[:, 0])
        positions = np.arange(width + 1)
        local = choose_heads(arcs, length[:, 0])
        real = positions[:-1] < length
        heads[concatenated_ranges(start[:, 0], length[:, 0])] = np.where(local < 0, -1, local + start)[real]
        # Label 0 marks a span that only the binary form has. The whole sentence is always a bracket.
        label = np.where(right - left == length, labels[..., 1:].argmax(-1) + 1, labels.argmax(-1))
        kept = (positions > 0) & (positions < length) & (label > 0)
        brackets.append(np.stack([left + start, right + start, label], -1)[kept])
    return Trees(heads, np.concatenate(brackets))


def label_trees(run: Run, states: States, lengths: Indices, config: ModelConfig) -> list[Parse]:
    """Predict the trees with their labels, which relations do not need but readers do."""
    trees = predict_trees(run, states, lengths)
    words = np.arange(len(states))
    arcs, phrases = run("labeller", states, states[np.where(trees.heads < 0, words, trees.heads)])
    arc_labels = [config.dependency_labels[label] for label in arcs.argmax(-1)]
    rows = np.concatenate([trees.brackets, np.stack([words, words + 1, phrases.argmax(-1)], -1)])
    rows = rows[np.lexsort((-rows[:, 1], rows[:, 0]))]
    parses = []
    for start, end in zip((np.cumsum(lengths) - lengths).tolist(), np.cumsum(lengths).tolist(), strict=True):
        own = rows[slice(*np.searchsorted(rows[:, 0], [start, end]))].tolist()
        brackets = [
            (left - start, right - start, name)
            for left, right, label in own
            for name in config.phrase_labels[label].split()
        ]
        heads = [max(head - start, -1) for head in trees.heads[start:end].tolist()]
        parses.append(Parse(tuple(heads), tuple(arc_labels[start:end]), tuple(brackets)))
    return parses
