"""Signed, directed paths: the shortest first, and of one length the most confident first."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from interplay.graph.counts import doubt_of
from interplay.graph.results import effect_of
from interplay.graph.selection import Selection


class _Step(NamedTuple):
    order: str
    row: int
    source: int
    target: int
    effect: int
    cost: int


def find_paths(
    selection: Selection, starts: set[int], ends: set[int], *, max_steps: int, sign: int | None, limit: int
) -> list[list[int]]:
    """Each path as its edges' rows. None visits a node twice, but a loop may end where it starts."""
    by_length = (_best_first(_layers(selection, starts, ends, n), sign) for n in range(1, max_steps + 1))
    return list(islice(chain.from_iterable(by_length), limit))


def _layers(selection: Selection, starts: set[int], ends: set[int], length: int) -> list[list[_Step]]:
    """The edges that may be the first, second, ... step. The search grows from whichever end is narrower."""

    def steps(sources: set[int] | None, targets: set[int] | None) -> list[_Step]:
        return [
            _Step(order, row, source, target, effect_of(sign, aspect), doubt_of(weight))
            for row, source, target, sign, aspect, weight, order in selection.steps(sources, targets)
            if (target not in starts or target in ends) and (source not in ends or source in starts)
        ]

    head: list[list[_Step]] = []
    tail: list[list[_Step]] = []
    front, back = starts, ends
    for _ in range(length - 1):
        if len(front) <= len(back):
            head.append(steps(front, None))
            front = {step.target for step in head[-1]}
        else:
            tail.insert(0, steps(None, back))
            back = {step.source for step in tail[0]}
    return [*head, steps(front, back), *tail]


def _best_first(layers: list[list[_Step]], sign: int | None) -> Iterator[list[int]]:
    """A* over the layers, guided by the exact cost of the cheapest way to finish with each sign."""
    finish: list[dict[int, dict[int, int]]] = [{step.target: {1: 0} for step in layers[-1]}]
    leaving: list[dict[int, list[_Step]]] = []
    for layer in reversed(layers):
        costs: dict[int, dict[int, int]] = defaultdict(dict)
        useful: dict[int, list[_Step]] = defaultdict(list)
        for step in layer:
            if onward := finish[0].get(step.target):
                useful[step.source].append(step)
                for onward_sign, cost in onward.items():
                    best, total = costs[step.source], step.cost + cost
                    best[step.effect * onward_sign] = min(total, best.get(step.effect * onward_sign, total))
        finish.insert(0, costs)
        leaving.insert(0, useful)

    queue: list[tuple[int, tuple[_Step, ...]]] = []

    def offer(path: tuple[_Step, ...]) -> None:
        so_far = math.prod(step.effect for step in path)
        ways = finish[len(path)][path[-1].target]
        if costs := [cost for onward_sign, cost in ways.items() if sign in (None, so_far * onward_sign)]:
            heapq.heappush(queue, (sum(step.cost for step in path) + min(costs), path))

    for step in chain.from_iterable(leaving[0].values()):
        offer((step,))
    while queue:
        _, path = heapq.heappop(queue)
        if len(path) == len(layers):
            yield [step.row for step in path]
            continue
        is_last = len(path) + 1 == len(layers)
        visited = [step.source for step in (path[1:] if is_last else path)]
        for step in leaving[len(path)][path[-1].target]:
            if step.target not in visited:
                offer((*path, step))
