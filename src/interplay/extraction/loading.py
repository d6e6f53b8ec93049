"""Opens a model folder."""

from pathlib import Path

from tokenizers import Tokenizer

from interplay.errors import InterplayError
from interplay.extraction.config import TOKENIZER_FILE, WEIGHTS_FILE, ModelConfig
from interplay.extraction.features import Lexicon
from interplay.extraction.runtime import OnnxStages
from interplay.extraction.stages import stages_of
from interplay.extraction.tree_model import TreeModel

SHIPPED_MODEL = Path(__file__).parents[1] / "data" / "model"


def load_model(folder: Path | None = None) -> TreeModel:
    """The model in `folder`, or the shipped one."""
    folder = folder or SHIPPED_MODEL
    config = ModelConfig.load(folder)
    if not (folder / WEIGHTS_FILE).is_file():
        raise InterplayError(f"{folder}: no {WEIGHTS_FILE}; if its training was interrupted, run that command again")
    stages = OnnxStages(folder)
    for stage in stages_of(config):  # a damaged folder must fail here, not once for every document
        stages.open(stage)
    return TreeModel(stages, load_lexicon(folder), config)


def load_lexicon(folder: Path) -> Lexicon:
    try:
        return Lexicon(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
    except Exception as error:  # tokenizers raises the bare class
        raise InterplayError(f"{folder / TOKENIZER_FILE}: cannot load the tokenizer ({error})") from error
