"""Six ways to pull the arms of a K-armed bandit (Sutton and Barto, chapter 2). All keep the mean of each arm."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from agents.protocol import NO_CUES, Cues, Survey
from agents.tabular.mdp import Array
from agents.tabular.table import ALPHA, EPSILON, INITIAL, Step, TabularAgent
from learners.protocol import Card, Explanation
from learners.settings import Settings, setting
from learners.wording import N_, figure, operand

UPDATE = "Q(a) ← Q(a) + α · (r − Q(a))"
SYMBOLS = (("Q, N", N_("an arm's mean reward so far, and its number of pulls; α is 1 / N unless set")),)


class GreedySettings(Settings, frozen=True):
    alpha: Annotated[float, ALPHA] = 0.0
    initial: Annotated[float, INITIAL] = 0.0

    @property
    def gamma(self) -> float:
        return 0.0  # a pull changes nothing that comes after it


class EpsilonSettings(GreedySettings, frozen=True):
    epsilon: Annotated[float, EPSILON] = 0.1


class OptimisticSettings(GreedySettings, frozen=True):
    alpha: Annotated[float, ALPHA] = 0.1
    initial: Annotated[float, INITIAL] = 5.0


class SoftmaxSettings(GreedySettings, frozen=True):
    temperature: Annotated[
        float,
        setting(
            N_("Temperature"),
            N_("High pulls all arms alike, and low only the best."),
            0.01,
            10,
            symbol="τ",
            scale="log",
            group="agent",
        ),
    ] = 0.2


class UCBSettings(GreedySettings, frozen=True):
    confidence: Annotated[
        float,
        setting(
            N_("Curiosity"), N_("The weight of the bonus for being little known."), 0, 5, symbol="c", group="agent"
        ),
    ] = 1.0


def _card(name: str, summary: str, idea: str, rule: str) -> Card:
    return Card(name, summary, idea, (UPDATE, rule), SYMBOLS)


class Greedy(TabularAgent):
    settings: GreedySettings
    card = _card(
        N_("Greedy"),
        N_("Always pulls the arm that has paid best."),
        N_(
            "It never tries an arm on purpose. The first arm that pays at all looks better than those it has not "
            "tried. So it usually sticks with a middling one for ever."
        ),
        "a = argmax Q(a)",
    )

    def learn(self, step: Step) -> None:
        self.move(step, 0 * step.rewards)

    def bonus(self, rows: Array) -> Array | float:
        """What is added to each arm's mean before the best is taken."""
        return 1e-9 * self.rng.random((len(rows), self.choices), np.float32)  # which only breaks ties

    def doubt(self, rows: Array) -> Array | None:
        return None

    def choose(self, rows: Array, explore: bool = True) -> Array:
        return (self.options(rows) + (self.bonus(rows) if explore else 0)).argmax(axis=1)

    def survey(self, observations: Array, cues: Cues = NO_CUES) -> Survey:
        return replace(super().survey(observations), pulls=self.visits[observations], doubt=self.doubt(observations))

    def explain(self) -> Explanation | None:
        told, it = super().explain(), self.last
        if told is None or it is None:
            return None
        surprise = f"({figure(it.reward)} − {operand(it.before)})"
        numbers = f"{figure(it.before)} + {figure(it.rate)} × {surprise} = {figure(it.after)}"
        return replace(told, workings=(replace(told.workings[0], numbers=numbers),))


class EpsilonGreedy(Greedy):
    settings: EpsilonSettings
    card = _card(
        N_("ε-greedy"),
        N_("Pulls the best arm, and now and then any arm."),
        N_(
            "A small share of its pulls are random. In time it has tried every arm often enough to know the best. But"
            " it goes on wasting that share for ever."
        ),
        "a = argmax Q(a),  P(a random) = ε",
    )

    def choose(self, rows: Array, explore: bool = True) -> Array:
        wild = explore & (self.rng.random(len(rows)) < self.settings.epsilon)
        return np.where(wild, self.rng.integers(self.choices, size=len(rows)), super().choose(rows))


class Optimistic(Greedy):
    settings: OptimisticSettings
    card = _card(
        N_("Optimistic"),
        N_("Starts with high hopes, so every arm disappoints in turn."),
        N_(
            "It is greedy, but it begins by believing that every arm is wonderful. Each pull lowers that arm, so it "
            "turns to another. Once its hopes have worn off, it explores no more."
        ),
        "a = argmax Q(a)",
    )


class Softmax(Greedy):
    settings: SoftmaxSettings
    card = _card(
        "Softmax",
        N_("Pulls each arm more often the better it looks."),
        N_(
            "Every arm has a chance, which grows with its mean. So it explores the runners-up more than the hopeless "
            "ones. The temperature must suit the size of the rewards."
        ),
        "P(a) ∝ e^{Q(a) / τ}",
    )

    def bonus(self, rows: Array) -> Array:
        return self.settings.temperature * self.rng.gumbel(size=(len(rows), self.choices))


class UCB(Greedy):
    settings: UCBSettings
    card = _card(
        "UCB",
        N_("Pulls the arm that could be best, given how little it knows."),
        N_(
            "It adds a bonus to each arm's mean, which shrinks as the arm is pulled. The sum is the most that the arm"
            " could plausibly be worth. So each pull either pays well or removes a doubt."
        ),
        "a = argmax Q(a) + c · √(ln t / N(a))",
    )

    def doubt(self, rows: Array) -> Array:
        pulls = self.visits[rows]
        return self.settings.confidence * np.sqrt(np.log(pulls.sum(axis=1, keepdims=True) + 2) / (pulls + 1e-6))

    def bonus(self, rows: Array) -> Array:
        return self.doubt(rows) + super().bonus(rows)


class Thompson(Greedy):
    settings: GreedySettings
    card = _card(
        N_("Thompson sampling"),
        N_("Imagines a world that fits what it has seen, and plays best in that."),
        N_(
            "It keeps a bell curve of belief about each arm, which narrows with each pull. It draws one guess from "
            "each, and pulls the highest. So each arm is pulled as often as it is likely to be the best."
        ),
        "a = argmax (Q(a) · N / (N + 1) + z / √(N + 1)),  z ~ N(0, 1)",
    )

    def doubt(self, rows: Array) -> Array:
        return 1 / np.sqrt(self.visits[rows] + 1)

    def bonus(self, rows: Array) -> Array:
        spread = self.doubt(rows)
        return spread * (self.rng.standard_normal(spread.shape, np.float32) - spread * self.options(rows))
