"""A simulator for any world that publishes its transition table."""

from typing import Any

import numpy as np

from agents.search.native import compiled
from agents.search.simulators import Array
from agents.tabular.planning import whole_table

WANDER, TURNING = 12, 0.5  # the random steps of a rollout; the chance that one is drawn afresh, and not repeated
BARRED = -1e21
IMPATIENCE = 1e-6  # a cost on each step, so that with no discount it does not put off reaching a goal


@compiled
def _wander(
    leads: Array, pay: Array, tails: Array, start: int, plans: Array, gamma: float, whims: Array, found: Array
) -> None:
    """Each row of `found` gets the best return, the step at which to settle for it, and then the states."""
    for row in range(len(plans)):
        state, action, earned, discount, wandered = start, 0, 0.0, 1.0, 0
        found[row, 0] = 2 * BARRED
        for t in range(len(tails)):
            found[row, 2 + t] = state
            planned = t < plans.shape[1] and plans[row, t] >= 0 and state >= 0 and t < len(leads)
            total = earned + (discount * tails[t, state] if state >= 0 else 0)
            if not planned and total > found[row, 0]:
                found[row, 0], found[row, 1] = total, t
            if state < 0 or t == len(leads) or wandered == WANDER:
                break
            whim = whims[row, wandered] / TURNING
            action = plans[row, t] if planned else int(whim % 1 * pay.shape[1]) if whim < 1 or t == 0 else action
            earned, state, discount = earned + discount * pay[state, action], leads[t, state, action], discount * gamma
            wandered += not planned


@compiled
def _trails(settled: Array, found: Array) -> Array:
    trails = found[:, 2:].astype(np.int64)
    for row in range(len(found)):
        over = False
        for t in range(len(settled)):
            onward = trails[row, t + 1] if t < found[row, 1] else settled[t, trails[row, t]]
            over |= onward < 0
            trails[row, t + 1] = trails[row, t] if over else onward
    return trails


class TableSimulator:
    """A rollout wanders, and from whichever of its steps that is best, settles to taking whatever pays most at once.

    It is paid each action's mean reward, so that knowing the luck does not let it dodge a risk.
    """

    batch, hold = 128, 1

    def __init__(self, envs: Any) -> None:
        self._world, self._mdp = envs.unwrapped, whole_table(envs)

    def begin(self, observation: Any, horizon: int, gamma: float, seed: int) -> None:
        mdp = getattr(self._world, "mdp", self._mdp)  # a level can be edited as it plays
        self._state, self._gamma, self._rng = int(observation), gamma, np.random.default_rng(seed)
        self._pay = np.where(mdp.allowed, mdp.mean_rewards - IMPATIENCE, BARRED)
        outcomes = (self._rng.random((horizon, 1, 1, 1)) >= mdp.chances.cumsum(axis=2)[..., :-1]).sum(
            axis=3, keepdims=True
        )
        self._leads = np.take_along_axis(np.where(mdp.ends, -1, mdp.following)[None], outcomes, 3)[
            ..., 0
        ]  # −1 is the end
        greedy, states = (
            (self._pay + 1e-9 * self._rng.random(self._pay.shape)).argmax(axis=1),
            np.arange(len(self._pay)),
        )
        self._settled, self._tails = self._leads[:, states, greedy], np.zeros((horizon + 1, len(states)))
        for t, following in reversed([*enumerate(self._settled)]):
            self._tails[t] = self._pay[states, greedy] + gamma * self._tails[t + 1, following] * (following >= 0)

    def imagine(self, plans: Array) -> tuple[Array, Array]:
        found, whims = np.zeros((len(plans), 2 + len(self._tails))), self._rng.random((len(plans), WANDER))
        _wander(self._leads, self._pay, self._tails, self._state, plans, self._gamma, whims, found)
        return found[:, 0], _trails(self._settled, found)
