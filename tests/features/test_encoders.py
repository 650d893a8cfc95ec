import shutil
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import made_up
import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import StaticEmbedding

from docdater.errors import DownloadError
from docdater.features.encoders.batching import length_batches
from docdater.features.encoders.encoder import Encoder
from docdater.features.encoders.outliers import fragile_weights
from docdater.features.encoders.quantise import quantise_weights
from docdater.features.encoders.source import EncoderSettings, load_stock, pin_encoder
from docdater.storage import fingerprint

# Lengths from nothing to past the model's limit, and a repeat.
SENTENCES = ["", "the", *(one.text for one in made_up.documents(40, seed=77)), "the"]


def encoder(folder, precision):
    return Encoder(EncoderSettings(model=str(folder), precision=precision))


def least_cosine(ours, folder):
    stock = load_stock(EncoderSettings(model=str(folder))).encode(SENTENCES)
    norms = np.linalg.norm(ours, axis=1) * np.linalg.norm(stock, axis=1)
    return ((ours * stock).sum(axis=1) / norms).min()


@pytest.mark.parametrize(("precision", "cosine"), [("int8", 0.999), ("float32", 0.999999)])
def test_vectors_agree_with_stock_encode(tiny_encoder, precision, cosine):
    assert least_cosine(encoder(tiny_encoder, precision).embed(SENTENCES), tiny_encoder) > cosine


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_a_gpu_is_used_in_half_precision(tiny_encoder):
    on_gpu = encoder(tiny_encoder, "auto")
    assert (on_gpu.device, on_gpu.precision) == ("cuda", "float16")
    assert least_cosine(on_gpu.embed(SENTENCES), tiny_encoder) > 0.999


def test_a_layer_with_an_outlier_stays_in_float32(tiny_encoder, tmp_path):
    stock = load_stock(EncoderSettings(model=str(tiny_encoder)))
    assert not fragile_weights(stock, SENTENCES[:4])
    layer = stock[0].auto_model.encoder.layer[0]
    layer.intermediate.dense.weight.data *= 60
    layer.intermediate.dense.bias.data[0] = 5000
    layer.output.dense.weight.data *= 60
    layer.output.dense.weight.data[:, 0] = 0
    stock.save(str(tmp_path), create_model_card=False)
    assert [weights.shape for weights in fragile_weights(stock, SENTENCES[:4])] == [(64, 32)]
    assert least_cosine(encoder(tmp_path, "int8").embed(SENTENCES), tmp_path) > 0.998


def test_a_second_run_loads_no_model(tiny_encoder):
    first, again = encoder(tiny_encoder, "int8").embed(SENTENCES), encoder(tiny_encoder, "int8")
    assert (again.embed(SENTENCES[::-1]) == first[::-1]).all()
    assert "backend" not in vars(again)


def test_another_precision_or_other_files_miss_the_cache(tiny_encoder, tmp_path, empty_cache):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    pinned = pin_encoder(EncoderSettings(model=str(folder)))
    before = encoder(folder, "float32").embed(["the bade"])
    assert (encoder(folder, "int8").embed(["the bade"]) != before).any()
    changed = load_stock(pinned)
    changed[2].linear.bias.data += 1
    changed.save(str(folder), create_model_card=False)
    assert np.abs(encoder(folder, "float32").embed(["the bade"]) - before).max() > 0.1
    with pytest.raises(DownloadError, match="Put the earlier files back"):
        pin_encoder(pinned)


def test_a_new_revision_on_the_hub_or_an_edited_text_misses_the_cache(
    tiny_encoder, tmp_path, empty_cache, monkeypatch
):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    repository, vectors = tmp_path / "models--someone--tiny", []
    (repository / "refs").mkdir(parents=True)
    stock = load_stock(EncoderSettings(model=str(tiny_encoder)))
    for commit in ("a" * 40, "b" * 40):
        stock[2].linear.bias.data += 0.5
        stock.save(str(repository / "snapshots" / commit), create_model_card=False)
        (repository / "refs" / "main").write_text(commit)
        vectors += list(encoder("someone/tiny", "int8").embed(["the bade", "the bade."]))
    assert len(np.unique(vectors, axis=0)) == 4
    pinned = Encoder(EncoderSettings(model="someone/tiny", revision="a" * 40, precision="int8"))
    assert (pinned.embed(["the bade"]) == vectors[0]).all()


def test_a_damaged_int8_graph_is_converted_again(tiny_encoder, empty_cache):
    [(_, before)] = encoder(tiny_encoder, "int8").backend.batches(["the bade"])
    [weights] = empty_cache.glob("encoders/*/weights")
    weights.write_bytes(bytes(weights.stat().st_size))
    assert (encoder(tiny_encoder, "int8").embed(["the bade"]) == before).all()


def test_a_folder_named_weights_does_not_stop_the_conversion(tiny_encoder, empty_cache, workplace):
    (workplace / "weights").mkdir()
    assert least_cosine(encoder(tiny_encoder, "int8").embed(SENTENCES), tiny_encoder) > 0.999


@pytest.mark.parametrize("kind", ["static", "truncated", "prompted"])
def test_unusual_models_agree_with_stock_encode(tiny_encoder, tmp_path, kind):
    stock = load_stock(EncoderSettings(model=str(tiny_encoder)))
    if kind == "static":
        stock = SentenceTransformer(modules=[StaticEmbedding(stock.tokenizer, embedding_dim=8)])
    elif kind == "truncated":
        stock.truncate_dim = 8
    else:
        stock.prompts, stock.default_prompt_name = {"query": "we bade to "}, "query"
        stock[1].include_prompt = False
    stock.save(str(tmp_path), create_model_card=False)
    ours, theirs = encoder(tmp_path, "auto").embed(SENTENCES[1:]), stock.encode(SENTENCES[1:])
    assert ours == pytest.approx(theirs, abs=0.01)


@pytest.fixture
def hub(tiny_encoder, tmp_path, monkeypatch):
    """Serves the tiny encoder as someone/tiny. The cache has only what transformers would fetch."""
    commit = "a" * 40

    class Files(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(tiny_encoder / path.split("/", 5)[-1])

        def end_headers(self):
            self.send_header("X-Repo-Commit", commit)
            self.send_header("ETag", fingerprint(self.path))
            if (
                self.path.startswith("/someone/")
                and not Path(self.translate_path(self.path)).exists()
            ):
                self.send_header("X-Error-Code", "EntryNotFound")
            super().end_headers()

    repository = tmp_path / "models--someone--tiny"
    unfetched = shutil.ignore_patterns("modules.json", "*sentence*")
    shutil.copytree(tiny_encoder, repository / "snapshots" / commit, ignore=unfetched)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", address)
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        yield
        server.shutdown()


def test_a_model_that_is_cached_in_part_is_completed_or_refused(
    hub, tiny_encoder, empty_cache, monkeypatch
):
    with monkeypatch.context() as offline:
        offline.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        with pytest.raises(DownloadError, match="Cannot load the encoder 'someone/tiny'"):
            encoder("someone/tiny", "float32")
    vectors = encoder("someone/tiny", "float32").embed(SENTENCES)
    assert least_cosine(vectors, tiny_encoder) > 0.999999


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(DownloadError, match=r"Cannot load the encoder .*nowhere"):
        encoder(tmp_path / "nowhere", "int8")


@pytest.mark.parametrize("seed", range(5))
def test_no_two_neighbouring_weights_can_overflow_16_bits(seed):
    weights = np.random.default_rng(seed).uniform(-1, 1, (65, 30)).astype(np.float32)
    quantised, scale = quantise_weights(weights)
    assert 255 * np.abs(quantised[:-1:2].astype(int) + quantised[1::2]).max() < 2**15
    assert (np.abs(quantised * scale - weights) <= scale * 0.501).all()


@pytest.mark.parametrize("seed", range(5))
def test_batches_hold_each_item_once_within_the_budget(seed):
    lengths = np.random.default_rng(seed).integers(1, 90, size=200)
    batches = length_batches(lengths, 64)
    assert sorted(np.concatenate(batches)) == list(range(200))
    assert all(len(rows) == 1 or len(rows) * lengths[rows].max() <= 64 for rows in batches)
