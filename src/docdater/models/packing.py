"""Nested dataclasses of arrays, to and from the flat mapping that a ``State`` holds."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, Union, get_args, get_origin

import numpy as np
from numpy.typing import NDArray


def pack(value: Any, path: str) -> dict[str, NDArray[Any]]:
    """Strings and lists are stored as JSON, and ``None`` not at all."""
    if value is None:
        return {}
    if isinstance(value, str | list):
        return {path: np.frombuffer(json.dumps(value).encode(), np.uint8)}
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if not isinstance(value, dict):
        return {path: np.atleast_1d(value)}
    parts = (pack(part, f"{path}.{name}") for name, part in value.items())
    return {name: array for part in parts for name, array in part.items()}


def unpack(kind: Any, arrays: Mapping[str, NDArray[Any]], path: str) -> Any:
    if get_origin(kind) in (UnionType, Union):
        saved = any(f"{name}.".startswith(f"{path}.") for name in arrays)
        return unpack(get_args(kind)[0], arrays, path) if saved else None
    if kind is str or get_origin(kind) in (list, Sequence):
        return json.loads(arrays[path].tobytes())
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(*(unpack(f.type, arrays, f"{path}.{f.name}") for f in fields(kind)))
    if get_origin(kind) is dict:
        below = (name.removeprefix(f"{path}.") for name in arrays if name.startswith(f"{path}."))
        names = sorted({name.partition(".")[0] for name in below})
        return {name: unpack(get_args(kind)[1], arrays, f"{path}.{name}") for name in names}
    return kind(arrays[path].item()) if kind in (int, float, bool) else arrays[path]
