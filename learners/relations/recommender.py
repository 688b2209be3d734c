"""Filling in a grid of ratings by matrix factorisation, beside nearest neighbours and each item's mean."""

from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor, nn

from learners.material import Ratings
from learners.pictures import Bar, Bars, Mark
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, choice, setting
from learners.tiles import Matrix, Plane, Probe, Tile
from learners.trainee import Holdout, Rate, Steps, Trainee
from learners.wording import N_, InputError, Phrase, Words, figure

FEWEST_RATINGS = 4


class RecommenderSettings(Settings, frozen=True):
    shown: Annotated[
        int,
        choice(
            N_("Fill the gaps by"),
            N_("Both are scored below."),
            {"factors": N_("Factors"), "neighbours": N_("Like minds")},
            "agent",
        ),
    ] = 0
    factors: Annotated[
        int,
        setting(
            N_("Hidden tastes"),
            N_("The numbers for each person and each item. The map shows two."),
            2,
            8,
            group="agent",
            live=False,
        ),
    ] = 2
    restraint: Annotated[
        float,
        setting(
            N_("Restraint"),
            N_("Keeps tastes small unless the ratings call for them."),
            0,
            10,
            symbol="λ",
            scale="square",
            group="agent",
        ),
    ] = 1.0
    neighbours: Annotated[
        int, setting(N_("Neighbours"), N_("How many like-minded people it asks."), 1, 20, symbol="k", group="agent")
    ] = 5
    learning_rate: Rate = 0.03
    steps: Steps = 400
    holdout: Holdout = 0.2


class Factors(nn.Module):
    def __init__(self, people: int, items: int, factors: int) -> None:
        super().__init__()
        self.people, self.items = (nn.Parameter(0.1 * torch.randn(count, factors)) for count in (people, items))
        self.appeal = nn.Parameter(torch.zeros(items))

    def forward(self) -> Tensor:
        return self.appeal + self.people @ self.items.T


class Recommender(Trainee):
    settings: RecommenderSettings
    moves = False
    card = Card(
        N_("Recommender"),
        N_("Guesses the ratings that are missing, from those of people like you."),
        N_(
            "Matrix factorisation gives each person and each item a few numbers, and learns them so that their "
            "products match the known ratings. The same products then fill the gaps. Nearest neighbours learns "
            "nothing, and asks the people whose ratings are most like yours."
        ),
        ("r̂ = μ + b_{i} + p_{u} · q_{i}", "L = Σ (r̂ − r)² + λ · (|p|² + |q|² + |b|²)"),
        (
            ("p, q", N_("a person's tastes, and an item's qualities")),
            ("μ, b", N_("the mean of all ratings, and an item's general appeal")),
        ),
        (
            Gauge(
                "rmse",
                N_("Error on held-out ratings, in stars"),
                N_("The root of the mean squared error."),
                (
                    ("item_mean_rmse", N_("each item's mean")),
                    ("neighbours_rmse", N_("neighbours")),
                    ("rmse", N_("factors")),
                ),
            ),
        ),
    )

    def build(self, material: Ratings) -> None:
        self.names: list[Words] = [Phrase(name) for name in material.items]
        self.stars = torch.tensor(material.stars).float()
        self.rated = self.stars > 0
        if self.rated.sum() < FEWEST_RATINGS:
            raise InputError(N_("It needs at least four ratings. Click a square to give it stars."))
        self.held = self.rated & (torch.rand(self.stars.shape) < self.settings.holdout)
        self.held[0] = False  # a person's own few ratings all count
        self.held &= (self.rated & ~self.held).any()
        self.known = self.rated & ~self.held
        self.mean = self.stars[self.known].mean()
        self.network = Factors(*self.stars.shape, self.settings.factors)  # type: ignore[call-arg]
        self.train(self.network)

    def by_factors(self) -> Tensor:
        return self.mean + self.network()

    def by_item(self) -> Tensor:
        return ((self.stars * self.known).sum(0) / self.known.sum(0)).nan_to_num(float(self.mean)).expand_as(self.stars)

    def by_neighbours(self) -> Tensor:
        """Each item's mean, moved by what the most like-minded of those who rated it thought."""
        leanings = (self.stars - self.by_item()) * self.known
        likeness = nn.functional.normalize(leanings) @ nn.functional.normalize(leanings).T
        voices = likeness.fill_diagonal_(0).clamp(min=0)[:, :, None] * self.known
        weights, who = voices.topk(min(self.settings.neighbours, len(voices)), dim=1)
        return self.by_item() + (weights * leanings.expand_as(voices).gather(1, who)).sum(1) / (weights.sum(1) + 0.1)

    def learn(self) -> Metrics:
        error = (self.by_factors() - self.stars)[self.known].square().sum()
        size = torch.stack([weights.square().sum() for weights in self.network.parameters()]).sum()
        self.last = {
            "error": error.item(),
            "size": size.item(),
            "loss": self.descend(self.network, error + self.settings.restraint * size),
        }
        return {}

    def workings(self) -> list[Working]:
        error, size, loss = (figure(self.last[key]) for key in ("error", "size", "loss"))
        numbers = f"{error} + {figure(self.settings.restraint)} × {size} = {loss}"
        return [
            Working(
                N_("Compare its guess"),
                "L = Σ (r̂ − r)² + λ · Σ w²",
                numbers,
                N_("Over the known ratings only. A gap costs nothing."),
            )
        ]

    def measure(self) -> Metrics:
        guesses = {"rmse": self.by_factors(), "neighbours_rmse": self.by_neighbours(), "item_mean_rmse": self.by_item()}
        return {
            key: float((it.clamp(1, 5) - self.stars)[self.held].square().mean().sqrt())
            for key, it in guesses.items()
            if self.held.any()
        }

    def findings(self) -> dict[str, Any]:
        return {"held_out_rows": int(self.held.sum())}

    def _filled(self) -> Tensor:
        return (self.by_neighbours() if self.settings.shown else self.by_factors()).clamp(1, 5)

    def _people(self) -> list[Words]:
        return [Phrase(N_("You")), *map(str, range(1, len(self.stars)))]

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        grid = Matrix(
            torch.where(self.rated, self.stars, self._filled()).T.numpy(),
            self.names,
            self._people(),
            ".0f",
            scale=2,
            middle=3,
            firm=self.rated.T.numpy(),
        )
        return [
            Tile(
                Phrase(N_("With the gaps filled")),
                grid,
                Phrase(N_("Pale numbers are guesses. Click a column to advise that person.")),
                key="person",
                tall=1.45,
            )
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        person = probe.index("person", len(self.stars))
        guesses, (people, items) = (
            self._filled()[person],
            (part[:, :2].numpy() for part in (self.network.people, self.network.items)),
        )
        best = [item for item in guesses.argsort(descending=True).tolist() if not self.rated[person, item]]
        bars = [Bar(self.names[item], float(guesses[item] / 5), f"{guesses[item]:.1f}") for item in best]
        people, items = (0.5 - 0.42 * part / max(np.abs(part).max(), 0.5) for part in (people, items))
        marks = [
            Mark("dots", people, "muted"),
            Mark("dots", items, "warm"),
            Mark("names", people[person, None], "accent", self._people()[person]),
        ]
        marks += [Mark("names", place[None], "warm", name) for place, name in zip(items, self.names, strict=True)]
        note = "" if self.rated[person].any() else Phrase(N_("With no ratings yet, these are just what others like."))
        return [
            Tile(
                Phrase(N_("The map of tastes")),
                Plane(marks, stretches=True),
                Phrase(N_("Grey dots are people, near what they like.")),
                0.6,
            ),
            Tile(Phrase(N_("Best bets: {person}"), person=self._people()[person]), Bars("", bars), note, 0.4),
        ]
