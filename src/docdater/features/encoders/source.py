"""Which encoder is meant, down to its revision, and how to load it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from docdater.errors import DownloadError
from docdater.features.encoders.saved_model import KAGGLE
from docdater.options import Settings
from docdater.storage import folder_fingerprint


class EncoderSettings(Settings):
    model: str = "sentence-transformers/distiluse-base-multilingual-cased-v1"
    """A name on the Hugging Face hub, ``kaggle:`` and a handle, or a local folder."""
    revision: str | None = None
    precision: Literal["auto", "int8", "float32"] = "auto"
    """``auto`` is half precision where there is a GPU, and int8 otherwise."""


def pin_encoder(settings: EncoderSettings) -> EncoderSettings:
    """Name the exact weights: a commit on the hub, or the fingerprint of a folder."""
    if settings.model.startswith(KAGGLE):
        return settings.model_copy(update={"revision": settings.model.rpartition("/")[2]})
    folder = Path(settings.model).expanduser()
    if not folder.is_dir():
        name = (
            settings.model if "/" in settings.model else f"sentence-transformers/{settings.model}"
        )
        return settings.model_copy(update={"model": name, "revision": _commit(name, settings)})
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
    revision = None if Path(pinned.model).is_dir() else pinned.revision
    try:
        return local_first(SentenceTransformer, pinned.model, revision=revision, device=device)
    except (OSError, ValueError) as error:
        raise _unavailable(pinned.model, error) from error


def local_first(load: Callable[..., Any], name: str, **options: Any) -> Any:
    """Hugging Face's loaders would ask the hub even for what they have already downloaded."""
    try:
        return load(name, local_files_only=True, **options)
    except (OSError, ValueError, TypeError):
        return load(name, **options)


def _commit(name: str, settings: EncoderSettings) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        file = try_to_load_from_cache(name, "config.json", revision=settings.revision)
        if not isinstance(file, str):
            file = hf_hub_download(name, "config.json", revision=settings.revision)
    except Exception as error:  # The hub's client raises many unrelated types.
        raise _unavailable(settings.model, error) from error
    return Path(file).parent.name


def _unavailable(model: str, error: Exception) -> DownloadError:
    reason = str(error).strip().partition("\n")[0]
    return DownloadError(
        f"Cannot load the encoder '{model}' ({reason}). Check the name and the network, or "
        "name a local folder with --params embedding.model=PATH."
    )
