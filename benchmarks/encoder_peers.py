"""One of sentence-transformers' own back ends, timed for encoders.py. It needs no docdater.

    python benchmarks/encoder_peers.py BACKEND MODEL FOLDER REPEATS

FOLDER holds timed.json and calibration/train.jsonl, and gets the exports and the results.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

BATCH_SIZES = (4, 32)
_CALIBRATED_ON = 32


def rates(
    encode: Callable[[list[str]], Any], sentences: list[str], repeats: int
) -> tuple[Any, list[float]]:
    """The vectors, and each repeat's sentences in a second of CPU time."""
    encode(sentences[:8])
    found = []
    for _ in range(repeats):
        start = time.process_time()
        vectors = encode(sentences)
        found.append(len(sentences) / (time.process_time() - start))
    return vectors, found


def torch(load: Callable[..., Any], folder: Path) -> Any:
    return load()


def bfloat16(load: Callable[..., Any], folder: Path) -> Any:
    return load().bfloat16()


def onnx_int8(load: Callable[..., Any], folder: Path, target: str = "avx512_vnni") -> Any:
    import onnxruntime
    from sentence_transformers import (
        SentenceTransformer,
        export_dynamic_quantized_onnx_model,
    )

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    saved = str(folder / "onnx")

    def opened(name: str) -> Any:
        chosen = {"file_name": f"onnx/{name}.onnx", "session_options": options}
        return SentenceTransformer(saved, backend="onnx", model_kwargs=chosen)

    if not Path(saved).exists():
        load(backend="onnx").save(saved, create_model_card=False)
    export_dynamic_quantized_onnx_model(opened("model"), target, saved, file_suffix="int8")
    return opened("model_int8")


def openvino(load: Callable[..., Any], folder: Path) -> Any:
    return load(backend="openvino", model_kwargs={"ov_config": {"INFERENCE_NUM_THREADS": 1}})


def openvino_int8(load: Callable[..., Any], folder: Path) -> Any:
    from optimum.intel import OVQuantizationConfig
    from sentence_transformers import SentenceTransformer, export_static_quantized_openvino_model

    saved, source = str(folder / "openvino"), openvino(load, folder)
    source.save(saved, create_model_card=False)
    calibration = str(folder / "calibration"), "default", "train", "text"
    settings = OVQuantizationConfig(num_samples=_CALIBRATED_ON)
    export_static_quantized_openvino_model(source, settings, saved, *calibration)
    chosen = {
        "file_name": "openvino/openvino_model_qint8_quantized.xml",
        "ov_config": {"INFERENCE_NUM_THREADS": 1},
    }
    return SentenceTransformer(saved, backend="openvino", model_kwargs=chosen)


BACKENDS = {
    "torch": torch,
    "bfloat16": bfloat16,
    "onnx_int8": onnx_int8,
    "onnx_int8_avx2": partial(onnx_int8, target="avx2"),
    "openvino": openvino,
    "openvino_int8": openvino_int8,
}


def main(backend: str, name: str, work: str, repeats: str) -> None:
    # The first two turn off the telemetry of OpenVINO and its quantiser.
    os.environ.update(CI="true", NNCF_CI="1", ORT_DISABLE_TELEMETRY="1", OMP_NUM_THREADS="1")
    from sentence_transformers import SentenceTransformer

    folder = Path(work)
    sentences = json.loads((folder / "timed.json").read_text())
    model = BACKENDS[backend](partial(SentenceTransformer, name, device="cpu"), folder)
    encoders = {size: partial(model.encode, batch_size=size) for size in BATCH_SIZES}
    best = max(encoders, key=lambda size: rates(encoders[size], sentences, 1)[1])
    vectors, found = rates(encoders[best], sentences, int(repeats))
    np.savez(folder / f"{backend}.npz", vectors=vectors, rates=found, batch_size=best)


if __name__ == "__main__":
    main(*sys.argv[1:])
