"""Naive Bayes on words. It learns by counting, a few messages at each step."""

from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor

from learners.material import Corpus
from learners.pictures import Bar, Bars
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, setting
from learners.text.examples import Labelled
from learners.text.vocabulary import SPECIAL, spaced
from learners.tiles import Passage, Piece, Probe, Tile
from learners.trainee import Holdout, Steps, Trainee, accuracy, likeliest
from learners.wording import N_, Phrase, figure

TONES, TOP_WORDS = ("warm", "accent"), 7


class SpamSettings(Settings, frozen=True):
    smoothing: Annotated[
        float,
        setting(
            N_("Smoothing"),
            N_("A count given to every word, so that no single one can rule a label out."),
            0.001,
            100,
            symbol="α",
            scale="log",
            group="agent",
        ),
    ] = 1.0
    steps: Steps = 100
    holdout: Holdout = 0.2


class SpamFilter(Trainee):
    settings: SpamSettings
    moves = False
    card = Card(
        N_("Spam filter (naive Bayes)"),
        N_("Counts words under each label, and lets every word cast a vote."),
        N_(
            "It counts how often each word comes under each label. A word's weight is the logarithm of how much "
            "likelier it is under one than under the other. It is naive because it just adds the weights up, as if "
            "the words had nothing to do with each other."
        ),
        ("score(c) = ln p(c) + Σ ln p(w | c)", "p(w | c) = (n_{w, c} + α) / (n_{c} + V · α)"),
        (
            ("n", N_("the count of word w under label c, and of all words there")),
            ("V", N_("the number of different words")),
        ),
        (Gauge("accuracy", N_("Right on messages not seen"), N_("Each step reads a few more messages."), share=True),),
    )

    def build(self, material: Corpus) -> None:
        self.data = Labelled(material.text, self.settings.holdout)
        self.counts, self.messages = (
            torch.zeros(len(self.data.names), len(self.data.vocabulary)),
            torch.zeros(len(self.data.names)),
        )
        self.memory |= {"counts": self.counts.numpy(), "messages": self.messages.numpy()}

    def learn(self) -> Metrics:
        data = self.data
        for row in data.training[
            int(self.messages.sum()) : -(-len(data.training) * (self.steps + 1) // self.settings.steps)
        ].tolist():
            label = int(data.labels[row])
            np.add.at(self.memory["counts"][label], data.rows[row], 1)
            self.messages[label] += 1
            self.last = {"label": label, "word": max(data.rows[row], default=0)}
        return {}

    def log_chances(self) -> Tensor:
        """Of each word under each label. One that it does not know has no say."""
        smoothed = self.counts[:, len(SPECIAL) :] + self.settings.smoothing
        return torch.nn.functional.pad((smoothed / smoothed.sum(1, keepdim=True)).log(), (len(SPECIAL), 0))

    def scores(self, rows: list[list[int]]) -> Tensor:
        log_chances, prior = self.log_chances(), (self.messages + 1e-3).log()
        return torch.stack([prior + log_chances[:, row].sum(1) for row in rows])

    def workings(self) -> list[Working]:
        counts, word, smoothing = (
            self.counts[self.last["label"], len(SPECIAL) :],
            self.last["word"],
            self.settings.smoothing,
        )
        count, total = float(self.counts[self.last["label"], word]), float(counts.sum())
        numbers = f"({count:g} + {smoothing:g}) / ({total:g} + {len(counts)} × {smoothing:g})"
        chance = figure((count + smoothing) / (total + len(counts) * smoothing))
        return [
            Working(
                N_("Count a word"),
                "p(w | c) = (n_{w, c} + α) / (n_{c} + V · α)",
                f"“{self.data.vocabulary.names[word]}”: {numbers} = {chance}",
                N_("One word of the last message, under its label."),
            )
        ]

    def measure(self) -> Metrics:
        held = self.data.held[:1000]
        return (
            {"accuracy": accuracy(self.scores([self.data.rows[row] for row in held]), self.data.labels[held])}
            if len(held)
            else {}
        )

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def _message(self, probe: Probe) -> tuple[list[str], list[int], Tensor, list[int]]:
        """Its words, their numbers, each label's chance, and the two leading labels in a fixed order."""
        words = self.data.cut(probe.text) or self.data.cut(
            self.data.texts[self.data.held[0] if len(self.data.held) else 0]
        )
        row = self.data.vocabulary.numbers(words)
        chances = self.scores([row])[0].softmax(0)
        return words, row, chances, sorted(chances.topk(2).indices.tolist())

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        words, row, chances, pair = self._message(probe)
        weights = torch.sub(*self.log_chances()[pair][:, row]).tolist()
        pieces = [
            Piece(word.rstrip() + " ", TONES[weight < 0], min(abs(weight) / 3, 1), f"{weight:+z.1f}".replace("-", "−"))
            for word, weight in zip(spaced(words), weights, strict=True)
        ]
        how = Phrase(
            N_("Above zero a word speaks for “{first}”, and below it for “{second}”."),
            first=self.data.names[pair[0]],
            second=self.data.names[pair[1]],
        )
        return [
            Tile(Phrase(N_("Each word's weight")), Passage(pieces), how, 0.72),
            Tile(
                Phrase(N_("Its guess")),
                likeliest(chances, self.data.names, tone=TONES[int(chances.argmax()) == pair[1]]),
                self.data.vocabulary.note(words, len(words)),
                0.28,
            ),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        pair, tiles = self._message(probe)[3], []
        for label, other, tone in zip(pair, pair[::-1], TONES, strict=True):
            weights, words = torch.sub(*self.log_chances()[[label, other]]).topk(min(TOP_WORDS, self.counts.shape[1]))
            bars = [
                Bar(self.data.vocabulary.names[word], weight / float(weights[0]), f"{weight:.1f}", tone)
                for word, weight in zip(words.tolist(), weights.tolist(), strict=True)
                if weight > 0
            ]
            tiles.append(
                Tile(Phrase(N_("The strongest words for “{label}”"), label=self.data.names[label]), Bars("", bars))
            )
        return tiles
