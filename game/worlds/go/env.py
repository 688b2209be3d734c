"""Go as Gymnasium environments. A step is the agent's move and the opponent's answer, and colours take turns."""

from contextlib import suppress
from typing import Annotated, Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from agents.search.simulators import Array
from game.worlds.go.game import Game
from game.worlds.go.guided import PLANES, fill_planes
from game.worlds.go.points import BLACK, LARGEST
from game.worlds.go.position import Position
from game.worlds.go.snapshot import Snapshot
from game.worlds.go.table import GoTable
from game.worlds.single import SingleEnv
from learners.settings import Settings, choice, setting, switch
from learners.wording import N_, InputError

METADATA = {"render_modes": ["rgb_array"], "render_fps": 2}
OPPONENTS = {
    "random": N_("Random"),
    "instinct": N_("Instinct"),
    "uct": N_("Plain UCT, 100"),
    "rave": N_("RAVE, 100"),
    "ladder": N_("All four in turn"),
}
RANDOM, INSTINCT, UCT, RAVE, LADDER = range(5)
SIMULATIONS = 100


class GoSettings(Settings, frozen=True):
    size: Annotated[int, setting(N_("Board"), N_("Its lines along each side."), 5, LARGEST, group="go", live=False)] = 5
    opponent: Annotated[
        int,
        choice(N_("Opponent"), N_("Random never fills its own eyes. Instinct also answers atari. The others search."),
               OPPONENTS, "go"),
    ] = RANDOM  # fmt: skip
    komi: Annotated[float, setting(N_("Komi"), N_("Points that White gets for going second."), -30, 30, live=False)] = (
        7.5
    )
    capture: Annotated[int, switch(N_("Capture Go"), N_("The first capture wins."), live=False)] = 0


class GoVectorEnv(VectorEnv[Array, Array, Array]):
    """A win pays 1, a draw a half, and all else nothing. `info["action_mask"]` bars only what the rules do."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        self.num_envs, self.render_mode, self.settings = num_envs, render_mode, GoSettings(**settings)
        size = self.settings.size
        self.single_observation_space = gym.spaces.Box(0, 1, (PLANES, size, size))
        self.single_action_space = gym.spaces.Discrete(size**2 + 1)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.table = GoTable(num_envs, size, self.settings.komi, bool(self.settings.capture), 0)
        self._games, self._results = np.arange(num_envs) - 1, np.full(num_envs, np.nan)

    def configure(self, settings: GoSettings) -> None:
        self.settings = settings

    @property
    def _sides(self) -> Array:
        return self._games % 2

    @property
    def _opponents(self) -> Array:
        return (
            self._games // 2 % LADDER
            if self.settings.opponent == LADDER
            else np.full(self.num_envs, self.settings.opponent)
        )

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self.table, self._games = self.table.like(self.num_envs, seed), np.arange(self.num_envs) + seed % 8
        self._results[:] = 0
        observations, *_, info = self.step(np.zeros(self.num_envs, int))
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """A move that the mask bars counts as a pass."""
        table, restarting = self.table, ~np.isnan(self._results)
        actions = np.where(table.masks[np.arange(self.num_envs), actions], actions, table.size**2)
        results = table.play(np.where(restarting, -1, actions))
        table.restart(restarting)
        self._games = self._games + restarting
        results = np.fmax(results, table.play(self._answers(np.isnan(results) & (table.movers != self._sides))))
        self._results, ended = abs(self._sides - results), ~np.isnan(results)
        info = {"action_mask": table.masks, "success": self._results == 1}
        return table.planes(), np.nan_to_num(self._results), ended, np.zeros_like(ended), info

    def _answers(self, to_move: Array) -> Array:
        opponents = np.where(to_move, self._opponents, -1)
        actions = self.table.quick_actions(np.where(opponents <= INSTINCT, opponents, -1))
        for kind in (UCT, RAVE):
            if (theirs := opponents == kind).any():
                actions[theirs] = self.table.search(SIMULATIONS * theirs, kind == RAVE, kind == RAVE).best[theirs]
        return actions

    def examples(self, games: tuple[Game, ...]) -> tuple[Array, Array]:
        """The planes before each move of some records, and the action that was played."""
        size, planes, actions = self.settings.size, list[Array](), list[int]()
        for game in (game for game in games if game.size == size and game.turns):
            rows = np.zeros((len(game.turns), PLANES, size, size), np.float32)
            with suppress(InputError):  # one with an illegal move is left out
                Position(game, before_each=lambda board: fill_planes(board, rows[board["moves"]]))  # noqa: B023
                planes.append(rows.astype(bool))
                actions += self.table.actions[[turn.at for turn in game.turns]].tolist()
        if not planes:
            raise InputError(N_("none of the records has legal moves on a board of {size}"), size=size)
        return np.concatenate(planes), np.array(actions)

    def snapshot(self, game: int = 0) -> Snapshot:
        board, result = self.table.boards[game], float(self._results[game])
        opponent, colour = [*OPPONENTS.values()][self._opponents[game]], BLACK + int(self._sides[game])
        return Snapshot(
            self.table.size,
            board["colour"].copy(),
            int(board["last"]),
            colour,
            opponent,
            None if np.isnan(result) else result,
        )

    def render(self) -> tuple[Array, ...] | None:
        if self.render_mode != "rgb_array":
            return None
        from game.worlds.go.scene import rgb_array  # pygame is loaded only for pictures

        return tuple(rgb_array(self.snapshot(game)) for game in range(self.num_envs))


class GoEnv(SingleEnv):
    """One game. It takes the same keywords as `GoVectorEnv`."""

    metadata = METADATA

    def __init__(self, **keywords: Any) -> None:
        super().__init__(GoVectorEnv(1, **keywords))


gym.register(
    "learnarium/Go-v0", f"{__name__}:GoEnv", vector_entry_point=f"{__name__}:GoVectorEnv", reward_threshold=0.95
)
