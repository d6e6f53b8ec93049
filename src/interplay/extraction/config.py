"""A model folder's `model.json`."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from interplay.errors import InterplayError

FORMAT_VERSION = 1
CONFIG_FILE = "model.json"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "weights.safetensors"


@dataclass(frozen=True)
class TreeConfig:
    width: int = 128
    branches: int = 2
    head_width: int = 32
    inner_width: int = 128
    update_heads: int = 4


@dataclass(frozen=True)
class ModelConfig:
    #: The encoder's hub name, its own configuration, and the width of its states.
    encoder_name: str
    encoder: dict[str, Any]
    width: int
    dependency_labels: list[str]
    #: Labels of one span, outermost first and joined by spaces. The first is empty: no phrase.
    phrase_labels: list[str]
    #: None leaves the trees out, and the screen alone classifies.
    trees: TreeConfig | None
    #: For each family of relations, the slope and intercept that turn a score's log-odds into a confidence's.
    calibration: dict[str, list[float]] = field(default_factory=dict)
    min_confidence: float = 0.5
    #: A digest of the weights, set on export.
    id: str = "unexported"

    def save(self, folder: Path) -> None:
        content = {"format": FORMAT_VERSION, **asdict(self)}
        (folder / CONFIG_FILE).write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "ModelConfig":
        path = folder / CONFIG_FILE
        if not path.is_file():
            raise InterplayError(f"{folder}: not a model folder, since it has no {CONFIG_FILE}")
        try:
            content = json.loads(path.read_bytes())
            if (version := content.pop("format")) > FORMAT_VERSION:
                raise InterplayError(f"{folder}: model format {version} is from a newer Interplay; upgrade to use it")
            return cls(**{**content, "trees": content["trees"] and TreeConfig(**content["trees"])})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InterplayError(f"{path}: damaged model description ({error})") from error
