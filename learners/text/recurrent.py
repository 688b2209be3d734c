"""The plain RNN, the LSTM (Hochreiter and Schmidhuber, 1997) and the GRU (Cho and others, 2014)."""

from collections.abc import Sequence
from typing import Annotated

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.settings import choice
from learners.tiles import Matrix, Tile
from learners.wording import N_, Phrase

RNN, LSTM, GRU = range(3)
KINDS = {"rnn": "RNN", "lstm": "LSTM", "gru": "GRU"}
Kind = Annotated[
    int, choice(N_("Cell"), N_("How it carries its memory from one token to the next."), KINDS, "agent", live=False)
]
UNITS_SHOWN, TOKENS_SHOWN = 10, 16


class Recurrent(nn.Module):
    def __init__(self, kind: int, inputs: int, width: int, span: int = 4) -> None:
        """Its gates start out keeping things for up to `span` steps (Tallec and Ollivier, 2018)."""
        super().__init__()
        self.kind, self.cell = kind, (nn.RNN, nn.LSTM, nn.GRU)[kind](inputs, width, batch_first=True)
        _entering, carried, biases, _more = self.cell.parameters()
        with torch.no_grad():
            for part in carried.split(width):
                nn.init.orthogonal_(part)
            if kind != RNN:
                biases[width : 2 * width] = (1 + (span - 1) * torch.rand(width)).log()
            if kind == LSTM:
                biases[:width] = -biases[width : 2 * width]

    def forward(self, inputs: Tensor) -> Tensor:
        return self.cell(inputs)[0]

    def gates(self, inputs: Tensor) -> dict[str, Tensor]:
        """For one sequence. torch keeps them to itself, but they follow from the states that it gives."""
        entering, carried, bias, more_bias = self.cell.parameters()
        before = functional.pad(self(inputs[None])[0], (0, 0, 1, -1))
        opened = (functional.linear(inputs, entering, bias) + functional.linear(before, carried, more_bias)).sigmoid()
        names = ((), (N_("Let in"), N_("Keep"), "", N_("Let out")), (N_("Reset"), N_("Keep"), ""))[self.kind]
        return {
            name: gate for name, gate in zip(names, opened.split(self.cell.hidden_size, dim=1), strict=False) if name
        }

    def tiles(self, inputs: Tensor, tokens: Sequence[str], reached: int) -> list[Tile]:
        """Its state and gates after each token, as far as it has `reached`."""
        tokens, tiles = tokens[-TOKENS_SHOWN:], list[Tile]()
        for name, values in ({N_("Hidden state"): self(inputs[None])[0]} | self.gates(inputs)).items():
            shown = values[-len(tokens) :, :UNITS_SHOWN].T.clone()
            shown[:, reached:] = torch.nan
            how = N_("A gate: strong is open.") if tiles else N_("Ten units. Blue is above zero.")
            tiles.append(Tile(Phrase(name), Matrix(shown.numpy(), (), tokens, scale=1, lined=True), Phrase(how)))
        return tiles
