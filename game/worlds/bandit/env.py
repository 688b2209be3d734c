"""The K-armed testbed as Gymnasium environments. A seed sets each arm's mean, from a standard normal."""

from typing import Annotated, Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from game.worlds.bandit.snapshot import Snapshot
from game.worlds.single import SingleEnv
from learners.settings import Settings, setting
from learners.wording import N_

Array = NDArray[Any]
PULLS = 1000  # in an episode. The machines stay the same from one episode to the next.


class BanditSettings(Settings, frozen=True):
    arms: Annotated[
        int,
        setting(N_("Machines"), N_("How many there are to choose from."), 2, 12, symbol="K", live=False, group="grid"),
    ] = 10
    noise: Annotated[
        float, setting(N_("Noise"), N_("How much a pull strays from its machine's mean."), 0, 4, group="grid")
    ] = 1.0


class BanditVectorEnv(VectorEnv[Array, Array, Array]):
    """`info["success"]` marks a pull of the best arm."""

    metadata = {"render_modes": [], "render_fps": 5, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, **settings: Any) -> None:
        self.num_envs, self.settings = num_envs, BanditSettings(**settings)
        self.single_observation_space, self.single_action_space = (
            gym.spaces.Discrete(1),
            gym.spaces.Discrete(self.settings.arms),
        )
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.means = np.zeros((0, 0))
        self._steered: int | None = None

    def configure(self, settings: BanditSettings) -> None:
        self.settings = settings

    def steer(self, action: int) -> None:
        self._steered = action

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self.means.size:
            self.means = self.np_random.standard_normal((self.num_envs, self.settings.arms))
            self._best = self.means.argmax(axis=1)
        self._last = Snapshot(tuple(self.means[0].tolist()), None, 0.0, 0, 0.0)
        return np.zeros(self.num_envs, int), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        never, last = np.zeros(self.num_envs, bool), self._last
        info: dict[str, Any] = {}
        if last.age == PULLS:
            return self.reset()[0], np.zeros(self.num_envs), never, never, info
        if self._steered is not None:
            actions = info["steered"] = np.append(self._steered, actions[1:])
            self._steered = None
        rewards = self.means[np.arange(self.num_envs), actions] + self.settings.noise * self.np_random.standard_normal(
            self.num_envs
        )
        self._last = Snapshot(last.means, actions.item(0), rewards.item(0), last.age + 1, last.score + rewards.item(0))
        return (
            np.zeros(self.num_envs, int),
            rewards,
            never,
            never | (last.age + 1 == PULLS),
            info | {"success": actions == self._best},
        )

    def snapshot(self) -> Snapshot:
        return self._last


class BanditEnv(SingleEnv):
    def __init__(self, **settings: Any) -> None:
        super().__init__(BanditVectorEnv(1, **settings))


gym.register("learnarium/Bandit-v0", f"{__name__}:BanditEnv", vector_entry_point=f"{__name__}:BanditVectorEnv")
