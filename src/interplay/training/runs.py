"""From a recipe and the corpora to a model folder that `extract --model` can use."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Protocol

from interplay.corpora import catalogue
from interplay.corpora.held_out import HeldOut, training_items
from interplay.extraction.loading import load_model
from interplay.training.calibration import fit_calibration
from interplay.training.export import export_network
from interplay.training.preparation import prepare_trainer
from interplay.training.recipes import Recipe
from interplay.training.tasks.supervision import relation_examples

log = logging.getLogger(__name__)

#: Sentences of each source on which the encoder's integer scales are fixed.
_SCALE_SAMPLES = 24


class Corpora(Protocol):
    def train(self, name: str) -> Sequence[Any]: ...

    def dev(self, name: str) -> Sequence[Any]: ...


class CorporaFolder:
    """The catalogued corpora under `root`, with all held-out text kept from training."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._held_out = HeldOut(root)

    def train(self, name: str) -> Sequence[Any]:
        return training_items(name, self._root, self._held_out)

    def dev(self, name: str) -> Sequence[Any]:
        return catalogue.load(name, "dev", self._root) if "dev" in catalogue.find(name).splits else []


def train_model(recipe: Recipe, corpora: Corpora, folder: Path, start_from: Path | None = None) -> None:
    """Train, export and calibrate. Called again after an interruption, it goes on from the folder's checkpoint."""
    trainer = prepare_trainer(recipe, cache(corpora.train), folder, start_from)
    trainer.train(folder)

    log.info("exporting to ONNX")
    samples = [
        example.window
        for sources in trainer.sources.values()
        for source in sources
        for example in Random(recipe.seed).choices(source.examples, k=_SCALE_SAMPLES)
    ]
    config = export_network(trainer.network, samples, folder)

    log.info("calibrating on development data")
    model = load_model(folder)
    items = (item for name in recipe.mix.get("relate", ()) for item in corpora.dev(name))
    examples = [example for item in items for example in relation_examples(item, model.lexicon)]
    replace(config, calibration=fit_calibration(model, examples), min_confidence=recipe.min_confidence).save(folder)
