"""A fleet in a planner's head: every ship starts as a copy of the real one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.worlds.lander import engines
from game.worlds.lander.env import LanderVectorEnv

CAUTION = 0.7  # the share of the main engine's thrust that a plan counts on, because the real one is erratic
SAFE_SINKING = 2.2  # m/s. A faster touchdown counts as a crash, or it would count on lucky bounces.


def level_and_brake(observations: NDArray[np.float32]) -> NDArray[np.int64]:
    """The rollout. It stops a ship wherever it is, so alone it never lands. On the ground it does nothing."""
    _x, _y, vx, vy, angle, spin, right_leg, left_leg = observations.T
    turn, sinking = angle + 0.8 * spin - (0.9 * vx).clip(-0.3, 0.3), -vy - 0.01
    return (right_leg + left_leg == 0) * np.select([sinking > abs(turn) / 2, turn > 0.05, turn < -0.05], [2, 3, 1])


class LanderSimulator(LanderVectorEnv):
    batch, hold = 48, 5

    def __init__(self, real: LanderVectorEnv) -> None:
        super().__init__(self.batch)
        self._real, self._sinking = real, np.zeros(self.batch)
        self.reset(seed=0)

    def begin(self, observation: Any, horizon: int, gamma: float, seed: int) -> None:
        real, self._start, self._horizon, self._gamma = self._real, observation, horizon, gamma
        self.configure(real.settings)
        if not (self._ground == real._ground[0]).all():
            self._ground[:] = real._ground[0]
            for ship in range(self.batch):
                self._fleet.launch(ship, 0, real._ground[0].tolist())

    def imagine(self, plans: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        real, observations = self._real, np.tile(self._start, (self.batch, 1))
        self._fleet.copy_from(real._fleet, 0)
        self._potential = real._potential[:, :1].repeat(self.batch, axis=1)
        self._age[:], self._rest[:], self._airborne[:] = 0, real._rest[0], real._airborne[0]
        self._burned[:], self._sinking[:] = real._burned[0], 0
        returns, weights, trails = (
            np.zeros(self.batch),
            np.ones(self.batch),
            [np.full(self.batch, real._fleet.position[0])],
        )
        for t in range(self._horizon):
            planned = plans[:, t // self.hold] if t < self.hold * plans.shape[1] else np.full(self.batch, -1)
            self._ended[:] = False  # a ship that is done is not launched again, but counts no more
            observations, rewards, ended, *_ = self.step(np.where(planned < 0, level_and_brake(observations), planned))
            returns += weights * rewards
            if t % self.hold == 0:
                trails.append(np.where(weights > 0, self._fleet.position, trails[-1]))
            weights *= self._gamma * ~ended
        return returns, np.column_stack(trails)

    def _judge(self, state: NDArray[np.float64]) -> None:
        super()._judge(state)
        self._crashed |= ~self._airborne & (self._sinking > SAFE_SINKING)
        self._sinking = -self._fleet.velocity[0].imag

    def _thrust(self) -> tuple[NDArray[Any], NDArray[Any]]:
        return engines.thrust(self._throttles * ((CAUTION,), (1,)), self._fleet.heading, None)

    def _gusts(self) -> NDArray[np.float64]:
        return np.zeros((2, self.batch))
