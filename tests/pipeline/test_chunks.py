import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interplay import Document, InterplayError
from interplay.pipeline.chunks import LARGEST, cut_into_chunks
from interplay.pipeline.threads import map_chunks


def documents(sizes):
    return [Document(str(number), "", "x" * size) for number, size in enumerate(sizes)]


def size_of(chunk):
    return sum(len(document.text) for document in chunk)


@given(st.lists(st.sampled_from([0, 30, 1_500, 40_000, LARGEST + 1]), max_size=60), st.integers(1, 9))
def test_chunks_hold_every_document_once_and_in_order(sizes, workers):
    stream = documents(sizes)
    chunks = list(cut_into_chunks(stream, workers))
    assert [document for chunk in chunks for document in chunk] == stream
    assert all(len(chunk) == 1 or 0 < len(chunk) <= size_of(chunk) + len(chunk) <= LARGEST for chunk in chunks)


def test_a_small_input_gives_every_worker_something():
    assert len(list(cut_into_chunks(documents([1_500] * 16), workers=8))) >= 8


def test_chunks_grow_to_full_size_and_shrink_at_the_end():
    sizes = [size_of(chunk) for chunk in cut_into_chunks(documents([1_500] * 5_000), workers=4)]
    assert max(sizes) > 0.9 * LARGEST
    assert max(sizes[:4] + sizes[-4:]) < 5_000


def test_order_is_kept_when_a_later_chunk_finishes_first():
    second_done = threading.Event()

    def work(chunk):
        if chunk[0].id == "0":
            assert second_done.wait(10)
        second_done.set()
        return chunk[0].id

    assert list(map_chunks(work, documents([5_000] * 2), workers=2)) == ["0", "1"]


def test_an_endless_input_is_read_only_a_little_ahead():
    taken = 0

    def endless():
        nonlocal taken
        while True:
            taken += 1
            yield Document(str(taken), "", "x" * 1_000)

    given_back = 0
    for given_back_now in map_chunks(len, endless(), workers=2):
        given_back += given_back_now
        assert (taken - given_back) * 1_000 < 12 * LARGEST
        if given_back > 20_000:
            break


def test_what_was_read_before_a_fault_comes_before_the_error():
    def truncated():
        yield from documents([10] * 3)
        raise InterplayError("cut short")

    results = map_chunks(len, truncated(), workers=2)
    assert next(results) == 3
    with pytest.raises(InterplayError, match="cut short"):
        next(results)
