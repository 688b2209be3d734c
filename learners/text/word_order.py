"""A recurrent network that labels sentences, against a rival that only counts their words."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.material import Corpus
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings
from learners.text.examples import Labelled
from learners.text.recurrent import LSTM, Kind, Recurrent
from learners.text.vocabulary import PAD, padded
from learners.tiles import Passage, Piece, Probe, Tile
from learners.trainee import SURPRISE, Batch, Holdout, Rate, Steps, Trainee, accuracy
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
    moves = False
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
            SURPRISE,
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

    def measure(self) -> Metrics:
        tokens, labels = self.tokens[self.data.held[:1000]], self.data.labels[self.data.held[:1000]]
        return (
            {"accuracy": accuracy(self.read(tokens), labels), "bag_accuracy": accuracy(self.bag(tokens), labels)}
            if len(labels)
            else {}
        )

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def _sentences(self, probe: Probe) -> list[tuple[str, list[str], Tensor]]:
        """What was typed, or else the first two. Each with its words, and their numbers."""
        cut = [
            (text, self.data.cut(text) or ["?"])
            for text in ([probe.text] if probe.text.strip() else self.data.texts[:2])
        ]
        return [(text, words, torch.tensor(self.data.vocabulary.numbers(words[:LONGEST]))) for text, words in cut]

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        tiles = []
        for text, words, tokens in self._sentences(probe):
            pieces = [Piece(text + "\n\n")]
            for name, model, tone in (
                (N_("Read in order: "), self.read, "accent"),
                (N_("As a bag of words: "), self.bag, "warm"),
            ):
                chance, label = model(tokens[None])[0].softmax(0).max(0)
                pieces += [Piece(Phrase(name)), Piece(self.data.names[label], tone, 0.6), Piece(f" {chance:.0%}\n")]
            tiles.append(Tile(Phrase(N_("Its guess")), Passage(pieces), self.data.vocabulary.note(words, LONGEST)))
        return tiles

    def overview(self, probe: Probe) -> list[Tile]:
        groups = [
            self.cell.tiles(self.words(tokens), words[:LONGEST], LONGEST)
            for _text, words, tokens in self._sentences(probe)
        ]
        return [tile for group in groups for tile in group[: 4 // len(groups)]]
