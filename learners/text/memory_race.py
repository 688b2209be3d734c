"""Three recurrent networks race to recall the first letter of a row."""

from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.material import Corpus
from learners.pictures import Bar, Bars, Graph, Mark
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings, setting
from learners.text.recurrent import KINDS, Recurrent
from learners.tiles import Matrix, Passage, Piece, Probe, Tile
from learners.trainee import Batch, Rate, Steps, Trainee, accuracy
from learners.wording import N_, Phrase

WIDTH, TESTED, TONES = 32, 300, ("pink", "warm", "accent")
HASTES = (0.2, 1, 1)  # the multiples of the learning rate that suit each


class RaceSettings(Settings, frozen=True):
    distance: Annotated[
        int,
        setting(
            N_("Distance"),
            N_("How many letters come after the one to remember."),
            1,
            150,
            scale="log",
            group="agent",
            live=False,
        ),
    ] = 100
    learning_rate: Rate = 0.02
    steps: Steps = 600
    batch: Batch = 48


class MemoryRace(Trainee):
    settings: RaceSettings
    moves = False
    card = Card(
        N_("Memory race"),
        N_("Which can still name the first letter, after many more?"),
        N_(
            "Each network reads a row of random letters, and must then name the first. To learn that, the error has "
            "to travel back through every step between. In a plain RNN it shrinks at each one, while an open gate "
            "carries it through."
        ),
        ("∂L/∂h_{1} = ∂L/∂h_{T} · Π ∂h_{t}/∂h_{t−1}",),
        (("T", N_("the length of the row")), ("∂h_{t}/∂h_{t−1}", N_("what one step multiplies the error by"))),
        (
            Gauge(
                "accuracy",
                N_("First letter recalled"),
                N_("On new rows. All three have the same width, and learn from the same rows."),
                tuple((f"{key}_accuracy", name) for key, name in KINDS.items()),
                share=True,
            ),
        ),
    )

    def build(self, material: Corpus) -> None:
        self.letters = sorted(set(material.text)) or ["A"]
        self.cells = [
            Recurrent(kind, len(self.letters) + 1, WIDTH, self.settings.distance + 1) for kind in range(len(KINDS))
        ]
        self.heads = [nn.Linear(WIDTH, len(self.letters)) for _ in KINDS]
        self.networks = [nn.ModuleList(pair) for pair in zip(self.cells, self.heads, strict=True)]
        self.train(*self.networks)

    def rows(self, count: int) -> Tensor:
        return torch.randint(len(self.letters), (count, self.settings.distance + 1))

    def inputs(self, rows: Tensor) -> Tensor:
        """One-hot, with a flag on the first."""
        inputs = functional.one_hot(rows, len(self.letters) + 1).float()
        inputs[:, 0, -1] = 1
        return 3 * inputs

    def recalled(self, kind: int, inputs: Tensor) -> Tensor:
        return self.heads[kind](self.cells[kind](inputs)[:, -1])

    def learn(self) -> Metrics:
        rows = self.rows(self.settings.batch)
        for kind, network in enumerate(self.networks):
            self.last = {"logits": self.recalled(kind, self.inputs(rows)), "targets": rows[:, 0]}
            self.descend(network, functional.cross_entropy(*self.last.values()), HASTES[kind] * self.rate)
        return {}

    def measure(self) -> Metrics:
        rows = self.rows(TESTED)
        return {
            f"{key}_accuracy": accuracy(self.recalled(kind, self.inputs(rows)), rows[:, 0])
            for kind, key in enumerate(KINDS)
        }

    def findings(self) -> dict[str, Any]:
        return {"rows": None, "distance": self.settings.distance}

    def _row(self, probe: Probe) -> Tensor:
        typed = [self.letters.index(letter) for letter in probe.text.upper() if letter in self.letters][:200]
        return torch.tensor([typed]) if typed else self.rows(1)

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        row, rows, marks = self._row(probe), self.rows(16), []
        first, *rest = (self.letters[letter] for letter in row[0])
        chances = [float(self.recalled(kind, self.inputs(row))[0].softmax(0)[row[0, 0]]) for kind in range(len(KINDS))]
        bars = [
            Bar(name, chance, f"{chance:.0%}", tone)
            for name, chance, tone in zip(KINDS.values(), chances, TONES, strict=True)
        ]
        for kind, name in enumerate(KINDS.values()):
            with torch.enable_grad():
                inputs = self.inputs(rows).requires_grad_()
                (pull,) = torch.autograd.grad(self.recalled(kind, inputs).gather(1, rows[:, :1]).sum(), inputs)
            sizes = pull.norm(dim=2).mean(0).clamp(min=1e-12).log10().numpy()
            marks.append(Mark("line", np.column_stack((np.arange(1, len(sizes) + 1), sizes)), TONES[kind], name))
        length = self.settings.distance + 1
        note = Phrase(N_("It learned on rows of {length} letters, from A to F. Others are left out."), length=length)
        return [
            Tile(Phrase(N_("The row")), Passage([Piece(first, "accent", 1), Piece(" " + " ".join(rest))]), note, 0.8),
            Tile(Phrase(N_("Its chance for “{letter}”"), letter=first), Bars("", bars), share=0.6),
            Tile(
                Phrase(N_("The gradient that reaches each letter")),
                Graph("", Phrase(N_("Place in the row")), marks, y_label=Phrase(N_("powers of ten"))),
                share=1.4,
            ),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        inputs, how = self.inputs(self._row(probe)), Phrase(N_("Each unit, along the row. A level stripe is a memory."))
        return [
            Tile(name, Matrix(cell(inputs)[0].T.numpy(), (), (), scale=1), how)
            for name, cell in zip(KINDS.values(), self.cells, strict=True)
        ]
