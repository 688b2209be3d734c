"""The classroom as Gymnasium environments. They publish their transition table as `P`, and as arrays in `mdp`."""

from collections import deque
from itertools import cycle
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from agents.tabular.mdp import FAR_SIGHTED, Array
from game.worlds.classroom import pixels
from game.worlds.classroom.level import SOLID, Level
from game.worlds.classroom.rules import grid_of, rules_of
from game.worlds.classroom.settings import ClassroomSettings
from game.worlds.classroom.snapshot import Snapshot
from game.worlds.single import SingleEnv
from learners.wording import N_, InputError

PATH_STEPS, METADATA = 40, {"render_modes": ["rgb_array"], "render_fps": 7}


class ClassroomVectorEnv(VectorEnv[Array, Array, Array]):
    """The info has `steered` when the action was not the agent's own, and `action_mask` where some are barred.

    An observation is the state's number or, if `pictured`, the room at one pixel to a cell.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self,
        num_envs: int = 1,
        level: Level | str = "classroom",
        render_mode: str | None = None,
        pictured: bool = False,
        **settings: Any,
    ) -> None:
        self.num_envs, self.render_mode = num_envs, render_mode
        self.level = Level.named(level) if isinstance(level, str) else level
        self.level.check()
        self.single_observation_space, self.single_action_space = map(gym.spaces.Discrete, self.level.spaces)
        self._pictured, self._rooms = pictured, np.zeros(0)
        if pictured and not self.level.tiles:
            raise InputError(N_("this level is a plan of places, so there is no picture for a CNN to see"))
        if pictured:
            self.single_observation_space = gym.spaces.Box(0, 255, (*self.level.shape, 3), np.uint8)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.states, self._ages = np.zeros(num_envs, int), np.zeros(num_envs, int)
        self._ended = np.ones(num_envs, bool)
        self._actions = frozenset(range(len(self.level.actions)))
        self._steered: int | None = None
        self._path: deque[int] = deque(maxlen=PATH_STEPS)
        self._last: tuple[int | None, float, float] = None, 0.0, 0.0
        self.configure(ClassroomSettings(**settings))

    def configure(self, settings: ClassroomSettings, level: Level | None = None) -> None:
        """Change the rewards or the level, in mid-episode if need be. The spaces must stay the same."""
        level = level or self.level
        rules = rules_of(level, settings)
        self.settings, self.level, self.mdp, self.seen, self.hints = settings, level, rules.mdp, rules.seen, rules.hints
        self.hides_state = len(set(rules.seen.tolist())) < len(rules.seen)
        self._rooms = pixels.backdrops(level, bool(settings.hidden)) if self._pictured else self._rooms
        self._best: Array | None = None
        self._noise, self._masked = rules.noise, not self.mdp.allowed.all()
        self._thresholds = self.mdp.chances.cumsum(axis=2)[..., :-1].reshape(self.mdp.allowed.size, -1)
        self._starts = np.flatnonzero(self.mdp.starts)  # all are equally likely
        self.states = self.states % len(self.seen)
        if (
            level.tiles
            and (buried := np.isin(grid_of(level).ravel()[self.states % level.cells], SOLID) & ~self._ended).any()
        ):
            self.states = np.where(buried, self.mdp.starts.argmax(), self.states)
            self.hints += (N_("A wall was painted on him, so he went back to the start."),)

    @property
    def P(self) -> dict[int, dict[int, list[tuple[float, int, float, bool]]]]:  # noqa: N802 - Gymnasium's name
        return self.mdp.toy_text()

    def observe(self, states: Array) -> Array:
        """What the agent is shown in each of these states."""
        return pixels.pictures(self._rooms, states) if self._pictured else self.seen.take(states, mode="wrap")

    def autopilot(self, observations: Array) -> Array:
        """The best actions, for one who knows the rules and the whole state."""
        if self._best is None:
            self._best = self.mdp.look_ahead(self.mdp.solve(FAR_SIGHTED), FAR_SIGHTED).argmax(axis=1)
        return self._best[self.states]

    def steer(self, action: int) -> None:
        """The first copy's next step takes this action, whatever the agent chooses."""
        self._steered = action

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._script = cycle(self.level.script) if self.level.script_repeats else iter(self.level.script)
        self._scripted: list[tuple[int, int]] = []
        self._restart(np.arange(self.num_envs))
        self._ended = np.zeros(self.num_envs, bool)
        return self.observe(self.states), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        mdp, info, restarting = self.mdp, {}, self._ended
        line = self._scripted.pop(0) if self._scripted and not restarting[0] else None
        if line:
            actions = info["steered"] = np.full(self.num_envs, line[0])
            self._steered = None
        elif self._steered is not None and not restarting[0]:
            actions = info["steered"] = np.append(self._steered, actions[1:])
            self._steered = None
        if not self._actions.issuperset(actions.tolist()):
            raise ValueError(f"each action must be from 0 to {mdp.allowed.shape[1] - 1}, not {actions}")
        outcomes = self.states * mdp.allowed.shape[1] + actions
        if (kinds := mdp.chances.shape[2]) > 1:
            dice = self.np_random.random((self.num_envs, 1))
            outcomes = outcomes * kinds + (
                line[1] % kinds if line else (dice >= self._thresholds[outcomes]).sum(axis=1)
            )
        self.states, rewards, terminated = (
            mdp.following.take(outcomes),
            mdp.rewards.take(outcomes),
            mdp.ends.take(outcomes),
        )
        if self._noise is not None:
            rewards += self._noise.take(outcomes) * self.np_random.standard_normal(self.num_envs)
        self._ages += 1
        self._path.append(self.states.item(0))
        self._last = actions.item(0), rewards.item(0), self._last[2] + rewards.item(0)
        if len(copies := restarting.nonzero()[0]):
            rewards[copies], terminated[copies] = 0, False
            self._restart(copies)
        truncated = ~terminated if line and not self._scripted else self._ages >= self.settings.limit
        self._ended = terminated | truncated
        return self.observe(self.states), rewards, terminated, truncated, info | self._info()

    def snapshot(self) -> Snapshot:
        action, reward, score = self._last
        return Snapshot(self.level, self.states.item(0), action, reward, tuple(self._path), self._ages.item(0), score)

    def render(self) -> tuple[Array, ...] | None:
        if self.render_mode != "rgb_array":
            return None
        from game.worlds.classroom.scene import rgb_array  # pygame is loaded only for pictures

        return tuple(rgb_array(self.level, state) for state in self.states.tolist())

    def _restart(self, copies: Array) -> None:
        picks = self.np_random.integers(len(self._starts), size=len(copies)) if len(self._starts) > 1 else 0
        self.states[copies], self._ages[copies] = self._starts[picks], 0
        if copies[0] == 0:
            if episode := next(self._script, None):
                self.states[copies], self._scripted = episode.start, list(episode.steps)
            self._path, self._last = deque([self.states.item(0)], PATH_STEPS), (None, 0.0, 0.0)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.mdp.allowed[self.states]} if self._masked else {}


class ClassroomEnv(SingleEnv):
    """One pupil. It takes the same keywords as `ClassroomVectorEnv`."""

    metadata = METADATA

    def __init__(self, **keywords: Any) -> None:
        self._room = ClassroomVectorEnv(1, **keywords)
        super().__init__(self._room)

    @property
    def P(self) -> dict[int, dict[int, list[tuple[float, int, float, bool]]]]:  # noqa: N802 - Gymnasium's name
        return self._room.P


gym.register("learnarium/Classroom-v0", f"{__name__}:ClassroomEnv", vector_entry_point=f"{__name__}:ClassroomVectorEnv")
