"""What linking and storing add to extraction, in CPU time on one thread.

Usage: python benchmarks/overhead.py [--abstracts N]

The stages run one after another on BC6PM's triage abstracts, which are dense in proteins, from cold caches.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from accuracy import CORPORA

import interplay
from interplay.extraction.loading import load_model
from interplay.graph.store import Store
from interplay.linking import Linker

TRIAGE = CORPORA / "relations/bc6pm/PMtask_Triage_TestSet.xml.gz"
CHUNK = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--abstracts", type=int, default=300)
    documents = islice(interplay.read(TRIAGE), parser.parse_args().abstracts)
    model, linker, seconds = load_model(), Linker(), Counter[str]()

    @contextmanager
    def timing(stage: str) -> Iterator[None]:
        seconds[stage] -= time.process_time()
        yield
        seconds[stage] += time.process_time()

    with TemporaryDirectory() as folder, Store(Path(folder, "graph.db")) as store:
        run = store.begin_run(model.id, {})
        while chunk := list(islice(documents, CHUNK)):
            with timing("storing"):
                chunk = store.pending(run, chunk)
            with timing("extraction"):
                found = model.find_mentions(chunk)
            with timing("linking"):
                chunk = [linker.link(replace(one, mentions=tuple(own))) for one, own in zip(chunk, found, strict=True)]
            with timing("extraction"):
                evidence = model.find_evidence(chunk)
            with timing("storing"):
                store.add(run, list(zip(chunk, evidence, strict=True)))
    for stage in ("linking", "storing"):
        print(f"{stage}: {seconds[stage] / seconds['extraction']:.1%} of extraction's {seconds['extraction']:.1f} s")


if __name__ == "__main__":
    main()
