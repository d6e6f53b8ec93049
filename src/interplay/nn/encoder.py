"""The text encoder that every task shares."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from interplay.extraction.features import SHAPES
from interplay.nn.dropout import replace_dropout


class Encoder(nn.Module):
    """Any hub encoder, with each piece's shape added to its embedding."""

    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__()
        # The fused CPU attention is many times slower than the plain one in bfloat16.
        self.model = AutoModel.from_config(
            AutoConfig.for_model(**settings), attn_implementation="eager", dtype=torch.float32
        )
        if hasattr(self.model, "pooler"):
            self.model.pooler = None
        replace_dropout(self.model)
        self.shapes = nn.Embedding(SHAPES, self.model.get_input_embeddings().embedding_dim)
        nn.init.zeros_(self.shapes.weight)

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor, mask: Tensor | None = None) -> Tensor:
        """pieces, shapes, mask: [windows, pieces]; firsts: [words] -> [words, width], each its first piece's state."""
        embedded = self.model.get_input_embeddings()(pieces) + self.shapes(shapes)
        states = self.model(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        return states.flatten(0, 1).index_select(0, firsts).float()
