"""Dependency and constituency scorers that need no chart."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

_REACH = 24


class Parser(nn.Module):
    """Biaffine arcs (Dozat and Manning 2017), and brackets from a height for each gap (Shen et al. 2018).

    A gap's span runs to the nearest higher gap on either side. The spans of all gaps form a binary tree.
    """

    def __init__(self, width: int, phrase_labels: int, arc_width: int = 128, gap_width: int = 192) -> None:
        super().__init__()
        self.sizes = [arc_width, arc_width, gap_width, gap_width]
        self.project = nn.Linear(width, sum(self.sizes))
        self.biaffine = nn.Linear(arc_width, arc_width)
        self.distance = nn.Parameter(torch.zeros(2 * _REACH + 1))
        self.height = nn.Linear(gap_width, 1)
        self.phrase = nn.Sequential(nn.Linear(3 * gap_width, arc_width), nn.GELU(), nn.Linear(arc_width, phrase_labels))

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """words: [sentences, words, width]; lengths: [sentences]. Gap g lies before word g, so there is one more gap.

        Returns arc scores [sentences, words, heads], with the diagonal for the root; each gap's height and the left
        and right end of its span [sentences, gaps]; and that span's label scores [sentences, gaps, labels].
        """
        gaps = torch.arange(words.shape[1] + 1, device=words.device)
        real = gaps[:-1] < lengths[:, None]
        dependent, head, before, after = (self.project(words) * real[..., None]).split(self.sizes, -1)

        arcs = self.biaffine(gelu(dependent)) @ gelu(head).transpose(1, 2) * 0.25
        arcs = arcs + self.distance[(gaps[:-1] - gaps[:-1, None]).clamp(-_REACH, _REACH) + _REACH]
        arcs = arcs.masked_fill(~real[:, None, :], -1e4).log_softmax(-1)

        features = gelu(pad(before, (0, 0, 1, 0)) + pad(after, (0, 0, 0, 1)))  # [sentences, gaps, gap width]
        heights = self.height(features)[..., 0].masked_fill((gaps == 0) | (gaps >= lengths[:, None]), 1e4)
        own, other = heights[:, :, None], heights[:, None, :]
        left = torch.where((gaps < gaps[:, None]) & (other >= own), gaps, 0).amax(-1)
        right = torch.where((gaps > gaps[:, None]) & (other > own), gaps, gaps[-1]).amin(-1)
        rows = torch.arange(words.shape[0], device=words.device)[:, None] * gaps.shape[0]
        flat = features.flatten(0, 1)
        return arcs, heights, left, right, self.phrase(torch.cat([flat[rows + left], features, flat[rows + right]], -1))


class Labeller(nn.Module):
    """Names each word's arc, and the phrase that the word forms alone."""

    def __init__(self, width: int, dependency_labels: int, phrase_labels: int, inner_width: int = 192) -> None:
        super().__init__()
        self.arc = nn.Sequential(
            nn.Linear(2 * width, inner_width), nn.GELU(), nn.Linear(inner_width, dependency_labels)
        )
        self.phrase = nn.Linear(width, phrase_labels)

    def forward(self, words: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        """words, heads: [words, width], the root as its own head -> [words, dependency labels], [words, phrases]."""
        return self.arc(torch.cat([words, heads], -1)), self.phrase(words)
