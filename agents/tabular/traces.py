"""Sarsa(λ), with replacing traces (Sutton and Barto, chapter 12)."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from agents.tabular.mdp import Array
from agents.tabular.table import ControlSettings, Step, TabularAgent
from agents.tabular.temporal_difference import SYMBOLS
from learners.protocol import Card, Explanation
from learners.settings import setting
from learners.wording import N_

FAINTEST_SHOWN = 0.05


class TraceSettings(ControlSettings, frozen=True):
    trace: Annotated[
        float,
        setting(
            N_("Trace decay"),
            N_("How far back a surprise reaches. At 0 this is plain Sarsa."),
            0,
            1,
            symbol="λ",
            group="agent",
        ),
    ] = 0.8


class SarsaLambda(TabularAgent):
    settings: TraceSettings
    card = Card(
        "Sarsa(λ)",
        N_("Shares each surprise with all the steps that led to it."),
        N_(
            "Each action that it takes leaves a trace, which fades. When a step is better or worse than expected, "
            "every "
            "traced action moves too, by as much trace as it has left. News so travels back along a whole path at once."
        ),
        ("Q(s, a) ← Q(s, a) + α · (r + γ · Q(s′, a′) − Q(s, a))", "Q ← Q + α · δ · e,   e ← γλ · e"),
        (*SYMBOLS, ("δ, e, λ", N_("the surprise, the traces, and how slowly they fade"))),
    )

    def prepare(self) -> None:
        self._traces = np.zeros((len(self.offsets), self.states, self.choices))

    def learn(self, step: Step) -> Array:
        next_actions, taken = (
            self.choose(step.next_rows),
            (np.arange(len(step.rows)), step.rows - self.offsets, step.actions),
        )
        self._traces[~step.real] = 0
        self._traces *= self.settings.gamma * self.settings.trace
        self._traces[taken] = 0  # `move` updates this one
        change = self.move(step, self.q[step.next_rows, next_actions])
        self.q += (change[:, None, None] * self._traces).reshape(self.q.shape)
        self._traces[taken] = step.real
        return next_actions

    def explain(self) -> Explanation | None:
        told, traced = super().explain(), np.flatnonzero(self._traces[0].max(axis=1) > FAINTEST_SHOWN)
        return told and replace(told, picture=told.picture | {"also": traced})
