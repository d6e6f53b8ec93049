"""Tree structures for many sentences at once, as flat arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Parse:
    """One sentence's trees. The root's head is -1; a bracket is (first word, last word + 1, label)."""

    heads: tuple[int, ...]
    labels: tuple[str, ...]
    brackets: tuple[tuple[int, int, str], ...]

    @classmethod
    def joined(cls, parts: list["Parse"]) -> "Parse":
        """One parse from those of a sentence's consecutive parts. The first part's root heads the others'."""
        whole = parts[0]
        for part in parts[1:]:
            shift, root = len(whole.heads), whole.heads.index(-1)
            whole = cls(
                whole.heads + tuple(root if head < 0 else head + shift for head in part.heads),
                whole.labels + part.labels,
                whole.brackets + tuple((start + shift, end + shift, label) for start, end, label in part.brackets),
            )
        return whole


@dataclass(frozen=True, slots=True)
class Forest:
    """Trees whose first `leaves` nodes are the words. Every other node is a group of at least two members."""

    #: [nodes] the group that each node belongs to, or -1 for a sentence's root
    parents: Indices
    leaves: int

    @classmethod
    def from_heads(cls, heads: Indices) -> "Forest":
        """A word with dependents becomes a group of itself and their subtrees.

        Heads [1, -1, 1] ("A binds B") give parents [3, 3, 3, -1].
        """
        words = len(heads)
        governors = np.unique(heads[heads >= 0])
        group_of = np.full(words + 1, -1)  # the spare entry answers for head -1
        group_of[governors] = words + np.arange(len(governors))
        above = group_of[heads]
        return cls(np.concatenate([np.where(group_of[:-1] >= 0, group_of[:-1], above), above[governors]]), words)

    @classmethod
    def from_brackets(cls, starts: Indices, ends: Indices, words: int) -> "Forest":
        """Each bracket becomes a group. Brackets are distinct, nested or apart, and two or more words long.

        Brackets (0, 3) and (1, 3) ("[A [binds B]]") give parents [3, 4, 4, -1, 3].
        """
        starts = np.concatenate([np.arange(words), starts])
        ends = np.concatenate([np.arange(words) + 1, ends])
        nodes = len(starts)
        order = np.lexsort((-ends, starts))  # each node before its members
        rank = np.arange(nodes)
        depth = rank - np.searchsorted(np.sort(ends), starts[order], side="right")
        # A node's parent is the last node before it that lies one level higher.
        keys = np.sort(depth * nodes + rank)
        above = keys[np.searchsorted(keys, (depth - 1) * nodes + rank) - 1] % nodes
        parents = np.empty(nodes, np.int64)
        parents[order] = np.where(depth > 0, order[above], -1)
        return cls(parents, words)

    def heights(self) -> Indices:
        """[nodes] the longest way down from each node to a word."""
        heights = np.zeros(len(self.parents), np.int64)
        reached = np.arange(self.leaves)
        height = 0
        while len(reached):
            heights[reached] = height
            reached = np.unique(self.parents[reached])
            reached = reached[reached >= 0]
            height += 1
        return heights

    def ancestors(self, nodes: Indices) -> tuple[Indices, Indices]:
        """Every (position in `nodes`, node on the way from it to its root), the node itself included."""
        owners = np.arange(len(nodes))
        found = [(owners, nodes)]
        while len(nodes):
            nodes = self.parents[nodes]
            owners, nodes = owners[nodes >= 0], nodes[nodes >= 0]
            found.append((owners, nodes))
        all_owners, all_nodes = zip(*found, strict=True)
        return np.concatenate(all_owners), np.concatenate(all_nodes)


def concatenated_ranges(starts: Indices, sizes: Indices) -> Indices:
    """Starts [5, 0] and sizes [2, 3] give [5, 6, 0, 1, 2]."""
    return np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())


def choose_heads(scores: NDArray[np.float32], lengths: Indices) -> Indices:
    """Decode one single-rooted tree a sentence. Each word takes its best head; a cycle is cut where it costs least.

    scores: [sentences, words, heads], with the diagonal for "is the root". Returns [sentences, words], -1 at the root.
    """
    sentences, width, _ = scores.shape
    rows, columns = np.arange(sentences), np.arange(width)
    real = columns < lengths[:, None]
    root = np.where(real, scores[:, columns, columns], -np.inf).argmax(1)
    scores = np.where(real[:, None, :] & (columns != columns[:, None]), scores, -np.inf)
    heads = np.where(real, scores.argmax(2), root[:, None])
    heads[rows, root] = root
    while len(rows):
        top = heads[rows]
        for _ in range(width.bit_length()):
            top = np.take_along_axis(top, top, 1)
        rooted = top == root[rows, None]
        broken = ~rooted.all(1)
        rows, top, rooted = rows[broken], top[broken], rooted[broken]
        # Walking far enough from a word that never reaches the root ends on a cycle.
        on_cycle = np.zeros_like(rooted)
        np.put_along_axis(on_cycle, top, True, 1)
        change = scores[rows] - np.take_along_axis(scores[rows], heads[rows, :, None], 2).clip(min=-1e30)
        change = np.where((on_cycle & ~rooted)[:, :, None] & rooted[:, None, :], change, -np.inf)
        word, head = np.divmod(change.reshape(len(rows), width * width).argmax(1), width)
        heads[rows, word] = head
    heads[np.arange(sentences), root] = -1
    return heads
