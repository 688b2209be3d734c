"""A single Gymnasium environment, made of a vector one with one copy."""

from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import VectorEnv


class SingleEnv(gym.Env[Any, Any]):
    def __init__(self, copies: VectorEnv[Any, Any, Any]) -> None:
        self._copies, self.render_mode = copies, copies.render_mode
        self.observation_space, self.action_space = copies.single_observation_space, copies.single_action_space

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        observations, info = self._copies.reset(seed=seed)
        return observations[0], _first(info)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observations, rewards, terminated, truncated, info = self._copies.step(np.asarray(action)[None])
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), _first(info)

    def render(self) -> Any:
        pictures = self._copies.render()
        return None if pictures is None else pictures[0]


def _first(info: dict[str, Any]) -> dict[str, Any]:
    return {key: values[0].copy() if values.ndim > 1 else values[0].item() for key, values in info.items()}
