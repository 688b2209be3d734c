"""Recurrent networks that continue a text."""

from typing import Annotated, ClassVar

from torch import nn

from learners.protocol import Card
from learners.settings import Settings, setting
from learners.text import recurrent
from learners.text.recurrent import TOKENS_SHOWN, Recurrent
from learners.text.vocabulary import visible
from learners.text.writer import BITS, LOSS, Context, Temperature, Writer
from learners.tiles import Probe, Tile
from learners.trainee import Batch, Holdout, Rate, Steps
from learners.wording import N_

EMBEDDING, LINGER = 32, 14
STATE = ("x, h", N_("a token's vector, and the hidden state after it"))


class RNNSettings(Settings, frozen=True):
    temperature: Temperature = 0.7
    learning_rate: Rate = 0.008
    context: Context = 32
    width: Annotated[
        int, setting(N_("Units"), N_("The length of its hidden state."), 10, 512, scale="log", live=False)
    ] = 128
    steps: Steps = 2500
    batch: Batch = 32
    holdout: Holdout = 0.2


class RNN(Writer):
    settings: RNNSettings
    kind: ClassVar[int] = recurrent.RNN
    slow_first = True
    card = Card(
        "RNN",
        N_("Reads one character at a time, and keeps a running memory."),
        N_(
            "At each token it mixes that token with its hidden state, to make a new state. The same weights serve at "
            "every step, so it can read a text of any length. But the whole state is rewritten each time, so old "
            "things fade."
        ),
        ("h_{t} = tanh(W · x_{t} + U · h_{t−1})",),
        (STATE,),
        (BITS, LOSS),
    )

    def make_network(self) -> nn.Module:
        size, width = len(self.vocabulary), self.settings.width
        self.letters, self.cell = nn.Embedding(size, EMBEDDING), Recurrent(self.kind, EMBEDDING, width)
        return nn.Sequential(self.letters, self.cell, nn.Linear(width, size))

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        tokens = self.encoded(self.prompt(probe))
        names = [visible(self.vocabulary.names[token]) for token in tokens]
        count = min(len(names), TOKENS_SHOWN)
        return self.cell.tiles(self.letters(tokens), names, 1 + (count + beat // 2) % (count + LINGER))


class LSTM(RNN):
    kind = recurrent.LSTM
    card = Card(
        "LSTM",
        N_("An RNN whose gates choose what to let in, keep and let out."),
        N_(
            "Beside its hidden state it has a cell, which is added to and not rewritten. Three gates, each from 0 to "
            "1, learn how much to let in, to keep and to let out. While the keep gate is open, a memory and its "
            "gradient pass through unchanged."
        ),
        ("c_{t} = f · c_{t−1} + i · tanh(W · x_{t} + U · h_{t−1})", "h_{t} = o · tanh(c_{t})"),
        (STATE, ("i, f, o", N_("the gates that let in, keep and let out"))),
        (BITS, LOSS),
    )


class GRU(RNN):
    kind = recurrent.GRU
    card = Card(
        "GRU",
        N_("A gated RNN with two gates and no separate cell."),
        N_(
            "It proposes a new state, and a keep gate blends that with the old one. A reset gate says how much of the "
            "old state the proposal may use. It remembers about as well as an LSTM, with fewer weights."
        ),
        ("h_{t} = z · h_{t−1} + (1 − z) · tanh(W · x_{t} + r · U · h_{t−1})",),
        (STATE, ("z, r", N_("the keep gate, and the reset gate"))),
        (BITS, LOSS),
    )
