"""A trained network as a model folder: one weights file, and an ONNX graph a stage that points into it."""

import json
import logging
import warnings
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import onnx_ir as ir
import torch
from onnxscript import optimizer
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.export import Dim

from interplay.extraction.config import WEIGHTS_FILE, ModelConfig
from interplay.extraction.features import Window
from interplay.extraction.stages import Stage, encode, stages_of
from interplay.nn.heads import PAIR_WIDTH
from interplay.nn.network import Network
from interplay.training.quantisation import quantise

#: An example input and how many of its leading dimensions vary.
_Input = tuple[Tensor, int]


def export_network(network: Network, samples: Sequence[Window], folder: Path) -> ModelConfig:
    """Write the weights and graphs. `samples` is training text, on which the encoder's integer scales are fixed."""
    network = deepcopy(network).cpu().eval()
    quantise(network.encoder, lambda: encode(network.predict, samples, network.config.width))
    weights = folder / WEIGHTS_FILE
    save_file({name: tensor.contiguous() for name, tensor in network.state_dict().items()}, weights)
    weights.chmod(0o644)
    places = _tensor_places(weights)
    inputs = _example_inputs(network.config)
    for stage in stages_of(network.config):
        graph = _trace(network.get_submodule(stage), inputs[stage])
        for name, value in graph.graph.initializers.items():
            if (place := places.get(f"{stage}.{name}")) and (held := value.const_value):
                shape = ir.Shape(held.shape.numpy())
                value.const_value = ir.ExternalTensor(WEIGHTS_FILE, *place, held.dtype, shape=shape, name=name)
        # Folding a weight would store a second copy of it; ONNX Runtime folds when it loads.
        optimizer.inline(graph)
        optimizer.fold_constants(graph, should_fold=lambda node: False if _reads_weights(node) else None)
        optimizer.remove_unused_nodes(graph)
        _strip_provenance(graph)
        (folder / f"{stage}.onnx").write_bytes(ir.to_proto(graph).SerializeToString())
    config = replace(network.config, id=sha256(weights.read_bytes()).hexdigest()[:12])
    config.save(folder)
    return config


def _example_inputs(config: ModelConfig) -> dict[Stage, list[_Input]]:
    def states(*shape: int, varying: int = 1) -> _Input:
        return torch.zeros(shape), varying

    def indices(*shape: int, varying: int = 1) -> _Input:
        return torch.ones(shape, dtype=torch.int64), varying

    wide, narrow = config.width, config.trees.width if config.trees else 0
    cell = [states(9, narrow), indices(3, 4, varying=2), indices(9)]
    return {
        "encoder": [indices(3, 7, varying=2), indices(3, 7, varying=2), indices(11)],
        "tagger": [states(11, wide)],
        "parser": [states(3, 8, wide, varying=2), indices(3)],
        "labeller": [states(11, wide), states(11, wide)],
        "screen": [states(5, 2, wide), indices(5, 3)],
        "leaves": [states(11, wide)],
        "dependency": cell,
        "constituency": cell,
        "update": [states(11, narrow), states(3, narrow), states(3, narrow), indices(11)],
        "mark": [states(5, 2, narrow), indices(5, 3)],
        "classifier": [states(5, PAIR_WIDTH), indices(5, 3), *(states(5, narrow) for _ in range(4))],
    }


def _trace(module: nn.Module, inputs: list[_Input]) -> ir.Model:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            tuple(tensor for tensor, _ in inputs),
            dynamic_shapes=[dict.fromkeys(range(varying), Dim.DYNAMIC) for _, varying in inputs],
            opset_version=20,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    return program.model


def _reads_weights(node: ir.Node) -> bool:
    stored = any(value and isinstance(value.const_value, ir.ExternalTensor) for value in node.inputs)
    return stored and node.op_type != "Shape"


def _tensor_places(path: Path) -> dict[str, tuple[int, int]]:
    """Each tensor's offset and length in a safetensors file."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        start = file.tell()
    ranges = {name: entry["data_offsets"] for name, entry in header.items() if name != "__metadata__"}
    return {name: (start + first, last - first) for name, (first, last) in ranges.items()}


def _strip_provenance(model: ir.Model) -> None:
    """The exporter records stack traces, and with them the paths of the machine that trained."""
    model.graph.metadata_props.clear()
    values = [*model.graph.inputs, *model.graph.initializers.values()]
    for node in model.graph.all_nodes():
        node.metadata_props.clear()
        values += node.outputs
    for value in values:
        value.metadata_props.clear()
