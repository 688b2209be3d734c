"""A recurrent network that labels sentences, against a rival that only counts their words."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.material import Corpus
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings
from learners.text.examples import Labelled
from learners.text.recurrent import LSTM, Kind, Recurrent
from learners.text.vocabulary import PAD, UNKNOWN, padded
from learners.tiles import Probe, Tile
from learners.trainee import Batch, Holdout, Rate, Steps, Trainee, accuracy, likeliest, surprise_workings
from learners.wording import N_, Phrase

WIDTH, LONGEST = 24, 40


class OrderSettings(Settings, frozen=True):
    cell: Kind = LSTM
    learning_rate: Rate = 0.01
    steps: Steps = 500
    batch: Batch = 32
    holdout: Holdout = 0.2


class WordOrder(Trainee):
    settings: OrderSettings
    card = Card(
        N_("Word order"),
        N_("The same words can mean different things. Only a model that reads in order can tell."),
        N_(
            "A bag of words adds up a score for each word, so it gives one answer however they are ordered. A "
            "recurrent network reads them in turn, and what it makes of each depends on those before. Both learn "
            "from the same sentences."
        ),
        ("bag: z = Σ w(x_{t})", "recurrent: z = W · h_{last}"),
        (("x, h", N_("a token's vector, and the hidden state after it")), ("z", N_("the score of each label"))),
        (
            Gauge(
                "accuracy",
                N_("Right on sentences not seen"),
                N_("The bag can do worse than a coin, as it has often learned the same words with the other label."),
                (("bag_accuracy", N_("bag of words")), ("accuracy", N_("recurrent"))),
                share=True,
            ),
            Gauge("loss", N_("Loss"), N_("Its surprise at the right answers.")),
        ),
    )

    def build(self, material: Corpus) -> None:
        self.data = Labelled(material.text, self.settings.holdout)
        self.tokens, size, classes = (
            padded([row[:LONGEST] for row in self.data.rows], 1),
            len(self.data.vocabulary),
            len(self.data.names),
        )
        self.words, self.cell, self.head = (
            nn.Embedding(size, WIDTH),
            Recurrent(self.settings.cell, WIDTH, WIDTH),
            nn.Linear(WIDTH, classes),
        )
        self.bag, self.reader = (
            nn.EmbeddingBag(size, classes, mode="sum", padding_idx=PAD),
            nn.ModuleList((self.words, self.cell, self.head)),
        )
        nn.init.zeros_(self.bag.weight)
        self.train(self.bag, self.reader)

    def read(self, tokens: Tensor) -> Tensor:
        return self.head(self.cell(self.words(tokens))[torch.arange(len(tokens)), (tokens != PAD).sum(1) - 1])

    def learn(self) -> Metrics:
        batch = self.data.training[torch.randint(len(self.data.training), (self.settings.batch,))]
        tokens, labels = self.tokens[batch], self.data.labels[batch]
        self.descend(self.bag, functional.cross_entropy(self.bag(tokens), labels))
        self.last = {"logits": self.read(tokens), "targets": labels}
        return {"loss": self.descend(self.reader, functional.cross_entropy(*self.last.values()))}

    def workings(self) -> list[Working]:
        return surprise_workings(**self.last)

    def measure(self) -> Metrics:
        tokens, labels = self.tokens[self.data.held[:1000]], self.data.labels[self.data.held[:1000]]
        return (
            {"accuracy": accuracy(self.read(tokens), labels), "bag_accuracy": accuracy(self.bag(tokens), labels)}
            if len(labels)
            else {}
        )

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def _sentence(self, probe: Probe, beat: int) -> tuple[str, list[str], Tensor]:
        text = probe.text.strip() or self.data.texts[beat // 28 % 2]
        words = self.data.cut(text) or ["?"]
        return text, words, torch.tensor(self.data.vocabulary.numbers(words[:LONGEST]) or [UNKNOWN])

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        text, words, tokens = self._sentence(probe, beat)
        return [
            Tile(
                Phrase(title, text=text),
                likeliest(model(tokens[None])[0].softmax(0), self.data.names),
                self.data.vocabulary.note(words, LONGEST),
            )
            for title, model in ((N_("In order: “{text}”"), self.read), (N_("As a bag: “{text}”"), self.bag))
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        texts = [probe.text] if probe.text.strip() else self.data.texts[:2]
        words = [self._sentence(Probe(text=text), 0)[1:] for text in texts]
        groups = [self.cell.tiles(self.words(tokens), names[:LONGEST], LONGEST) for names, tokens in words]
        return groups[0] if len(groups) == 1 else [tile for pair in [*zip(*groups, strict=True)][:2] for tile in pair]
