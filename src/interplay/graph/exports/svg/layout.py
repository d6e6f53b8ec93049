"""Where the nodes go: stress majorisation (Gansner, Koren and North 2004), then room for the labels."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

_EDGE_LENGTH = 92.0
_NODE_GAP = np.array([20.0, 24.0])
#: Linked nodes need room for a line and its arrowhead.
_LINK_GAP = np.array([40.0, 38.0])
_COMPONENT_GAP = 34.0
_STRETCH = np.array([1.18, 0.88])  # labels and pages are wider than they are tall
_ROUNDS = 120


def lay_out(sizes: Points, links: set[tuple[int, int]]) -> Points:
    """The centres [nodes, 2] of boxes of these `sizes` [nodes, 2]. None overlap, and the same input gives the same."""
    linked = np.zeros((len(sizes), len(sizes)), dtype=bool)
    for one, other in links:
        linked[one, other] = linked[other, one] = True
    centres = np.zeros_like(sizes)
    components = _components(linked)
    for members in components:
        centres[members] = _place(sizes[members], linked[np.ix_(members, members)])
    _pack(centres, sizes, components)
    return centres


def _components(linked: NDArray[np.bool_]) -> list[list[int]]:
    unseen, components = set(range(len(linked))), []
    while unseen:
        members = [min(unseen)]
        unseen.remove(members[0])
        for member in members:
            found = [int(other) for other in np.flatnonzero(linked[member]) if other in unseen]
            unseen.difference_update(found)
            members += found
        components.append(members)
    return sorted(components, key=len, reverse=True)


def _place(sizes: Points, linked: NDArray[np.bool_]) -> Points:
    is_star = linked.sum(axis=1).max() == len(sizes) - 1 == linked.sum() / 2
    if is_star and len(sizes) > 6:
        return _separate(_ring(sizes, hub=int(linked.sum(axis=1).argmax())), sizes, linked)
    ideal = _ideal_distances(sizes, linked)
    generator = np.random.default_rng(0)
    attempts = 12 if len(sizes) <= 40 else 4 if len(sizes) <= 120 else 1
    starts = [_classical_scaling(ideal) + generator.normal(0, 3 + 60 * n, sizes.shape) for n in range(attempts)]
    layouts = [_level(_majorise(start, ideal)) for start in starts]
    best = min(layouts, key=lambda centres: _crossings(centres, linked)) if attempts > 1 else layouts[0]
    # Lines need room between the nodes, the more so the more of them there are to a node.
    roominess = np.clip((linked.sum() / 2 / len(sizes)) ** 0.4, 1, 1.8)
    centres = _separate(best * _STRETCH * roominess, sizes * roominess, linked)
    return _separate(_step_aside(centres, sizes, linked), sizes, linked)


def _ring(sizes: Points, hub: int) -> Points:
    """One node's neighbours in their given order, clockwise from the left, each with the arc that its label needs."""
    leaves = np.delete(sizes, hub, axis=0) + _NODE_GAP * 0.7
    angles = np.linspace(0, 2 * np.pi, len(leaves), endpoint=False)
    for _ in range(20):
        arcs = np.abs(np.sin(angles)) * leaves[:, 0] + np.abs(np.cos(angles)) * leaves[:, 1]
        angles = (angles + 2 * np.pi * (arcs.cumsum() - arcs / 2) / arcs.sum()) / 2
    radius = max(arcs.sum() / (2 * np.pi), (sizes[hub, 0] + leaves[:, 0].max()) / 2 + 60)
    return np.insert(-radius * np.c_[np.cos(angles), np.sin(angles)], hub, 0, axis=0)


def _ideal_distances(sizes: Points, linked: NDArray[np.bool_]) -> Points:
    """Shortest paths. Edges at busy nodes are longer, so that their neighbours fit around them."""
    degrees = linked.sum(axis=1)
    busier, quieter = np.maximum.outer(degrees, degrees), np.minimum.outer(degrees, degrees)
    lengths = _EDGE_LENGTH * (
        0.45 + 0.17 * np.sqrt(busier) + 0.1 * np.sqrt(quieter) + 0.03 * np.clip(busier - 10, 0, 60)
    )
    lengths += 0.15 * np.add.outer(sizes.sum(axis=1), sizes.sum(axis=1))
    distances = np.where(linked, lengths, np.inf)
    np.fill_diagonal(distances, 0)
    for via in np.flatnonzero(degrees > 1):
        np.minimum(distances, distances[:, via, None] + distances[via], out=distances)
    return distances


def _classical_scaling(distances: Points) -> Points:
    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    return vectors[:, -2:] * np.sqrt(np.maximum(values[-2:], 0))


def _majorise(centres: Points, ideal: Points) -> Points:
    weights = np.divide(1, ideal**2, out=np.zeros_like(ideal), where=ideal > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(_ROUNDS):
        x, y = centres.T
        pulls = weights * ideal / (np.hypot(x[:, None] - x, y[:, None] - y) + 1e-9)
        centres = inverse @ (pulls.sum(axis=1, keepdims=True) * centres - pulls @ centres)
    return centres


def _level(centres: Points) -> Points:
    """Turn the long axis horizontal, with the first node on the left."""
    centres = centres - centres.mean(axis=0)
    turned = centres @ np.linalg.eigh(centres.T @ centres)[1][:, ::-1]
    return turned * np.where(turned[0] > 0, -1, 1)


def _separate(centres: Points, sizes: Points, linked: NDArray[np.bool_]) -> Points:
    """Push overlapping boxes apart. Where pushing does not settle, the whole layout grows."""
    needed = (sizes[:, None] + sizes) / 2 + np.where(linked[..., None], _LINK_GAP, _NODE_GAP)
    rounds = 0
    while True:
        offsets = centres[:, None] - centres
        room = (np.abs(offsets) / needed).max(axis=2)
        np.fill_diagonal(room, 1)
        one, other = np.nonzero(room < 0.97)
        if not len(one):
            return centres
        shortfall = np.minimum(1 / (room[one, other] + 1e-9) - 1, 3)
        np.add.at(centres, one, 0.3 * offsets[one, other] * shortfall[:, None])
        rounds += 1
        if rounds > 30:
            centres *= 1.01


def _step_aside(centres: Points, sizes: Points, linked: NDArray[np.bool_]) -> Points:
    """Move each node to the nearby spot where the fewest lines run through boxes: such a line reads as two edges."""
    one, other = np.nonzero(np.triu(linked))
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    moves = np.concatenate([[[0, 0]], *(radius * np.c_[np.cos(angles), np.sin(angles)] for radius in (14, 30, 50))])
    for _ in range(4 if len(sizes) <= 200 else 0):
        for node in range(len(sizes)):
            spots = (centres[node] + moves)[:, None]
            others, neighbours = np.arange(len(sizes)) != node, np.flatnonzero(linked[node])
            foreign = (one != node) & (other != node)
            crossed = _depth(centres[one[foreign]], centres[other[foreign]], spots, sizes[node]).sum(axis=1)
            crossing = _depth(spots[:, None], centres[neighbours, None], centres, sizes)  # [spots, neighbours, nodes]
            crossing[:, np.arange(len(neighbours)), neighbours] = 0
            needed = (sizes + sizes[node]) / 2 + np.where(linked[node, :, None], _LINK_GAP, _NODE_GAP)
            crowding = np.maximum(1 - (np.abs(spots - centres) / needed).max(axis=2), 0)
            costs = crossed + (crossing.sum(axis=1) + 8 * crowding) @ others + np.hypot(*moves.T) / 300
            centres[node] = spots[costs.argmin(), 0]
    return centres


def _depth(starts: Points, ends: Points, centres: Points, sizes: Points) -> Points:
    """How far lines cut into the ellipses around boxes, from 0 to 1. The arguments broadcast."""
    radii = sizes / 2 + 10
    along, offsets = (ends - starts) / radii, (centres - starts) / radii
    nearest = np.clip((along * offsets).sum(axis=-1) / ((along**2).sum(axis=-1) + 1e-9), 0, 1)
    return np.maximum(1 - ((offsets - along * nearest[..., None]) ** 2).sum(axis=-1), 0)


def _crossings(centres: Points, linked: NDArray[np.bool_]) -> int:
    one, other = np.nonzero(np.triu(linked))
    starts, directions = centres[one], centres[other] - centres[one]

    def sides(points: Points) -> Points:
        offsets = points - starts[:, None]
        return directions[:, None, 0] * offsets[..., 1] - directions[:, None, 1] * offsets[..., 0]

    straddles = sides(centres[one]) * sides(centres[other]) < -1e-3
    return int((straddles & straddles.T).sum())


def _pack(centres: Points, sizes: Points, components: list[list[int]]) -> None:
    """Set the components out in rows, the largest first."""
    corners = [(centres[members] - sizes[members] / 2).min(axis=0) for members in components]
    extents = [
        (centres[members] + sizes[members] / 2).max(axis=0) - corner + _COMPONENT_GAP
        for members, corner in zip(components, corners, strict=True)
    ]
    width = max(1.25 * np.sqrt(sum(extent.prod() for extent in extents)), *(extent[0] for extent in extents), 480)
    left = top = bottom = 0.0
    for members, corner, extent in zip(components, corners, extents, strict=True):
        if left + extent[0] > width:
            left, top = 0.0, bottom
        centres[members] += (left, top) - corner
        left, bottom = left + extent[0], max(bottom, top + extent[1])
