"""Collecting experience from a vector environment, a row for each step and a column for each copy of the world."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray

from agents.protocol import Cues, Masks
from learners.scaling import Floats
from learners.wording import N_, InputError


class Rollout(NamedTuple):
    states: NDArray[Any]  # one row more than the rest: where the last step led
    actions: NDArray[Any]
    rewards: Floats
    terminated: NDArray[np.bool_]  # the episode reached a real end, so nothing follows
    ended: NDArray[np.bool_]  # terminated, or cut short by a time limit
    real: NDArray[np.bool_]  # false for the step after an end, which only resets the world
    masks: Masks = None  # of each of the states

    def masks_at(self, steps: NDArray[np.bool_], ahead: int = 0) -> Masks:
        """The masks of some of the steps' states or, one ahead, of the states that they led to."""
        return None if self.masks is None else self.masks[ahead : ahead + len(steps)][steps]


class Collector:
    def __init__(self, envs: VectorEnv[Any, Any, Any], keep: Callable[[Any], NDArray[Any]], seed: int) -> None:
        if envs.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP) != AutoresetMode.NEXT_STEP:
            raise InputError(N_("the vector environment must use next-step autoreset, Gymnasium's default"))
        self._envs, self._keep = envs, keep
        self._steps: list[tuple[Any, ...]] = []
        self.restart(seed)

    def restart(self, seed: int | None = None) -> None:
        """Begin a new episode in every copy. Call it only between rollouts."""
        observations, info = self._envs.reset(seed=seed)
        self.states, self.cues = self._keep(observations), Cues.of(info)
        self._resetting = np.zeros(self._envs.num_envs, bool)

    def __len__(self) -> int:
        return len(self._steps)

    def step(self, actions: NDArray[Any], for_world: NDArray[Any]) -> None:
        observations, rewards, terminated, truncated, info = self._envs.step(for_world)
        ended, rewards, taken = terminated | truncated, rewards.astype(np.float32), info.get("steered", actions)
        self._steps.append((self.states, self.cues.masks, taken, rewards, terminated.copy(), ended, ~self._resetting))
        self.states, self.cues = self._keep(observations), Cues.of(info, rewards, self._resetting)
        self._resetting = ended

    def take(self) -> Rollout:
        """All the steps since the last call."""
        states, masks, *rest = zip(*self._steps, strict=True)
        self._steps, masks = [], (*masks, self.cues.masks)
        given = next((mask for mask in masks if mask is not None), None)
        allowed = None if given is None else np.array([np.ones_like(given) if it is None else it for it in masks])
        actions, rewards, terminated, ended, real = map(np.array, rest)
        return Rollout(np.array((*states, self.states)), actions, rewards, terminated, ended, real, allowed)


def generalised_advantages(rollout: Rollout, values: Floats, gamma: float, lam: float) -> tuple[Floats, Floats]:
    """The TD errors δ, and the advantages A = δ + γλ·A′. An episode that was only cut short keeps its next value."""
    errors = rollout.rewards + gamma * values[1:] * ~rollout.terminated - values[:-1]
    carried = np.float32(gamma * lam) * ~rollout.ended
    advantages = errors.copy()
    for t in reversed(range(len(errors) - 1)):
        advantages[t] += carried[t] * advantages[t + 1]
    return errors, advantages


def standardised(advantages: Floats) -> Floats:
    return (advantages - advantages.mean()) / (advantages.std() + 1e-8)
