"""Sequence to sequence (Sutskever and others, 2014), without attention and with it (Luong and others, 2015)."""

from typing import Annotated

import torch
from torch import Tensor, nn

from learners.material import Corpus
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings, setting
from learners.text.attention import no_padding
from learners.text.translator import EXACT, EXAMINED, SAMPLED, Translator
from learners.tiles import Matrix, Passage, Piece, Probe, Tile
from learners.trainee import SURPRISE, Batch, Holdout, Rate, Steps
from learners.wording import N_, Phrase

EMBEDDING = 32


class Seq2seqSettings(Settings, frozen=True):
    width: Annotated[
        int,
        setting(
            N_("Units"),
            N_("Without attention, the whole text must pass through these."),
            4,
            128,
            scale="log",
            group="agent",
            live=False,
        ),
    ] = 12
    learning_rate: Rate = 0.015
    steps: Steps = 1500
    batch: Batch = 64
    holdout: Holdout = 0.2


class EncoderDecoder(nn.Module):
    def __init__(self, sources: int, targets: int, width: int, attends: bool) -> None:
        super().__init__()
        self.attends = attends
        self.source, self.target = nn.Embedding(sources, EMBEDDING), nn.Embedding(targets, EMBEDDING)
        self.encoder = nn.LSTM(EMBEDDING, width, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(EMBEDDING, 2 * width, batch_first=True)
        self.guess = nn.Sequential(nn.Linear(4 * width, 4 * width), nn.ReLU(), nn.Linear(4 * width, targets))

    def forward(self, sources: Tensor, written: Tensor) -> Tensor:
        notes, ends = self.encoder(self.source(sources))
        summary, cell = (end.transpose(0, 1).flatten(1)[None] for end in ends)
        states = self.decoder(self.target(written), (summary, cell))[0]
        if self.attends:
            self.alignment = (states @ notes.mT + no_padding(sources)[:, 0]).softmax(dim=-1)
        context = self.alignment @ notes if self.attends else summary[0, :, None].expand_as(states)
        return self.guess(torch.cat((states, context), dim=-1))


class Seq2seq(Translator):
    settings: Seq2seqSettings
    card = Card(
        N_("Seq2seq and attention"),
        N_("One LSTM reads, and another writes. With attention it can look back."),
        N_(
            "An encoder reads the text into one short vector, and a decoder writes the translation from that. A long "
            "text does not fit, which is the bottleneck. With attention, the decoder looks back over the encoder's "
            "state at every token, and takes what it needs for the next."
        ),
        ("a_{t, i} = softmax(s_{t} · h_{i})", "context_{t} = Σ a_{t, i} · h_{i}"),
        (("h, s", N_("the encoder's state at each token, and the decoder's")), ("a", N_("the alignment"))),
        (
            Gauge(
                "accuracy",
                N_("Exact translations"),
                EXACT,
                (("plain_accuracy", N_("without attention")), ("accuracy", N_("with attention"))),
                share=True,
            ),
            SURPRISE,
        ),
    )

    def build(self, material: Corpus) -> None:
        self.prepare(material)
        self.plain, self.network = (
            EncoderDecoder(len(self.source_words), len(self.target_words), self.settings.width, attends)
            for attends in (False, True)
        )
        self.train(self.plain, self.network)

    def learn(self) -> Metrics:
        self.teach(self.plain, rows := self.batch())
        return {"loss": self.teach(self.network, rows)}

    def _scores(self, most: int) -> Metrics:
        networks = {"accuracy": self.network, "plain_accuracy": self.plain} if len(self.held) else {}
        return {key: float(self.exact(network, most).mean()) for key, network in networks.items()}

    def measure(self) -> Metrics:
        return self._scores(SAMPLED)

    def examine(self) -> Metrics:
        return self._scores(EXAMINED)

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        tokens, source, note = self.asked(probe)
        plain, attentive = self.translated(self.plain, source), self.translated(self.network, source)
        pieces = [
            *self.pieces(tokens),
            Piece("\n"),
            Piece(Phrase(N_("With attention: "))),
            *self.pieces(attentive, "accent", 0.6),
        ]
        pieces += [Piece(Phrase(N_("Without: "))), *self.pieces(plain, "warm", 0.6)]
        alignment = Matrix(self.network.alignment[0, :, : len(tokens)].T.numpy(), tokens, attentive)
        return [
            Tile(Phrase(N_("The translation")), Passage(pieces), note),
            Tile(
                Phrase(N_("The alignment")),
                alignment,
                Phrase(N_("Each column is where it looked, to write that token.")),
            ),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        return self.by_length(
            {N_("without attention"): (self.plain, "warm"), N_("with attention"): (self.network, "accent")}
        )
