"""One of sentence-transformers' own back ends, timed for encoders.py. It needs no docdater.

    python benchmarks/encoder_peers.py BACKEND MODEL FOLDER REPEATS

FOLDER holds timed.json and calibration/train.jsonl. It gets the results, and keeps the exports.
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
    vectors, found = None, []
    for _ in range(repeats):
        start = time.process_time()
        vectors = encode(sentences)
        found.append(len(sentences) / (time.process_time() - start))
    return vectors, found


def torch(load: Callable[..., Any], folder: Path) -> Any:
    return load()


def bfloat16(load: Callable[..., Any], folder: Path) -> Any:
    return load().bfloat16()


def onnx(load: Callable[..., Any], folder: Path, name: str = "model") -> Any:
    import onnxruntime
    from sentence_transformers import SentenceTransformer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    saved = folder / "onnx"
    if not saved.exists():
        load(backend="onnx").save(str(saved), create_model_card=False)
    chosen = {"file_name": f"onnx/{name}.onnx", "session_options": options}
    return SentenceTransformer(str(saved), backend="onnx", model_kwargs=chosen)


def onnx_int8(load: Callable[..., Any], folder: Path, target: str) -> Any:
    from sentence_transformers import export_dynamic_quantized_onnx_model

    saved = folder / "onnx"
    if not (saved / "onnx" / f"model_{target}.onnx").exists():
        export_dynamic_quantized_onnx_model(
            onnx(load, folder), target, str(saved), file_suffix=target
        )
    return onnx(load, folder, f"model_{target}")


def openvino(load: Callable[..., Any], folder: Path, name: str = "openvino_model") -> Any:
    from sentence_transformers import SentenceTransformer

    saved = folder / "openvino"
    if not saved.exists():
        load(backend="openvino").save(str(saved), create_model_card=False)
    chosen = {"file_name": f"openvino/{name}.xml", "ov_config": {"INFERENCE_NUM_THREADS": 1}}
    return SentenceTransformer(str(saved), backend="openvino", model_kwargs=chosen)


def openvino_int8(load: Callable[..., Any], folder: Path) -> Any:
    from optimum.intel import OVQuantizationConfig
    from sentence_transformers import export_static_quantized_openvino_model

    saved, name = folder / "openvino", "openvino_model_qint8_quantized"
    if not (saved / "openvino" / f"{name}.xml").exists():
        calibration = str(folder / "calibration"), "default", "train", "text"
        settings = OVQuantizationConfig(num_samples=_CALIBRATED_ON)
        export_static_quantized_openvino_model(
            openvino(load, folder), settings, str(saved), *calibration
        )
    return openvino(load, folder, name)


BACKENDS = {
    "torch": torch,
    "bfloat16": bfloat16,
    "onnx": onnx,
    "onnx_int8_vnni": partial(onnx_int8, target="avx512_vnni"),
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
    first = {size: rates(encode, sentences, 1) for size, encode in encoders.items()}
    best = max(first, key=lambda size: first[size][1])
    vectors, found = first[best]
    found += rates(encoders[best], sentences, int(repeats) - 1)[1]
    np.savez(folder / f"{backend}.npz", vectors=vectors, rates=found, batch_size=best)


if __name__ == "__main__":
    main(*sys.argv[1:])
