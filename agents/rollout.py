"""Collecting experience from a vector environment, a row for each step and a column for each copy of the world."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray

from learners.scaling import Floats
from learners.wording import N_, InputError


class Rollout(NamedTuple):
    states: Floats  # one row more than the rest: where the last step led
    actions: NDArray[Any]
    rewards: Floats
    terminated: NDArray[np.bool_]  # the episode reached a real end, so nothing follows
    ended: NDArray[np.bool_]  # terminated, or cut short by a time limit
    real: NDArray[np.bool_]  # false for the step after an end, which only resets the world


class Collector:
    def __init__(self, envs: VectorEnv[Any, Any, Any], flatten: Callable[[Any], Floats], seed: int) -> None:
        if envs.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP) != AutoresetMode.NEXT_STEP:
            raise InputError(N_("the vector environment must use next-step autoreset, Gymnasium's default"))
        self._envs, self._flatten = envs, flatten
        self.states = flatten(envs.reset(seed=seed)[0])
        self._resetting = np.zeros(envs.num_envs, bool)
        self._steps: list[tuple[NDArray[Any], ...]] = []

    def __len__(self) -> int:
        return len(self._steps)

    def step(self, actions: NDArray[Any], for_world: NDArray[Any]) -> None:
        observations, rewards, terminated, truncated, _ = self._envs.step(for_world)
        ended = terminated | truncated
        self._steps.append(
            (self.states, actions, rewards.astype(np.float32), terminated.copy(), ended, ~self._resetting)
        )
        self.states, self._resetting = self._flatten(observations), ended

    def take(self) -> Rollout:
        """All the steps since the last call."""
        states, *rest = zip(*self._steps, strict=True)
        self._steps = []
        return Rollout(np.array((*states, self.states)), *map(np.array, rest))
