"""A sentence-transformers model as one int8 ONNX graph, pooling and dense layers included."""

import json
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

GRAPH, TOKENIZER, TEXT_SETTINGS = "encoder.onnx", "tokenizer.json", "text.json"
_LARGE_BYTES = 1024


def export_int8(stock: Any, folder: Path, spared: Sequence[NDArray]) -> None:
    """Write the graph, and all else that running it without torch needs.

    Products with the ``spared`` weights stay in float32.
    """
    import onnx

    folder.mkdir()
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        _trace(stock, Path(scratch) / GRAPH)
        graph = onnx.load(Path(scratch) / GRAPH)
    _quantise_products(graph, spared)
    # Left to mark them itself, onnx.save would look for this name in the working directory.
    for tensor in graph.graph.initializer:
        if len(tensor.raw_data) >= _LARGE_BYTES:
            onnx.external_data_helper.set_external_data(tensor, "weights")
    onnx.save(graph, folder / GRAPH)
    stock.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER))
    text = {
        "max_tokens": stock.max_seq_length,
        "pad": stock.tokenizer.pad_token_id,
        "prompt": _prompt(stock),
    }
    (folder / TEXT_SETTINGS).write_text(json.dumps(text))


def quantise_weights(weights: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Int8 weights and a scale for each output channel.

    Processors without VNNI add the products of two neighbouring weights in 16 bits, and with
    full-range weights that overflow ruins the embeddings. Keeping each pair's sum within 128
    rules it out, and loses less than the usual remedy of 7-bit weights.
    """
    paired = np.add.reduceat(weights, np.arange(0, len(weights), 2))
    largest = np.maximum(np.abs(weights).max(axis=0), np.abs(paired).max(axis=0))
    scale = np.maximum(largest / 127, 1e-12).astype(np.float32)
    return np.rint(weights / scale).astype(np.int8), scale


def _prompt(stock: Any) -> str:
    return stock.prompts.get(stock.default_prompt_name) or ""


def _trace(stock: Any, path: Path) -> None:
    import torch

    class Whole(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.stock = stock

        def forward(self, input_ids: Any, attention_mask: Any) -> Any:
            tokens = {"input_ids": input_ids, "attention_mask": attention_mask}
            # Pooling may leave out the prompt, which has the same length in every sentence.
            prompt = {name: example[name] for name in ("prompt_length",) if name in example}
            return self.stock(tokens | prompt)["sentence_embedding"][:, : stock.truncate_dim]

    stock[0].auto_model.set_attn_implementation("eager")
    # Sentences of unequal length, so that the trace takes the path that masks padding.
    example = stock.preprocess(
        ["A date.", "A somewhat longer sentence about a date."], _prompt(stock)
    )
    names = ["input_ids", "attention_mask"]
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            Whole().eval(),
            tuple(example[name] for name in names),
            str(path),
            input_names=names,
            output_names=["embedding"],
            dynamic_axes={name: {0: "sentences", 1: "tokens"} for name in names},
            opset_version=17,
            dynamo=False,
        )


def _quantise_products(model: Any, spared: Sequence[NDArray]) -> None:
    from onnx import helper, numpy_helper

    def is_fit(weights: NDArray) -> bool:
        return weights.ndim == 2 and not any(np.array_equal(weights, kept) for kept in spared)

    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    products = [
        node
        for node in model.graph.node
        if node.op_type == "MatMul"
        and node.input[1] in tensors
        and is_fit(numpy_helper.to_array(tensors[node.input[1]]))
    ]
    for name in dict.fromkeys(node.input[1] for node in products):
        weights, scale = quantise_weights(numpy_helper.to_array(tensors[name]))
        tensors[name].CopyFrom(numpy_helper.from_array(weights, name))
        model.graph.initializer.append(numpy_helper.from_array(scale, f"{name}_scale"))
    for node in products:
        node.op_type, node.domain = "DynamicQuantizeMatMul", "com.microsoft"
        node.input.append(f"{node.input[1]}_scale")
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
