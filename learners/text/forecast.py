"""A recurrent network that continues a drawn curve."""

import numpy as np
import torch
from torch import Tensor, nn

from learners.material import Spray
from learners.pictures import Mark
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings
from learners.text.recurrent import LSTM, Kind, Recurrent
from learners.tiles import Matrix, Plane, Probe, Tile
from learners.trainee import Batch, Rate, Steps, Trainee
from learners.wording import N_, InputError, Phrase, figure, operand

WIDTH, POINTS, WINDOW, SHAKE = 32, 80, 40, 0.08


class ForecastSettings(Settings, frozen=True):
    cell: Kind = LSTM
    learning_rate: Rate = 0.01
    steps: Steps = 1000
    batch: Batch = 24


class Forecast(Trainee):
    settings: ForecastSettings
    moves = False
    card = Card(
        N_("Continue a curve"),
        N_("Learns each height from those before, then runs on by itself."),
        N_(
            "It learns to foretell the curve's next height from those so far. To go on past the end, it takes each of "
            "its own guesses as the next input. Its inputs are shaken in training, so that it learns to recover from "
            "its own small errors."
        ),
        ("L = mean (ŷ_{t+1} − y_{t+1})²",),
        (("y, ŷ", N_("a height, and its guess at it")),),
        (Gauge("loss", N_("Squared error"), N_("Of its guess at the next height, on the curve that it learns from.")),),
    )

    def build(self, material: Spray) -> None:
        across, down = material.points[material.points[:, 0].argsort(stable=True)].T
        if len(material) < 3 or np.ptp(across) < 0.05:
            raise InputError(N_("Draw a curve on the pad, from left to right. One that repeats works best."))
        heights = np.interp(np.linspace(across[0], across[-1], POINTS), across, down)
        self.middle, self.spread = heights.mean(), heights.std() + 0.01
        self.heights = torch.tensor((heights - self.middle) / self.spread).float()
        self.cell = Recurrent(self.settings.cell, 1, WIDTH)
        self.network = nn.Sequential(self.cell, nn.Linear(WIDTH, 1))
        self.train(self.network)

    def learn(self) -> Metrics:
        windows = self.heights.unfold(0, WINDOW + 1, 1)[torch.randint(POINTS - WINDOW, (self.settings.batch,)), :, None]
        guesses = self.network(windows[:, :-1] + SHAKE * torch.randn_like(windows[:, :-1]))
        loss = self.descend(self.network, (guesses - windows[:, 1:])[:, 4:].square().mean())
        self.last = {"guess": guesses[0, -1].item(), "truth": windows[0, -1].item(), "loss": loss}
        return {"loss": loss}

    def workings(self) -> list[Working]:
        guess, truth = self.last["guess"], self.last["truth"]
        numbers = (
            f"({figure(guess)} − {operand(truth)})² = {figure((guess - truth) ** 2)},  L = {figure(self.last['loss'])}"
        )
        return [
            Working(
                N_("Compare its guess"),
                "L = mean (ŷ − y)²",
                numbers,
                N_("One height, and then the mean of all in the batch."),
            )
        ]

    def continued(self) -> Tensor:
        heights = self.heights
        for _ in range(POINTS):
            heights = torch.cat((heights, self.network(heights[None, -WINDOW:, None])[0, -1]))
        return heights

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        heights = self.continued()
        line = np.column_stack((np.linspace(0, 1, len(heights)), heights.numpy() * self.spread + self.middle))
        marks = [
            Mark("line", line[:POINTS], "text", Phrase(N_("drawn"))),
            Mark("line", line[POINTS - 1 :], "accent", Phrase(N_("continued"))),
        ]
        return [Tile(Phrase(N_("The curve, and how it goes on")), Plane(marks, stretches=True))]

    def overview(self, probe: Probe) -> list[Tile]:
        states = self.cell(self.continued()[None, :, None])[0].T
        how = Phrase(N_("Each unit, along the curve above."))
        return [Tile(Phrase(N_("Hidden state")), Matrix(states.numpy(), (), (), scale=1), how)]
