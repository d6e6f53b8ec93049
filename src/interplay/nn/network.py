"""The whole network, as the stages that `extraction` drives."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from interplay.extraction.config import ModelConfig
from interplay.extraction.stages import Stage
from interplay.nn.encoder import Encoder
from interplay.nn.heads import Classifier, Mark, Screen, Tagger
from interplay.nn.parser import Labeller, Parser
from interplay.nn.tree_transformer import SentenceToWord, TreeCell


class Network(nn.Module):
    """Each child module is the stage of the same name."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.config = config
        width, phrases = config.width, len(config.phrase_labels)
        self.encoder = Encoder(config.encoder)
        self.tagger = Tagger(width)
        self.parser = Parser(width, phrases)
        self.labeller = Labeller(width, len(config.dependency_labels), phrases)
        self.screen = Screen(width)
        if trees := config.trees:
            self.leaves = nn.Sequential(nn.Linear(width, trees.width), nn.LayerNorm(trees.width))
            self.dependency = TreeCell(trees)
            self.constituency = TreeCell(trees)
            self.update = SentenceToWord(trees)
            self.mark = Mark(trees.width)
            self.classifier = Classifier(trees.width)

    @property
    def device(self) -> torch.device:
        return self.tagger.scores.weight.device

    def tensor(self, values: Tensor | np.ndarray) -> Tensor:
        return torch.as_tensor(values, device=self.device)

    def run(self, stage: Stage, *inputs: Any) -> Any:
        """Run a stage with gradients; tensors come out."""
        return self.get_submodule(stage)(*map(self.tensor, inputs))

    def predict(self, stage: Stage, *inputs: Any) -> Any:
        """Run a stage without gradients; arrays come out, as they do from ONNX Runtime."""
        with torch.no_grad():
            outputs = self.run(stage, *inputs)
        return tuple(out.cpu().numpy() for out in outputs) if isinstance(outputs, tuple) else outputs.cpu().numpy()
