"""GPT (Radford and others, 2018): a stack of attention blocks, masked so that each token sees only those before it."""

from typing import Annotated

from torch import Tensor, nn

from learners.protocol import Card, Gauge
from learners.settings import Settings, setting
from learners.text.attention import HEADS, Stack, no_future
from learners.text.attention_tiles import Layer, attention_tiles
from learners.text.vocabulary import visible
from learners.text.writer import BITS, LOSS, Context, Temperature, Writer
from learners.tiles import Probe, Tile
from learners.trainee import Batch, Holdout, Rate, Steps
from learners.wording import N_, Phrase

TOKENS_SHOWN = 14
Layers = Annotated[int, setting(N_("Layers"), N_("How many attention blocks it has."), 1, 6, group="agent", live=False)]
Size = Annotated[int, setting(N_("Size"), N_("Each token's vector is eight times this long."), 2, 32, live=False)]


class GPTSettings(Settings, frozen=True):
    temperature: Temperature = 0.7
    learning_rate: Rate = 0.004
    context: Context = 40
    layers: Layers = 3
    size: Size = 10
    steps: Steps = 4000
    batch: Batch = 20
    holdout: Holdout = 0.2


class Decoder(nn.Module):
    def __init__(self, vocabulary: int, width: int, layers: int) -> None:
        super().__init__()
        self.stack, self.guess = Stack(vocabulary, width, layers), nn.Linear(width, vocabulary)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.guess(self.stack(tokens, no_future(tokens.shape[1])))


class GPT(Writer):
    settings: GPTSettings
    network: Decoder
    moves, slow_first = False, True
    card = Card(
        "GPT",
        N_("Learns to foretell the next character, and so to write."),
        N_(
            "Each character gathers what it needs from those before it, by attention, and foretells the one after. A "
            "mask hides the future, so every place in a text is an example, and all are learned at once. If the text "
            "is prompts with their answers, continuing a new prompt is answering it."
        ),
        ("p(x_{t+1} | x_{1}, …, x_{t}) = softmax(z_{t} / T)", "attention = softmax(Q · K / √d + mask) · V"),
        (
            ("z, T", N_("the last layer's scores, and the temperature")),
            ("Q, K, V", N_("what a token asks for, what each offers, and what each passes on")),
        ),
        (
            BITS,
            LOSS,
            Gauge(
                "accuracy",
                N_("New prompts answered"),
                N_("Exactly right, on held-out lines of the form prompt=answer."),
                share=True,
                rare=True,
            ),
        ),
    )

    def make_network(self) -> nn.Module:
        return Decoder(len(self.vocabulary), 2 * HEADS * self.settings.size, self.settings.layers)

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        tokens = self.encoded(self.prompt(probe))
        self.network(tokens[None])
        names = [visible(self.vocabulary.names[token]) for token in tokens[-TOKENS_SHOWN:]]
        layers = [
            Layer(Phrase(N_("Layer {number}"), number=number), block.own.look, names, names, causal=True)
            for number, block in enumerate(self.network.stack.blocks, 1)
        ]
        return attention_tiles(layers, probe)
