"""The order in which tree nodes are computed: all groups of one height, across the batch, in one step."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from interplay.text.trees import Forest, Indices, concatenated_ranges

#: Bounds a step's memory, in padded members.
_STEP_SLOTS = 4096


@dataclass(frozen=True, slots=True)
class Step:
    #: [groups] the nodes that this step computes
    nodes: Indices
    #: [members] the nodes that it reads, group after group
    members: Indices
    #: [groups, width] each group's positions in `members`, padded with -1
    slots: Indices
    #: [members] each member's position in the flattened `slots`
    places: Indices


@dataclass(frozen=True, slots=True)
class Groups:
    """Nodes and their members. A node may belong to several groups, and a word has none."""

    #: [nodes] each
    heights: Indices
    sizes: Indices
    #: the members of node 0, then those of node 1, and so on
    members: Indices

    @classmethod
    def from_forest(cls, forest: Forest) -> "Groups":
        nodes = np.flatnonzero(forest.parents >= 0)
        sizes = np.bincount(forest.parents[nodes], minlength=len(forest.parents))
        return cls(forest.heights(), sizes, nodes[np.argsort(forest.parents[nodes], kind="stable")])

    @property
    def starts(self) -> Indices:
        return np.cumsum(self.sizes) - self.sizes

    def steps(self, wanted: Indices, *, fixed_widths: bool) -> list[Step]:
        """The steps, lowest first, that compute the wanted nodes and nothing that they do not need.

        With `fixed_widths` a group's padding depends on its own size alone, so that its batch cannot change even the
        last bit of its state. Without it there are fewer steps.
        """
        starts = self.starts
        needed = np.zeros(len(self.sizes), bool)
        needed[wanted] = True
        steps = []
        for height in range(self.heights.max(), 0, -1):
            level = np.flatnonzero(needed & (self.heights == height))
            for nodes, width in _by_width(level, self.sizes[level], fixed_widths):
                sizes = self.sizes[nodes]
                members = self.members[concatenated_ranges(starts[nodes], sizes)]
                needed[members] = True
                places = np.flatnonzero(np.arange(width) < sizes[:, None])
                slots = np.full(len(nodes) * width, -1)
                slots[places] = np.arange(len(members))
                steps.append(Step(nodes, members, slots.reshape(-1, width), places))
        return steps[::-1]


def _by_width(nodes: Indices, sizes: Indices, fixed_widths: bool) -> Iterator[tuple[Indices, int]]:
    if fixed_widths:
        widths = np.maximum(4, 2 ** np.ceil(np.log2(sizes)).astype(np.int64))
    else:
        widths = np.full_like(sizes, sizes.max(initial=0))
    for width in np.unique(widths).tolist():
        chosen = nodes[widths == width]
        count = max(1, _STEP_SLOTS // width)
        for start in range(0, len(chosen), count):
            yield chosen[start : start + count], width


@dataclass(frozen=True, slots=True)
class Branches:
    """A forest, extended with each pair's own copy of the nodes between its two mentions and the root."""

    groups: Groups
    #: [nodes] the node of the forest that each node is, or copies
    originals: Indices
    #: [pairs, 2] the copies of the two mentions
    mentions: Indices
    #: [pairs] the copy of the node where the two branches meet, and that of the root
    junctions: Indices
    roots: Indices

    @classmethod
    def of_pairs(cls, forest: Forest, shared: Groups, pairs: Indices) -> "Branches":
        """pairs: [pairs, 2] two different words of one sentence."""
        count = len(forest.parents)
        owners, nodes = forest.ancestors(pairs.ravel())
        keys, visits = np.unique(owners // 2 * count + nodes, return_counts=True)
        pair, original = np.divmod(keys, count)

        def own_copy(pair: Indices, node: Indices) -> Indices:
            key = pair * count + node
            found = np.searchsorted(keys, key).clip(max=len(keys) - 1)
            return np.where(keys[found] == key, count + found, node)

        sizes, heights = shared.sizes[original], shared.heights[original]
        members = own_copy(np.repeat(pair, sizes), shared.members[concatenated_ranges(shared.starts[original], sizes)])
        groups = Groups(
            np.concatenate([shared.heights, heights]),
            np.concatenate([shared.sizes, sizes]),
            np.concatenate([shared.members, members]),
        )
        common = np.flatnonzero(visits == 2)
        common = common[np.lexsort((heights[common], pair[common]))]
        every = np.arange(len(pairs))
        return cls(
            groups,
            originals=np.concatenate([np.arange(count), original]),
            mentions=own_copy(every[:, None], pairs),
            junctions=count + common[np.searchsorted(pair[common], every)],
            roots=count + np.flatnonzero(forest.parents[original] < 0),
        )
