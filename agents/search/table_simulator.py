"""A simulator for any world that publishes its transition table."""

from typing import Any

import numpy as np

from agents.search.native import compiled
from agents.search.simulators import Array
from agents.tabular.planning import whole_table

WANDER = 7  # the most random steps with which a rollout begins


@compiled
def _imagine(
    thresholds: Array, following: Array, pay: Array, ends: Array, start: int, plans: Array, gamma: float,
    luck: Array, whims: Array, returns: Array, trails: Array,
) -> None:  # fmt: skip
    for row in range(len(plans)):
        state, discount, wander = start, 1.0, whims[row, 0] * WANDER
        trails[row] = start
        for t in range(len(luck)):
            action = plans[row, t] if t < plans.shape[1] else -1
            if action < 0:
                wander -= 1
                first, highest = int(whims[row, t + 1] * pay.shape[1]), -1e20
                for turn in range(pay.shape[1]):
                    option = (first + turn) % pay.shape[1]
                    if pay[state, option] > highest and (wander < 0 or action < 0):
                        action, highest = option, pay[state, option]
            outcome = 0
            while outcome + 1 < thresholds.shape[2] and luck[t] >= thresholds[state, action, outcome]:
                outcome += 1
            returns[row] += discount * pay[state, action]
            over, state, discount = ends[state, action, outcome], following[state, action, outcome], discount * gamma
            trails[row, t + 1 :] = state
            if over:
                break


class TableSimulator:
    """A rollout wanders for a few steps, and then takes whatever pays most at once.

    It is paid each action's mean reward, so that knowing the luck does not let it dodge a risk.
    """

    batch, hold = 128, 1

    def __init__(self, envs: Any) -> None:
        self._envs, self._mdp, self._whims = envs, whole_table(envs), np.random.default_rng(0)
        self._read()

    def _read(self) -> None:
        mdp = self._mdp = getattr(self._envs.unwrapped, "mdp", self._mdp)
        pay = np.where(mdp.allowed, (mdp.chances * mdp.rewards).sum(axis=2), -1e21)
        self._arrays = (
            mdp.chances.cumsum(axis=2),
            np.ascontiguousarray(mdp.following),
            pay,
            np.ascontiguousarray(mdp.ends),
        )

    def begin(self, observation: Any, seed: int) -> None:
        if getattr(self._envs.unwrapped, "mdp", self._mdp) is not self._mdp:
            self._read()
        self._state, self._seed, self._whims = int(observation), seed, np.random.default_rng(seed + 1)

    def imagine(self, plans: Array, horizon: int, gamma: float) -> tuple[Array, Array]:
        luck, whims = np.random.default_rng(self._seed).random(horizon), self._whims.random((len(plans), horizon + 1))
        returns, trails = np.zeros(len(plans)), np.zeros((len(plans), horizon + 1), np.int64)
        _imagine(*self._arrays, self._state, plans, gamma, luck, whims, returns, trails)
        return returns, trails
