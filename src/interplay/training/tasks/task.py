"""The interface between the trainer and a task."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor

from interplay.extraction.features import Window, pad_windows
from interplay.nn.encoder import Encoder
from interplay.nn.network import Network
from interplay.records import Span

#: A target that teaches nothing; cross-entropy's default.
IGNORED = -100


class Example(Protocol):
    @property
    def window(self) -> Window: ...


@dataclass(frozen=True, slots=True)
class Turn:
    """Where in the run a batch falls, and its own source of chance."""

    round: int
    rng: np.random.Generator


class Task(Protocol):
    #: Word pieces in a batch. Tasks differ so that their batches take about equally long.
    batch_pieces: int

    def examples(self, items: Iterable[Any]) -> Iterable[Example]: ...

    def loss(self, network: Network, states: Tensor, batch: Sequence[Any], turn: Turn) -> Tensor:
        """states: [words, width] of the batch's windows in order."""


def encode_batch(encoder: Encoder, batch: Sequence[Example]) -> Tensor:
    """[words, width] for the batch's windows, which are padded to one length."""
    pieces, shapes, firsts = pad_windows([example.window for example in batch])
    mask = np.arange(pieces.shape[1]) < np.array([len(example.window.codes) for example in batch])[:, None]
    device = encoder.shapes.weight.device
    return encoder(*(torch.as_tensor(values, device=device) for values in (pieces, shapes, firsts, mask)))


def is_withheld(sentence: Span, withheld: Sequence[Span]) -> bool:
    return any(start < sentence[1] and sentence[0] < end for start, end in withheld)
