"""Kernel density estimation."""

from functools import cached_property
from typing import Annotated, Any

import numpy as np
from sklearn.base import clone
from sklearn.neighbors import KernelDensity

from learners.pictures import Array, Graph, Mark, Panel, Picture, Scores, Why
from learners.protocol import Card
from learners.settings import Settings, setting
from learners.tabular import drawing
from learners.tabular.model import Recipe
from learners.tabular.unlabelled import PREPARE, Unlabelled
from learners.wording import N_, Phrase

BLOCK = 2**18  # pairs of points at once
BLUE = 4  # the class whose colour shows the density


class DensitySettings(Settings, frozen=True):
    bandwidth: Annotated[
        float,
        setting(N_("Bandwidth"), N_("The width of the bump on each point. Narrow copies them, and wide blurs them."),
                0.02, 2, symbol="h", scale="log"),
    ] = 0.25  # fmt: skip
    samples: Annotated[int, setting(N_("Samples"), N_("How many new points it makes up."), 0, 1000, scale="square")] = (
        100
    )


class Density(Unlabelled):
    settings: DensitySettings
    card = Card(
        N_("Kernel density"),
        N_("Learns where points are likely, and makes up new ones."),
        N_(
            "It puts a small Gaussian bump on every point, and adds them up. To make a new point, it picks an old one "
            "and jiggles it by the bump's width. That makes it the simplest generative model."
        ),
        ("p(x) = Σ N(x | x_{i}, h²) / n",),
        (("h, n", N_("the bandwidth, and the number of points")),),
    )

    def learn(self) -> None:
        self.estimator = KernelDensity(bandwidth=self.settings.bandwidth).fit(self.x)

    @cached_property
    def _samples(self) -> Array:
        return self.estimator.sample(self.settings.samples, self.seed)

    def _bumps(self, values: Array, axis: int) -> Array:
        """Each training point's bump along one axis of the plot, at some values on it."""
        width = self.settings.bandwidth * self.spread[axis]
        return np.exp(-0.5 * ((values[:, None] - self.on_plot(self.x)[:, axis]) / width) ** 2) / (
            width * np.sqrt(2 * np.pi)
        )

    def _over_plot(self, ticks: Array) -> Array:
        """A Gaussian is a product over its axes, so the whole map is one matrix product."""
        return self._bumps(ticks[:, 1], 1) @ self._bumps(ticks[:, 0], 0).T / len(self.x)

    def picture(self, fineness: int) -> Picture:
        ticks = self.problem.ticks(fineness)
        density = self._over_plot(ticks)
        self._peak = density.max() or 1.0
        weights = np.zeros((fineness, fineness, BLUE + 1))
        weights[..., BLUE] = 1.8 * (density / self._peak) ** 0.8
        marks = [Mark("thin", line, BLUE) for line in drawing.contours(ticks, density / self._peak, (0.1, 0.4, 0.7))]
        marks.append(Mark("dots", self.on_plot(self._samples), "warm"))
        return Picture(Phrase(N_("The small dots are new points, drawn from the density.")), weights, marks)

    def panels(self) -> list[Panel]:
        along = self.problem.ticks(160)[:, 0]
        piles = self._bumps(along, 0)[:, self.on_plot(self.x)[:, 0].argsort()].cumsum(axis=1).T / len(self.x)
        marks = [Mark("thin", np.column_stack((along, pile)), "faint") for pile in piles[:: 1 + len(piles) // 40]]
        marks.append(Mark("line", np.column_stack((along, piles[-1])), "accent"))
        return [Graph(Phrase(N_("Seen from the side: the bumps pile up")), self.problem.names[0], marks)]

    def scores(self) -> Scores:
        return self.mean_scores("log_likelihood", self._log_density)

    def _log_density(self, rows: Array) -> Array:
        """The estimator's `score_samples`, as matrix products. Its tree is slower, since no bump can be left out."""
        width = self.settings.bandwidth
        centres, logs = self.x / width, []
        own = -0.5 * (centres**2).sum(axis=1)
        for block in np.array_split(rows / width, 1 + len(rows) * len(centres) // BLOCK):
            exponents = block @ centres.T + own
            highest = exponents.max(axis=1, keepdims=True)
            bumps = np.exp((exponents - highest).clip(-80).astype(np.float32))
            logs.append(np.log(bumps.mean(axis=1, dtype=float)) + highest[:, 0] - 0.5 * (block**2).sum(axis=1))
        return np.concatenate(logs) - centres.shape[1] * np.log(width * np.sqrt(2 * np.pi))

    def why(self, place: Array) -> Why:
        share = min(1, self._over_plot(place[None]).item() / self._peak)
        return Why(f"{share:.0%}", Phrase(N_("as likely as the likeliest place")))

    def findings(self) -> dict[str, Any]:
        return {"samples": self.in_table_units(self._samples)}

    def recipe(self) -> Recipe:
        return Recipe(
            [*self.preparation(True), clone(self.estimator)], PREPARE + "log_likelihood = model.score_samples(x)"
        )
