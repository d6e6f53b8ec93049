"""The curve of each edge: apart from the others of its pair, and around the nodes in its way."""

import numpy as np

from interplay.graph.exports.svg.layout import Points

_SAMPLES = np.linspace(0, 1, 61)[:, None]
#: Between the middles of a pair's neighbouring curves.
_LANE = 13.0
_BENDS = (0, *(side * bend for bend in (8, 16, 26, 38, 52, 70) for side in (1, -1)))
_CLEARANCE = 5.0
_END_GAP = 3.0


def route(centres: Points, sizes: Points, one: int, other: int, count: int) -> list[Points]:
    """`count` quadratic curves (start, control, end) from the border of one box to the border of the other."""
    along = centres[other] - centres[one]
    across = np.array([-along[1], along[0]]) / np.linalg.norm(along)
    lanes = (np.arange(count) - (count - 1) / 2) * _LANE
    # Curves of one pair also leave their boxes apart, so that their heads do not cover each other.
    spread = min(0.55, 9 / max(lanes[-1], 1))

    def curves(bend: float) -> list[Points]:
        return [
            np.array([
                centres[one] + across * lane * spread,
                centres[one] + along / 2 + across * (2 * bend + lane * (2 - spread)),
                centres[other] + across * lane * spread,
            ])
            for lane in lanes
        ]  # fmt: skip

    bystanders = np.ones(len(centres), dtype=bool)
    bystanders[[one, other]] = False
    reach = np.linalg.norm(along) / 2 + max(_BENDS) + sizes[:, 0]
    bystanders &= np.linalg.norm(centres - centres[one] - along / 2, axis=1) < reach
    best, fewest = curves(0), np.inf
    for bend in _BENDS:
        points = np.concatenate([point_at(curve, _SAMPLES) for curve in curves(bend)])
        inside = (np.abs(points[:, None] - centres[bystanders]) < sizes[bystanders] / 2 + _CLEARANCE).all(axis=2)
        if (hits := inside.any(axis=0).sum()) < fewest:
            best, fewest = curves(bend), hits
        if not fewest:
            break
    return [
        _part(curve, _exit(curve, centres[one], sizes[one]), 1 - _exit(curve[::-1], centres[other], sizes[other]))
        for curve in best
    ]


def point_at(curve: Points, t: float | Points) -> Points:
    return (1 - t) ** 2 * curve[0] + 2 * t * (1 - t) * curve[1] + t**2 * curve[2]


def _exit(curve: Points, centre: Points, size: Points) -> float:
    """Where the curve first leaves the box that it starts in."""
    steps = np.linspace(0, 0.9, 600)
    outside = (np.abs(point_at(curve, steps[:, None]) - centre) > size / 2 + _END_GAP).any(axis=1)
    return float(steps[outside.argmax()])


def _part(curve: Points, start: float, end: float) -> Points:
    tangent = (1 - start) * (curve[1] - curve[0]) + start * (curve[2] - curve[1])
    first = point_at(curve, start)
    return np.array([first, first + (end - start) * tangent, point_at(curve, end)])


def shortened(curve: Points, length: float) -> Points:
    """The curve without about this length at its end."""
    return _part(curve, 0, 1 - min(0.8, length / (2 * float(np.linalg.norm(curve[2] - curve[1])))))
