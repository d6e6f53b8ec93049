"""F1 of a run's int8 ONNX export against its full-precision checkpoint on PyTorch.

Usage: python benchmarks/quantisation.py RUN_FOLDER [--split dev]
"""

import argparse
from pathlib import Path

import torch
from accuracy import CORPORA, HEADLINES

from interplay.evaluation.running import evaluate
from interplay.extraction.loading import load_model
from interplay.training.checkpoints import CHECKPOINT_FILE
from interplay.training.weights import load_torch_model

COMPARED = ("ddi2013", "chemprot", "aimed", "biored")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", type=Path, help="a folder that `interplay train` wrote")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    arguments = parser.parse_args()
    if not (arguments.run / CHECKPOINT_FILE).exists():
        parser.error(f"{arguments.run} has no {CHECKPOINT_FILE}")

    torch.set_num_threads(1)  # the pipeline runs a thread on each core
    models = load_torch_model(arguments.run), load_model(arguments.run)
    scores = {name: [evaluate(model, name, arguments.split, CORPORA) for model in models] for name in COMPARED}
    print("| F1 | PyTorch | ONNX int8 | Difference |\n|---|--:|--:|--:|")
    for title, (name, measure) in HEADLINES.items():
        if name in scores:
            exact, exported = (100 * own[measure].f1 for own in scores[name])
            print(f"| {title} | {exact:.1f} | {exported:.1f} | {exported - exact:+.1f} |")


if __name__ == "__main__":
    main()
