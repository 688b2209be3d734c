"""Holding a Q function to account: what it predicted at a step, against what was then really earned."""

from collections import deque

import numpy as np

from agents.parts.rollout import Rollout
from learners.scaling import Floats

KEPT, RECENT = 200, 50
NEGLIGIBLE = 0.02  # a discount past which the rest of an episode hardly counts


class Promises:
    """Each copy of the world has one open at a time. Only after a time limit is the rest taken from a guess."""

    def __init__(self, copies: int) -> None:
        self._predicted, self._earned, self._discounts = np.zeros((3, copies))  # with no discount, none is open
        self.settled: deque[tuple[float, float]] = deque(maxlen=KEPT)  # earned, and predicted

    def follow(self, rollout: Rollout, q_taken: Floats, next_values: Floats, gamma: float) -> None:
        for t, real in enumerate(rollout.real):
            if len(new := ((self._discounts == 0) & real).nonzero()[0]):
                self._predicted[new], self._earned[new], self._discounts[new] = q_taken[t, new], 0, 1
            self._earned += self._discounts * rollout.rewards[t]
            self._discounts *= gamma
            for copy in (real & (rollout.ended[t] | (self._discounts < NEGLIGIBLE))).nonzero()[0].tolist():
                rest = self._discounts[copy] * next_values[t, copy] * (not rollout.terminated[t, copy])
                self.settled.append((self._earned[copy] + rest, self._predicted[copy]))
                self._discounts[copy] = 0

    def gauge(self) -> dict[str, float]:
        recent = list(self.settled)[-RECENT:]
        return {"overestimate": float(sum(said - got for got, said in recent) / len(recent))} if recent else {}
