"""The transformer (Vaswani and others, 2017): translation by attention alone."""

import torch
from torch import Tensor, nn

from learners.material import Corpus
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings
from learners.text.attention import HEADS, Stack, no_future, no_padding
from learners.text.attention_tiles import Layer, attention_tiles
from learners.text.gpt import Layers, Size
from learners.text.translator import EXACT, EXAMINED, LONGEST, SAMPLED, Translator
from learners.text.vocabulary import PAD, SPECIAL, START
from learners.tiles import Passage, Piece, Probe, Tile
from learners.trainee import SURPRISE, Batch, Holdout, Rate, Steps
from learners.wording import N_, Phrase


class TransformerSettings(Settings, frozen=True):
    learning_rate: Rate = 0.005
    layers: Layers = 2
    size: Size = 6
    steps: Steps = 1200
    batch: Batch = 32
    holdout: Holdout = 0.2


class EncoderDecoder(nn.Module):
    def __init__(self, sources: int, targets: int, width: int, layers: int) -> None:
        super().__init__()
        self.encoder, self.decoder = Stack(sources, width, layers), Stack(targets, width, layers, crosses=True)
        self.places, self.guess = nn.Parameter(0.3 * torch.randn(LONGEST + 2, width)), nn.Linear(width, targets)

    def forward(self, sources: Tensor, written: Tensor) -> Tensor:
        sources = sources[:, : int((sources != PAD).sum(1).max())]
        mask, length = no_padding(sources), written.shape[1]
        memory = self.encoder(sources, mask, added=self.places[: sources.shape[1]])
        return self.guess(self.decoder(written, no_future(length), (memory, mask), self.places[:length]))


class Transformer(Translator):
    settings: TransformerSettings
    slow_first = True
    card = Card(
        "Transformer",
        N_("Translates with attention alone, reading every token at once."),
        N_(
            "Each token asks a query, and every token offers a key and a value. Where a query matches a key, it takes "
            "more of that value, and each head matches in its own way. No token waits for another, so a whole text is "
            "worked out in one matrix product."
        ),
        ("attention = softmax(Q · K / √d) · V",),
        (
            ("Q, K, V", N_("what a token asks for, what each offers, and what each passes on")),
            ("d", N_("the length of a key")),
        ),
        (
            Gauge("accuracy", N_("Exact translations"), EXACT, share=True),
            SURPRISE,
        ),
    )

    def build(self, material: Corpus) -> None:
        self.prepare(material)
        self.network = EncoderDecoder(
            len(self.source_words), len(self.target_words), 2 * HEADS * self.settings.size, self.settings.layers
        )
        self.train(self.network)

    def learn(self) -> Metrics:
        return {"loss": self.teach(self.network, self.batch())}

    def workings(self) -> list[Working]:
        sources = self.sources[self.training[:1]]
        tokens = self.network.encoder.words(sources[sources != PAD][None])
        count, gap = tokens.shape[1], self.network.encoder.blocks[0].own.gap_from_taking_turns(tokens)
        parallel = Working(
            N_("Attend from every token at once"),
            "max |softmax(Q · K / √d) · V − (softmax(q_{i} · K / √d) · V)_{i}|",
            f"i = {count}, …, 1:  {gap:.4f}",
            N_("One matrix product, against one token at a time, last first."),
        )
        return [parallel, *super().workings()]

    def measure(self) -> Metrics:
        return {"accuracy": float(self.exact(self.network, SAMPLED).mean())} if len(self.held) else {}

    def examine(self) -> Metrics:
        return {"accuracy": float(self.exact(self.network, EXAMINED).mean())} if len(self.held) else {}

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        tokens, source, _note = self.asked(probe)
        written, layers = self.translated(self.network, source), []
        given = [SPECIAL[START], *written[:-1]]
        for number, (reading, writing) in enumerate(
            zip(self.network.encoder.blocks, self.network.decoder.blocks, strict=True), 1
        ):
            assert writing.cross
            layers += [
                Layer(Phrase(N_("reading {number}"), number=number), reading.own.look, tokens, tokens),
                Layer(Phrase(N_("writing {number}"), number=number), writing.own.look, given, given, causal=True),
                Layer(Phrase(N_("across {number}"), number=number), writing.cross.look, written, tokens),
            ]
        return attention_tiles(layers, probe)

    def overview(self, probe: Probe) -> list[Tile]:
        tokens, source, note = self.asked(probe)
        pieces = [*self.pieces(tokens), Piece("\n"), *self.pieces(self.translated(self.network, source), "accent", 0.6)]
        return [
            Tile(Phrase(N_("The translation")), Passage(pieces), note),
            *self.by_length({"Transformer": (self.network, "accent")}),
        ]
