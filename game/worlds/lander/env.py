"""The lander as Gymnasium environments, with the spaces, rewards and endings of LunarLander-v3."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from game.worlds.lander import engines, geometry
from game.worlds.lander.autopilot import assisted, autopilot
from game.worlds.lander.physics import DT, SHIP_MASS, Fleet
from game.worlds.lander.settings import FULL_PAD, FULL_TANK, REWARD_TERMS, LanderSettings
from game.worlds.lander.snapshot import Outcome, Snapshot
from game.worlds.single import SingleEnv
from learners.wording import N_

if TYPE_CHECKING:
    from game.worlds.lander.scene import Scene

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]

MAX_STEPS = 1000
SOLVED_SCORE = 200.0
START = complex(geometry.WIDTH / 2, geometry.HEIGHT)
START_PUSH = 1000.0
PUSH_LEVER = 0.009  # the reference's legs start out of place, so its first push also sets the ship turning
TARGET = complex(geometry.WIDTH / 2, geometry.PAD_LEVEL + 0.6)
REST_STEPS, REST_SPEED, REST_SPIN = 25, 0.01, np.radians(2)
GUST_TORQUE = 0.5  # for each m/s² of gust: the reference's ratio of turbulence to wind

_UNITS = np.array([2 / geometry.WIDTH, 2 / geometry.HEIGHT, geometry.WIDTH / 100, geometry.HEIGHT / 100, 1, 0.4, 1, 1])
_LIMITS = np.array([2.5, 2.5, 10, 10, 2 * np.pi, 10, 1, 1], np.float32)
_METADATA = {"render_modes": ["rgb_array"], "render_fps": geometry.STEPS_PER_SECOND}


def _weights(settings: LanderSettings) -> NDArray[np.float64]:
    return np.array([getattr(settings, term) for term in REWARD_TERMS])


_STANDARD_WEIGHTS = _weights(LanderSettings())


def _random_ground(rng: np.random.Generator) -> NDArray[np.float64]:
    heights = rng.uniform(0, geometry.HEIGHT / 2, len(geometry.GROUND_X) + 2)
    heights[4:9] = geometry.PAD_LEVEL
    return 0.33 * (heights[:-2] + heights[1:-1] + heights[2:])


class LanderVectorEnv(VectorEnv[Observations, NDArray[Any], NDArray[Any]]):
    """Many ships at once. A ship whose flight has ended is launched again by the next step.

    `info["standard_reward"]` is the reward under the default weights, and `info["success"]` marks landings.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 - as Gymnasium declares it
    first_inputs = N_("Across"), N_("Altitude")

    def __init__(
        self, num_envs: int = 1, continuous: bool = False, render_mode: str | None = None, **settings: float
    ) -> None:
        self.num_envs, self.continuous, self.render_mode = num_envs, continuous, render_mode
        self.single_observation_space = gym.spaces.Box(-_LIMITS * (_LIMITS > 1), _LIMITS)
        self.single_action_space = gym.spaces.Box(-1, 1, (2,), np.float32) if continuous else gym.spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.configure(LanderSettings(**settings))
        self._scene: Scene | None = None
        self._clear()

    def _clear(self) -> None:
        ships = self.num_envs
        self._fleet, self._used = Fleet(ships), False
        self._ground = np.zeros((ships, len(geometry.GROUND_X)))
        self._gust_phase = np.zeros((2, ships))
        self._push = np.zeros(ships, complex)
        self._throttles = np.zeros((2, ships))
        self._potential = np.zeros((4, ships))
        self._points, self._score = np.zeros((len(REWARD_TERMS), ships)), np.zeros(ships)
        self._age, self._rest = np.zeros(ships, np.int64), np.zeros(ships, np.int64)
        self._airborne = np.ones(ships, bool)
        self._landed, self._missed, self._crashed, self._ended = np.zeros((4, ships), bool)
        self._burned = np.zeros(ships)  # seconds at full throttle

    def configure(self, settings: LanderSettings) -> None:
        """Change the weather or the reward, in mid-flight if need be."""
        self.settings, self._weights = settings, _weights(settings)

    def shove(self, ship: int, velocity: complex) -> None:
        """Add to a ship's velocity during the next step."""
        self._push[ship] += SHIP_MASS * velocity / DT

    def simulator(self) -> Any:
        return resolve_name("game.worlds.lander.simulator:LanderSimulator")(self)  # it is a subclass of this

    def autopilot(self, observations: Observations) -> NDArray[Any]:
        return autopilot(observations, self.continuous)

    def assisted(self, observation: Observations, action: Any) -> Any:
        return assisted(observation, action, self.continuous, self.settings.fuel < FULL_TANK)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None and self._used:
            self._clear()  # the solver remembers its last impulses, and a seed must repeat exactly
        self._used = True
        self._ended[:] = True
        return self._advance(np.zeros((2, self.num_envs)))[0], {}

    def step(self, actions: NDArray[Any]) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        to_throttles = engines.continuous_throttles if self.continuous else engines.discrete_throttles
        return self._advance(to_throttles(np.asarray(actions)))

    def snapshot(self) -> Snapshot:
        fleet = self._fleet
        endings = [self._landed, self._missed, self._crashed & fleet.touching[0], self._crashed, self._ended]
        outcome = np.select(endings, [Outcome.LANDED, Outcome.MISSED, Outcome.CRASHED, Outcome.LOST, Outcome.TIMED_OUT])
        return Snapshot(
            position=fleet.position,
            velocity=fleet.velocity[0],
            angles=fleet.angle.T,
            throttles=self._throttles.T,
            ground=self._ground.astype(np.float32),
            age=self._age.copy(),
            outcome=outcome.astype(np.int8),
            points=self._points.T.astype(np.float32),
            score=self._score.astype(np.float32),
            wind=self.settings.wind + self._gusts()[0],
            pad=np.full(self.num_envs, self.settings.pad),
            fuel=(1 - self._burned / self.settings.fuel).clip(0),
        )

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:
        if self.render_mode != "rgb_array":
            return None
        from game.worlds.lander.scene import Scene  # pygame is loaded only for pictures

        self._scene = self._scene or Scene.for_rendering()
        snapshot = self.snapshot()
        return tuple(self._scene.rgb_array(snapshot, ship) for ship in range(self.num_envs))

    def _advance(
        self, throttles: NDArray[np.float64]
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        launched = self._ended
        for ship in launched.nonzero()[0].tolist():
            self._launch(ship)
            throttles[:, ship] = 0
        if self.settings.fuel < FULL_TANK:
            throttles[0] *= self._burned < self.settings.fuel
            self._burned += DT * throttles[0]
        if self.settings.left_power < 1:
            throttles[1, throttles[1] < 0] *= self.settings.left_power
        self._throttles = throttles
        self._fly()
        state = self._observe()
        self._judge(state)
        terminated, truncated = self._landed | self._missed | self._crashed, self._age >= MAX_STEPS
        self._ended = terminated | truncated

        earned = self._earn(state, counts=~(launched | terminated))
        standard_reward = _STANDARD_WEIGHTS @ earned
        self._score += standard_reward
        self._points += self._weights[:, None] * earned
        info = {"standard_reward": standard_reward, "success": self._landed}
        return state.T.astype(np.float32, order="C"), self._weights @ earned, terminated, truncated, info

    def _launch(self, ship: int) -> None:
        rng = self.np_random
        self._ground[ship] = ground = _random_ground(rng)
        self._fleet.launch(ship, START, ground.tolist())
        self._push[ship] = complex(*rng.uniform(-START_PUSH, START_PUSH, 2))
        self._gust_phase[:, ship] = rng.uniform(-9999, 9999, 2)
        self._age[ship], self._score[ship], self._points[:, ship], self._burned[ship] = -1, 0, 0, 0

    def _gusts(self) -> NDArray[np.float64]:
        """The reference's pattern, which never repeats: one row to push with and one to turn with."""
        time = self._gust_phase + self._age
        return self.settings.gusts * np.tanh(np.sin(0.02 * time) + np.sin(0.01 * np.pi * time))

    def _thrust(self) -> tuple[NDArray[Any], NDArray[Any]]:
        return engines.thrust(self._throttles, self._fleet.heading, self.np_random)

    def _fly(self) -> None:
        fleet, settings = self._fleet, self.settings
        force, torque = self._thrust()
        if settings.wind or settings.gusts:
            push, turn = self._gusts()
            force += self._airborne * SHIP_MASS * (settings.wind + push)
            torque += self._airborne * GUST_TORQUE * turn
        fleet.space.gravity = 0, -settings.gravity
        fleet.step(force + self._push, torque - PUSH_LEVER * self._push.real)
        self._push.fill(0)
        self._age += 1
        self._airborne = ~(fleet.touching[1] | fleet.touching[2])

    def _observe(self) -> NDArray[np.float64]:
        """A row for each of the eight numbers that an agent sees."""
        fleet = self._fleet
        offset, velocity = fleet.position - TARGET, fleet.velocity[0]
        rows = (offset.real, offset.imag, velocity.real, velocity.imag, fleet.angle[0], fleet.spin[0])
        return np.array((*rows, fleet.touching[1], fleet.touching[2])) * _UNITS[:, None]

    def _judge(self, state: NDArray[np.float64]) -> None:
        fleet = self._fleet
        still = ((abs(fleet.velocity) < REST_SPEED) & (abs(fleet.spin) < REST_SPIN)).all(axis=0)
        self._rest = (self._rest + 1) * still
        self._crashed = fleet.touching[0] | (abs(state[0]) >= 1)
        self._landed = (self._rest >= REST_STEPS) & ~self._crashed
        reach = self.settings.pad / 2 if self.settings.pad < FULL_PAD else np.inf
        self._missed = self._landed & (abs(fleet.position.real - TARGET.real) > reach)
        self._landed ^= self._missed

    def _earn(self, state: NDArray[np.float64], counts: Flags) -> NDArray[np.float64]:
        """How much of each reward term the step earned. A flight's last step pays only for its ending."""
        x, y, vx, vy, angle, _spin, right_leg, left_leg = state
        potential = np.array((-np.hypot(x, y), -np.hypot(vx, vy), -abs(angle), right_leg + left_leg))
        earned = np.zeros((len(REWARD_TERMS), self.num_envs))
        earned[:4], earned[4:6], earned[6] = potential - self._potential, abs(self._throttles), self._airborne
        earned *= counts
        earned[7], earned[8] = self._crashed, self._landed
        self._potential = potential
        return earned


class LanderEnv(SingleEnv):
    """One ship. It takes the same keywords as `LanderVectorEnv`."""

    metadata = _METADATA

    def __init__(self, continuous: bool = False, render_mode: str | None = None, **settings: float) -> None:
        super().__init__(LanderVectorEnv(1, continuous, render_mode, **settings))


for _name, _continuous in (("Lander", False), ("LanderContinuous", True)):
    gym.register(
        f"learnarium/{_name}-v0",
        entry_point=f"{__name__}:LanderEnv",
        vector_entry_point=f"{__name__}:LanderVectorEnv",
        reward_threshold=SOLVED_SCORE,
        kwargs={"continuous": _continuous},
    )
