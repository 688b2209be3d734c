"""Gradient descent on the loss of a line, or on a bumpy surface, with four rules racing."""

from functools import cached_property
from typing import Annotated, Any

import numpy as np

from learners.pictures import Array, Graph, Landscape, Mark, Panel, Picture, Scores
from learners.protocol import Card
from learners.settings import Settings, choice, setting
from learners.tabular import drawing, optimisers
from learners.tabular.model import Model, Recipe
from learners.tabular.predictor import goodness
from learners.tabular.problem import Problem
from learners.wording import N_, InputError, Phrase

RULES = {"plain": N_("Plain"), "stochastic": N_("Stochastic"), "momentum": N_("Momentum"), "adam": "Adam"}
TONES = dict(zip(RULES, ("text", "warm", "good", "pink"), strict=True))
REACH, FIRST_PLACE, ESCAPED = 3.5, (-3.3, 3.1), 1e4
NARROWING = 0.5  # of x, which makes the bowl a valley: a round one is too easy to tell the rules apart
FINENESS = 72


class DescentSettings(Settings, frozen=True):
    surface: Annotated[
        int,
        choice(N_("Surface"), N_("The loss of a line through your points, or made-up hills with many dips."),
               {"line": N_("Your line"), "bumpy": N_("Bumpy")}),
    ] = 0  # fmt: skip
    step_size: Annotated[
        float,
        setting(N_("Step size"), N_("On your line, plain descent settles below 1, bounces at 1, and flies off above."),
                0.003, 1.5, symbol="α", scale="square"),
    ] = 0.1  # fmt: skip
    rule: Annotated[
        int,
        choice(
            N_("Rule"),
            N_("One way of going downhill, or all four from the same start."),
            {"race": N_("Race all four"), **RULES},
        ),
    ] = 0
    momentum: Annotated[
        float,
        setting(
            N_("Momentum"),
            N_("How much of its speed the momentum ball keeps."),
            0,
            0.99,
            symbol="β",
            when=("rule", (0, 3)),
        ),
    ] = 0.8
    steps: Annotated[int, setting(N_("Steps"), N_("How long the balls roll."), 5, 2000, scale="log")] = 150


class LineLoss:
    """The mean squared error of a line, by its slope and its intercept in standardised units."""

    def __init__(self, points: Array) -> None:
        self.middle, self.spread = points.mean(axis=0), np.where(np.ptp(points, axis=0), points.std(axis=0), 1)
        x, self._y = ((points - self.middle) / self.spread).T
        self._inputs = np.column_stack((NARROWING * x, np.ones(len(x))))
        self._curvature, self._pull = self._inputs.T @ self._inputs / len(x), self._y @ self._inputs / len(x)

    def height(self, places: Array) -> Array:
        return (places @ self._curvature * places).sum(axis=-1) - 2 * places @ self._pull + (self._y**2).mean()

    def slope(self, place: Array) -> Array:
        return 2 * (self._curvature @ place - self._pull)

    def noisy_slope(self, place: Array, rng: np.random.Generator) -> Array:
        row = rng.integers(len(self._y))
        return 2 * (self._inputs[row] @ place - self._y[row]) * self._inputs[row]

    def line(self, place: Array) -> tuple[float, float]:
        """The slope and the intercept in the table's units."""
        slope = place[0] * NARROWING * self.spread[1] / self.spread[0]
        return float(slope), float(self.middle[1] + place[1] * self.spread[1] - slope * self.middle[0])


class Hills:
    def height(self, places: Array) -> Array:
        return (0.17 * places**2 + 0.35 * (1 - np.cos(2.6 * places))).sum(axis=-1)

    def slope(self, place: Array) -> Array:
        return 0.34 * place + 0.91 * np.sin(2.6 * place)

    def noisy_slope(self, place: Array, rng: np.random.Generator) -> Array:
        return self.slope(place) + rng.normal(0, 1.5, 2)  # it has no rows to sample


class GradientDescent(Model):
    settings: DescentSettings
    pace = 12
    card = Card(
        N_("Gradient descent"),
        N_("Rolls downhill on the loss, a step at a time."),
        N_(
            "Every line is a place on the map, and its height there is its loss. Plain descent steps against the "
            "slope, and stochastic descent guesses the slope from one point. Momentum keeps rolling the way it was "
            "going, and Adam also evens out the size of its steps."
        ),
        ("θ ← θ − α · ∇L(θ)", "v ← β · v + ∇L(θ),   θ ← θ − α · v"),
        (
            ("θ, ∇L", N_("the place, and the slope of the loss there")),
            ("α, β, v", N_("step size, momentum and velocity")),
        ),
    )

    def __init__(self, problem: Problem, settings: DescentSettings, seed: int) -> None:
        super().__init__(problem, settings, seed)
        if len(problem.features) > 1 or not problem.shown_inputs or np.isnan(problem.shown_train).any():
            raise InputError(N_("Gradient descent here takes one column of numbers, with no gaps."))
        self._line = LineLoss(problem.shown_train)
        self.surface = surface = Hills() if settings.surface else self._line
        start, rate, rng = (
            np.array((*problem.question.starts, FIRST_PLACE)[0]),
            settings.step_size,
            np.random.default_rng(seed),
        )
        racers = {
            "plain": optimisers.plain(start, surface.slope, rate),
            "stochastic": optimisers.plain(start, lambda place: surface.noisy_slope(place, rng), rate),
            "momentum": optimisers.momentum(start, surface.slope, rate, settings.momentum),
            "adam": optimisers.adam(start, surface.slope, rate),
        }
        self._racers = dict([list(racers.items())[settings.rule - 1]]) if settings.rule else racers
        self.paths = {name: [start] for name in self._racers}

    def learn(self) -> None:
        for name, path in self.paths.items():
            if self.steps and abs(path[-1]).max() < ESCAPED:
                path.append(next(self._racers[name]))

    def is_done(self) -> bool:
        return self.steps > self.settings.steps

    def verdict(self, rule: str) -> str:
        path = self.paths[rule]
        if abs(path[-1]).max() > 3 * REACH:
            return N_("diverging")
        if len(path) > 2 and abs(path[-1] - path[-2]).max() < 1e-3:
            return N_("settled")
        return (
            N_("bouncing")
            if len(path) > 2 and abs(path[-1] - path[-3]).max() < 0.02 * abs(path[-1] - path[-2]).max()
            else N_("rolling")
        )

    def picture(self, fineness: int) -> Picture:
        across = self.problem.ticks(20)[:, 0]
        lines = {name: np.polyval(self._line.line(path[-1]), across) for name, path in self.paths.items()}
        marks = [Mark("line", np.column_stack((across, heights)), TONES[name]) for name, heights in lines.items()]
        return Picture(Phrase(N_("Step {count}"), count=self.steps - 1), None, [] if self.settings.surface else marks)

    @cached_property
    def _terrain(self) -> tuple[Array, list[Mark]]:
        ticks = np.linspace((-REACH, -REACH), (REACH, REACH), FINENESS)
        heights = self.surface.height(np.stack(np.meshgrid(*ticks.T), -1))
        heights = np.sqrt((heights - heights.min()) / np.ptp(heights))
        return heights, [
            Mark("thin", line, "faint") for line in drawing.contours(ticks, heights, np.linspace(0.05, 0.95, 10))
        ]

    def panels(self) -> list[Panel]:
        heights, marks = self._terrain[0], list(self._terrain[1])
        losses, ceiling = [], 2 * float(self.surface.height(np.array([REACH, REACH])))
        for name, places in self.paths.items():
            path, label = (
                np.array(places),
                Phrase("{rule}: {state}", rule=Phrase(RULES[name]), state=Phrase(self.verdict(name))),
            )
            marks += [
                Mark("thin", path, TONES[name]),
                Mark("dots", path, TONES[name]),
                Mark("handles", path[-1:].clip(-0.97 * REACH, 0.97 * REACH), TONES[name], label),
            ]
            losses += drawing.line_under(self.surface.height(path).clip(0), ceiling, TONES[name])
        names = (
            ("θ1", "θ2")
            if self.settings.surface
            else (Phrase(N_("slope (standardised)")), Phrase(N_("intercept (standardised)")))
        )
        landscape = Landscape(Phrase(N_("Click to drop the ball. Darker is lower.")), names, REACH, heights, marks)
        return [landscape, Graph(Phrase(N_("Loss")), Phrase(N_("Steps")), losses, covers=((10, 0),))]

    def scores(self) -> Scores:
        problem, ends = self.problem, {name: path[-1] for name, path in self.paths.items()}
        metrics: dict[str, float | None] = {
            f"loss_{name}": float(self.surface.height(end)) for name, end in ends.items()
        }
        if not self.settings.surface:
            predicted = np.polyval(self._line.line(next(iter(ends.values()))), problem.x[:, 0])
            for key, rows in (("r2", problem.test), ("train_r2", ~problem.test)):
                metrics[key] = goodness(problem.y[rows], predicted[rows], classify=False)
        return Scores(metrics, (len(problem.x_train), int(problem.test.sum())))

    def why(self, place: Array) -> None:
        return None

    def findings(self) -> dict[str, Any]:
        found: dict[str, Any] = {"outcomes": {name: self.verdict(name) for name in self.paths}}
        if not self.settings.surface:
            slope, intercept = self._line.line(next(iter(self.paths.values()))[-1])
            found |= {"intercept": intercept, "coefficients": {self.problem.names[0]: slope}}
        return found

    def recipe(self) -> Recipe:
        raise InputError(N_("scikit-learn has no such race. Export the least-squares line instead."))
