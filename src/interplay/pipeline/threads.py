"""Runs chunks on this machine's cores. Threads suffice, since the model releases the GIL and is loaded once."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import TypeVar

from interplay.errors import InterplayError
from interplay.pipeline.chunks import cut_into_chunks
from interplay.records import Document

Job = TypeVar("Job")
Product = TypeVar("Product")

_CHUNKS_AHEAD = 3  # per worker: enough to work on behind one slow chunk
_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> int:
    """The cores that this process may run on, or its container's quota where that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no such file, or a quota of "max"
        quota, period = map(int, _CONTAINER_QUOTA.read_text().split())
        cores = min(cores, ceil(quota / period))
    return cores


def map_chunks(
    work: Callable[[list[Document]], Product], documents: Iterable[Document], workers: int | None = None
) -> Iterator[Product]:
    """Yield what `work` makes of each chunk, in the input's order. The input is read on the caller's thread.

    If the input turns out to be bad part-way, the results for what was read come first, and then the error.
    """
    workers = workers or usable_cores()
    failures: list[Exception] = []

    def until_failure() -> Iterator[Document]:
        try:
            yield from documents
        except (InterplayError, OSError) as failure:
            failures.append(failure)

    yield from map_in_order(work, cut_into_chunks(until_failure(), workers), workers, _CHUNKS_AHEAD * workers)
    if failures:
        raise failures[0]


def map_in_order(work: Callable[[Job], Product], jobs: Iterable[Job], threads: int, ahead: int) -> Iterator[Product]:
    """Like `Executor.map`, but holding at most `ahead` jobs, and not waiting for them if the consumer leaves."""
    running: deque[Future[Product]] = deque()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="interplay-worker")
    try:
        for job in jobs:
            running.append(pool.submit(work, job))
            while running and (running[0].done() or len(running) >= ahead):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
        pool.shutdown()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
