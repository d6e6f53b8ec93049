"""The speed baseline: BERT-base as int8 ONNX, on all cores, in batches of like length.

The graph is written with ONNX Runtime's fused transformer operators, which are what its optimiser aims for, so that
the baseline does not depend on whether the optimiser recognises one exporter's output. Building it needs the `train`
extra and a download; it is then kept in the user's cache folder.
"""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

HUB_NAME = "google-bert/bert-base-uncased"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "interplay" / "bert-base-int8"
LAYERS, HEADS, WIDTH, LONGEST = 12, 12, 768, 512
BATCH_SIZE = 8  # On a CPU, larger batches are no faster.


class Baseline:
    def __init__(self) -> None:
        if not (CACHE / "model.onnx").exists():
            build()
        self.tokenizer = Tokenizer.from_file(str(CACHE / "tokenizer.json"))
        self.tokenizer.enable_truncation(LONGEST)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cores()
        self.session = onnxruntime.InferenceSession(CACHE / "model.onnx", options, ["CPUExecutionProvider"])

    def encode(self, batch: Sequence[Sequence[int]]) -> np.ndarray:
        lengths = np.array([len(pieces) for pieces in batch], dtype=np.int32)
        ids = np.zeros((len(batch), lengths.max()), dtype=np.int32)
        for row, pieces in enumerate(batch):
            ids[row, : len(pieces)] = pieces
        return self.session.run(None, {"ids": ids, "segments": np.zeros_like(ids), "lengths": lengths})[0]

    def seconds(self, texts: Sequence[str], sampled_batches: int) -> float:
        """The time to encode every text, from batches spread evenly over the sorted whole and scaled by word pieces.

        Tokenising and the task's head are left out, in the baseline's favour.
        """
        pieces = sorted((encoding.ids for encoding in self.tokenizer.encode_batch(list(texts))), key=len)
        batches = [pieces[start : start + BATCH_SIZE] for start in range(0, len(pieces), BATCH_SIZE)]
        step = max(1, len(batches) // sampled_batches)
        sample = batches[step // 2 :: step]
        self.encode(sample[-1])  # The first call sets up memory.
        started = time.perf_counter()
        for batch in sample:
            self.encode(batch)
        elapsed = time.perf_counter() - started
        return elapsed * sum(map(len, pieces)) / sum(len(text) for batch in sample for text in batch)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def build() -> None:
    import onnx
    from huggingface_hub import hf_hub_download
    from onnxruntime.quantization import quantize_dynamic
    from safetensors.numpy import load_file

    CACHE.mkdir(parents=True, exist_ok=True)
    (CACHE / "tokenizer.json").write_bytes(Path(hf_hub_download(HUB_NAME, "tokenizer.json")).read_bytes())
    model = fused_model(load_file(hf_hub_download(HUB_NAME, "model.safetensors")))
    with TemporaryDirectory(dir=CACHE) as folder:
        quantised = Path(folder) / "model.onnx"
        quantize_dynamic(
            model,
            quantised,
            op_types_to_quantize=["MatMul", "Attention"],
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        quantised.replace(CACHE / "model.onnx")


def fused_model(weights: dict[str, np.ndarray]) -> Any:
    from onnx import NodeProto, TensorProto, helper, numpy_helper

    nodes: list[NodeProto] = []
    tensors: list[TensorProto] = []

    def constant(array: np.ndarray) -> str:
        tensors.append(numpy_helper.from_array(np.ascontiguousarray(array), f"weight{len(tensors)}"))
        return tensors[-1].name

    def node(operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"state{len(nodes)}"
        domain = "" if operator == "MatMul" else "com.microsoft"
        outputs = [name, "unused"] if operator == "EmbedLayerNormalization" else [name]
        nodes.append(helper.make_node(operator, inputs, outputs, name, domain=domain, **attributes))
        return name

    def norm(prefix: str) -> list[str]:
        return [constant(weights[f"{prefix}.LayerNorm.{part}"]) for part in ("gamma", "beta")]

    def dense(state: str, prefix: str) -> tuple[str, str]:
        product = node("MatMul", state, constant(weights[f"{prefix}.dense.weight"].T))
        return product, constant(weights[f"{prefix}.dense.bias"])

    def residual(inner: str, skipped: str, prefix: str) -> str:
        product, bias = dense(inner, prefix)
        return node("SkipLayerNormalization", product, skipped, *norm(prefix), bias, epsilon=1e-12)

    tables = (weights[f"bert.embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type"))
    embedding = (*map(constant, tables), *norm("bert.embeddings"))
    state = node("EmbedLayerNormalization", "ids", "segments", *embedding, epsilon=1e-12)
    for layer in (f"bert.encoder.layer.{number}" for number in range(LAYERS)):
        matrix, bias = (
            np.concatenate([weights[f"{layer}.attention.self.{name}.{part}"] for name in ("query", "key", "value")])
            for part in ("weight", "bias")
        )
        attended = node("Attention", state, constant(matrix.T), constant(bias), "lengths", num_heads=HEADS)
        state = residual(attended, state, f"{layer}.attention.output")
        state = residual(node("BiasGelu", *dense(state, f"{layer}.intermediate")), state, f"{layer}.output")

    shapes = {"ids": ["batch", "length"], "segments": ["batch", "length"], "lengths": ["batch"]}
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT32, shape) for name, shape in shapes.items()]
    output = helper.make_tensor_value_info(state, TensorProto.FLOAT, ["batch", "length", WIDTH])
    operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "bert-base", inputs, [output], tensors)
    return helper.make_model(graph, opset_imports=operator_sets, ir_version=8)
