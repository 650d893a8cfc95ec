"""BERT fine-tuned on as much of a document as it can take: the paper's first, failed attempt."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt

from docdater.chronology.timeline import Timeline
from docdater.errors import DownloadError, InputError
from docdater.features.encoders.source import local_first
from docdater.models.base import Examples, Inputs, Prediction
from docdater.models.tasks import teachable_tasks
from docdater.options import Settings
from docdater.progress import progress

Part = Literal["head", "tail", "head_and_tail"]


class BertOptions(Settings):
    model: str = "google-bert/bert-base-multilingual-cased"
    task: Literal["period", "five_years", "year"] = "period"
    part: Part = "head"
    max_tokens: int = Field(512, ge=8)
    documents: PositiveInt | None = None
    """Use only so many training documents, and as many for validation."""
    epochs: PositiveInt = 3
    batch_size: PositiveInt = 8
    learning_rate: PositiveFloat = 2e-5


def truncate(tokens: list[int], room: int, part: Part) -> list[int]:
    """With both ends, the head gets a quarter of the room."""
    head = {"head": room, "tail": 0, "head_and_tail": room // 4}[part]
    return tokens if len(tokens) <= room else tokens[:head] + tokens[len(tokens) - room + head :]


class TruncatedBert:
    """For the study alone: it has one task, and is never saved."""

    def __init__(self, timeline: Timeline, options: BertOptions, seed: int = 0) -> None:
        self.timeline, self.options, self.seed = timeline, options, seed
        self.epochs = options.epochs

    @property
    def size(self) -> int:
        return self._network.num_parameters()

    def reduced(self, examples: Examples) -> Examples:
        order = np.random.default_rng(0).permutation(len(examples.labels))
        return examples.take(order[: self.options.documents])

    def learn(self, examples: Examples) -> None:
        import torch

        classes = teachable_tasks(examples.labels, self.timeline).get(self.options.task)
        if classes is None:
            raise InputError(f"No training date is fine enough for {self.options.task}.")
        torch.manual_seed(self.seed)
        self._load()
        weights, rate = self._network.parameters(), self.options.learning_rate
        optimiser = torch.optim.AdamW(weights, rate, fused=True)
        random, rows = np.random.default_rng(self.seed), np.flatnonzero(classes >= 0)
        self._network.train()
        with progress("Fine-tuning BERT", self.epochs * len(rows), "documents") as bar:
            for _ in range(self.epochs):
                for batch in self._batches(random.permutation(rows)):
                    logits = self._logits(examples.inputs.take(batch).texts)
                    gold = torch.as_tensor(classes[batch], device=logits.device)
                    torch.nn.functional.cross_entropy(logits, gold).backward()
                    optimiser.step()
                    optimiser.zero_grad()
                    bar.update(len(batch))

    def date(self, inputs: Inputs) -> Prediction:
        import torch

        self._network.eval()
        with torch.no_grad():
            batches = self._batches(np.arange(len(inputs)))
            logits = torch.cat([self._logits(inputs.take(batch).texts) for batch in batches])
        return Prediction({self.options.task: logits.argmax(dim=1).cpu().numpy()})

    def _load(self) -> None:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging

        from docdater.features.encoders.floating import best_device

        logging.disable_progress_bar()
        name, classes = self.options.model, len(self.timeline.partitions[self.options.task])
        try:
            load = AutoModelForSequenceClassification.from_pretrained
            network = local_first(load, name, num_labels=classes)
            self._tokenizer = local_first(AutoTokenizer.from_pretrained, name)
        except (OSError, ValueError) as error:
            raise DownloadError(f"Cannot load {name} ({error}). Name a local folder.") from error
        self._network = network.to(best_device())

    def _batches(self, rows: np.ndarray) -> list[np.ndarray]:
        return np.split(rows, range(self.options.batch_size, len(rows), self.options.batch_size))

    def _logits(self, texts: Sequence[str]) -> Any:
        tokenizer, room = self._tokenizer, self.options.max_tokens - 2
        tokens = [
            [
                tokenizer.cls_token_id,
                *truncate(ids, room, self.options.part),
                tokenizer.sep_token_id,
            ]
            for ids in tokenizer(list(texts), add_special_tokens=False)["input_ids"]
        ]
        padded = tokenizer.pad({"input_ids": tokens}, return_tensors="pt")
        return self._network(**padded.to(self._network.device)).logits
