"""The trees against no trees at an equal budget: three small runs of each, scored on development data.

Usage: python benchmarks/ablation.py FOLDER

Both arms start from one encoder whose parsers have had a short run, and then see the same batches. The runs are kept
in FOLDER, and the same command resumes them.
"""

import argparse
import os
import statistics
from dataclasses import replace
from functools import cache
from pathlib import Path

from interplay.evaluation.metrics import ALL
from interplay.evaluation.running import evaluate
from interplay.training.preparation import Items, prepare_trainer
from interplay.training.recipes import Recipe
from interplay.training.runs import CorporaFolder
from interplay.training.weights import load_torch_model

CORPORA = Path(os.environ.get("INTERPLAY_SHARED", Path(__file__).parents[2] / "shared")) / "corpora"
PARSERS = Recipe("parsers", {"parse": {"craft": 0.3}}, rounds=1, trees=None, warmup=0.1)
RELATIONS = Recipe("relations", {"parse": {"craft": 0.015}, "relate": {"ddi2013": 0.7, "chemprot": 0.6}}, 1, warmup=0.1)
SEEDS = (1, 2, 3)


def compare(items: Items, folder: Path) -> None:
    prepare_trainer(PARSERS, items, folder / "parsers").train(folder / "parsers")
    print("| Arm | Seed | ddi2013 | chemprot | Mean |\n|---|--:|--:|--:|--:|")
    means: dict[str, list[float]] = {"trees": [], "no trees": []}
    for seed in SEEDS:
        for arm, trees in (("trees", RELATIONS.trees), ("no trees", None)):
            run = folder / f"{arm} {seed}"
            prepare_trainer(replace(RELATIONS, trees=trees, seed=seed), items, run, folder / "parsers").train(run)
            model = load_torch_model(run)
            scores = [100 * evaluate(model, name, "dev", CORPORA)[ALL].f1 for name in RELATIONS.mix["relate"]]
            means[arm].append(statistics.mean(scores))
            print(f"| {arm} | {seed} |", *(f"{score:.1f} |" for score in (*scores, means[arm][-1])), flush=True)
    for arm, own in means.items():
        print(f"{arm}: mean {statistics.mean(own):.1f}, standard deviation {statistics.stdev(own):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    compare(cache(CorporaFolder(CORPORA).train), folder)
