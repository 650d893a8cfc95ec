"""Which encoder is meant, down to its revision, and how to load it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from docdater.errors import DownloadError
from docdater.features.encoders.saved_model import KAGGLE
from docdater.features.encoders.use_port import USE_PORT, port_version
from docdater.options import Settings
from docdater.storage import folder_fingerprint


class EncoderSettings(Settings):
    model: str = "sentence-transformers/distiluse-base-multilingual-cased-v1"
    """A name on the Hugging Face hub, ``kaggle:`` and a handle, ``USE_PORT``, or a folder."""
    revision: str | None = None
    precision: Literal["auto", "int8", "float32"] = "auto"
    """``auto`` is half precision where there is a GPU, and int8 otherwise."""


def pin_encoder(settings: EncoderSettings) -> EncoderSettings:
    """Name the exact weights: a commit on the hub, or the fingerprint of a folder."""
    if settings.model == USE_PORT:
        return settings.model_copy(update={"revision": port_version(settings.revision)})
    if settings.model.startswith(KAGGLE):
        return settings.model_copy(update={"revision": settings.model.rpartition("/")[2]})
    folder = Path(settings.model).expanduser()
    if not folder.is_dir():
        name = (
            settings.model if "/" in settings.model else f"sentence-transformers/{settings.model}"
        )
        named = settings.model_copy(update={"model": name})
        return named.model_copy(update={"revision": _commit(named)})
    revision = folder_fingerprint(folder)
    if settings.revision not in (None, revision):
        raise DownloadError(
            f"The encoder in {folder} has fingerprint {revision}, not {settings.revision}. "
            "Put the earlier files back, or train again."
        )
    return settings.model_copy(update={"model": str(folder.resolve()), "revision": revision})


def load_stock(pinned: EncoderSettings, device: str = "cpu") -> Any:
    """The model as sentence-transformers loads it, from the network only if it must."""
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    modules_of(pinned)
    revision = None if Path(pinned.model).is_dir() else pinned.revision
    try:
        return local_first(SentenceTransformer, pinned.model, revision=revision, device=device)
    except (OSError, ValueError) as error:
        raise _unavailable(pinned.model, error) from error


def modules_of(pinned: EncoderSettings) -> list[str]:
    """The kind of each of the model's steps, such as ``Transformer`` and ``Pooling``.

    It fetches the files that describe them. Another library may have cached the weights alone,
    and sentence-transformers would then put its defaults in the place of what is missing.
    """
    listing = _file(pinned, "modules.json")
    if listing is None:
        return ["Transformer", "Pooling"]
    try:
        paths = {
            step["path"]: step["type"].rpartition(".")[2]
            for step in json.loads(listing.read_bytes())
        }
    except (ValueError, LookupError, TypeError) as error:
        raise _unavailable(pinned.model, f"its modules.json is damaged: {error}") from error
    _file(pinned, "config_sentence_transformers.json")
    for path in (path for path, kind in paths.items() if kind == "Transformer"):
        for name in ("sentence_bert_config.json", "tokenizer_config.json"):
            _file(pinned, Path(path, name).as_posix())
    return list(paths.values())


def local_first(load: Callable[..., Any], name: str, **options: Any) -> Any:
    """Hugging Face's loaders would ask the hub even for what they have already downloaded."""
    try:
        return load(name, local_files_only=True, **options)
    except (OSError, ValueError, TypeError):
        return load(name, **options)


def _commit(settings: EncoderSettings) -> str:
    file = _file(settings, "config.json") or _file(settings, "modules.json")
    if file is None:
        raise _unavailable(settings.model, "it has neither config.json nor modules.json")
    return file.parent.name


def _file(settings: EncoderSettings, name: str) -> Path | None:
    """One of the model's files, if it has it. The hub is asked only what its cache cannot tell."""
    if Path(settings.model).is_dir():
        return file if (file := Path(settings.model, name)).is_file() else None
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    try:
        found = try_to_load_from_cache(settings.model, name, revision=settings.revision)
        found = found or hf_hub_download(settings.model, name, revision=settings.revision)
    except RemoteEntryNotFoundError:
        return None
    except Exception as error:  # The hub's client raises many unrelated types.
        raise _unavailable(settings.model, error) from error
    return Path(found) if isinstance(found, str) else None


def _unavailable(model: str, error: Exception | str) -> DownloadError:
    reason = str(error).strip().partition("\n")[0]
    return DownloadError(
        f"Cannot load the encoder '{model}' ({reason}). Check the name and the network, or "
        "name a local folder with --params embedding.model=PATH."
    )
