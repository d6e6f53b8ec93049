"""What to train, on what, and for how long. Importing this needs no PyTorch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from interplay.extraction.config import TreeConfig

TaskName = Literal["tag", "tag-broad", "parse", "relate"]


@dataclass(frozen=True)
class Recipe:
    description: str
    #: For each task, how many times one round passes over each corpus.
    mix: Mapping[TaskName, Mapping[str, float]]
    rounds: int
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    trees: TreeConfig | None = field(default_factory=TreeConfig)
    #: In these first rounds the screen alone learns relations: the parses are still poor, and trees double the cost.
    screen_rounds: int = 0
    encoder_rate: float = 2e-4
    head_rate: float = 1e-3
    #: The rates rise over this share of the first round, then hold, then fall to zero over this share of the run.
    warmup: float = 0.25
    decay: float = 0.5
    #: The exported model's default threshold.
    min_confidence: float = 0.4
    seed: int = 0


RECIPES = {
    "shipped": Recipe(
        "The model in the package: tagger, both parsers and tree-transformers on one small encoder",
        mix={
            "tag": {"biored": 1.6, "nlm-gene": 0.7, "gnormplus": 0.5, "bc5cdr": 0.6, "ncbi-disease": 0.15},
            "tag-broad": {"chemprot": 0.15, "drugprot": 0.15, "chemdner": 0.04, "bc2gm": 0.06, "ddi2013": 0.25},
            "parse": {"craft": 0.2, "genia": 0.02},
            "relate": {
                "ddi2013": 1.3,
                "nlm_ddi_cd": 0.5,
                "pk_corpus": 0.4,
                "chemprot": 1.0,
                "drugprot": 0.8,
                "aimed": 1.3,
                "bioinfer": 0.25,
                "hprd50": 0.7,
                "iepa": 0.5,
                "lll": 0.7,
                "biored": 0.6,
                "bc5cdr": 0.2,
                "bionlp-ge11": 0.6,
                "bionlp-ge13": 0.6,
                "bionlp-epi": 0.4,
                "bionlp-id": 0.15,
                "bionlp-pc": 0.8,
                "bionlp-cg": 0.6,
                "bel": 0.8,
                "biorelex": 0.8,
                "regulatome": 0.8,
                "swapped-modifications": 0.3,
                "generated": 0.15,
            },
        },
        rounds=6,
        screen_rounds=4,
    ),
}
