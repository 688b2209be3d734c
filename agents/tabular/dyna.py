"""Dyna-Q (Sutton and Barto, chapter 8)."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from agents.protocol import NO_CUES, Cues, Survey
from agents.tabular.mdp import Array
from agents.tabular.table import ControlSettings, Step, TabularAgent
from agents.tabular.temporal_difference import SYMBOLS, QLearning
from learners.protocol import Arrays, Card, Explanation
from learners.settings import setting
from learners.wording import N_

UNKNOWN = -1


class DynaSettings(ControlSettings, frozen=True):
    planning: Annotated[
        int,
        setting(
            N_("Planning steps"),
            N_("How many remembered steps it replays after each real one."),
            0,
            100,
            symbol="n",
            scale="square",
            group="agent",
        ),
    ] = 10


class DynaQ(TabularAgent):
    settings: DynaSettings
    afterwards = N_("{sum}, and {now} after planning")
    card = Card(
        "Dyna-Q",
        N_("Remembers what each action did, and practises in its head."),
        N_(
            "It is Q-learning with a model: a note of what each action did last time. After each real step it picks "
            "some notes at random, and learns from them as if they had just happened. It needs far fewer real steps, "
            "but a note goes stale when the world changes."
        ),
        QLearning.card.formulas,
        SYMBOLS,
    )

    def prepare(self) -> None:
        self._led_to, self._paid, self._went_on = (
            np.full(self.q.shape, UNKNOWN),
            np.zeros(self.q.shape),
            np.zeros(self.q.shape, bool),
        )
        self._tried = np.zeros(
            (len(self.offsets), self.states * self.choices), int
        )  # each copy's entries, as it met them
        self._counts, self._dreamed = np.zeros(len(self.offsets), int), np.zeros(0, int)

    def learn(self, step: Step) -> None:
        self.move(step, self.best(step.next_rows))
        self._remember(step)
        copies, settings = np.arange(len(step.rows)), self.settings
        picks = (self.rng.random((settings.planning, len(copies))) * self._counts).astype(int)
        rows, actions = np.divmod(self._tried[copies, picks], self.choices)
        for entry in zip(rows, actions, strict=True):
            target = self._paid[entry] + settings.gamma * self._went_on[entry] * self.best(self._led_to[entry])
            self.q[entry] += (settings.alpha or 1 / self.visits[entry]) * step.real * (target - self.q[entry])
        self._dreamed = rows[:, 0]

    def _remember(self, step: Step) -> None:
        entry = step.rows[step.real], step.actions[step.real]
        new = np.flatnonzero(step.real)[self._led_to[entry] == UNKNOWN]
        self._tried[new, self._counts[new]] = step.rows[new] * self.choices + step.actions[new]
        self._counts[new] += 1
        self._led_to[entry], self._paid[entry], self._went_on[entry] = (
            column[step.real] for column in (step.next_rows, step.rewards, step.going_on)
        )

    def survey(self, observations: Array, cues: Cues = NO_CUES) -> Survey:
        return replace(super().survey(observations), model=self._led_to[observations])

    def explain(self) -> Explanation | None:
        told = super().explain()
        return told and replace(told, picture=told.picture | {"also": self._dreamed})

    def arrays(self) -> Arrays:
        model: Arrays = {"led_to": self._led_to, "paid": self._paid, "went_on": self._went_on}
        order: Arrays = {"tried": self._tried[0], "count": self._counts[:1]}
        return super().arrays() | {name: array[: self.states] for name, array in model.items()} | order
