"""From a level to its transition table. Play, planning and the exact answers all read that one table."""

from dataclasses import dataclass

import numpy as np

from agents.tabular.mdp import Array, Mdp
from game.worlds.classroom import level as tiles
from game.worlds.classroom.level import END, MOVES, Cell, Level
from game.worlds.classroom.settings import ClassroomSettings
from learners.wording import N_


@dataclass(frozen=True, eq=False)
class Rules:
    """A state is the teacher's phase × the number of cells + the pupil's cell."""

    mdp: Mdp
    seen: Array  # what the agent observes in each state
    noise: Array | None  # of each reward
    hints: tuple[str, ...] = ()


def rules_of(level: Level, settings: ClassroomSettings) -> Rules:
    level.check()
    return _grid_rules(level, settings) if level.tiles else _link_rules(level)


def grid_of(level: Level) -> Array:
    return np.array([list(row) for row in level.tiles])


def in_sight(level: Level, teacher: Cell, facing: Cell) -> Array:
    """Each cell that lies in the quarter-circle ahead of her."""
    down, across = np.indices(level.shape) - np.reshape(teacher, (2, 1, 1))
    return down * facing[0] + across * facing[1] >= abs(down * facing[1] - across * facing[0])


def _link_rules(level: Level) -> Rules:
    table: list[list[list[tiles.Link]]] = [[[] for _ in level.actions] for _ in level.places]
    for link in level.links:
        table[link.source][link.action].append(link)
    shape = len(level.places), len(level.actions), max(len(outcomes) for row in table for outcomes in row)
    chances, rewards, noise = np.zeros((3, *shape))
    following, ends = np.indices(shape)[0], np.zeros(shape, bool)
    for link in level.links:
        at = link.source, link.action, table[link.source][link.action].index(link)
        chances[at], rewards[at], noise[at], ends[at] = link.chance, link.reward, link.noise, link.target == END
        following[at] = link.source if link.target == END else link.target
    allowed = chances.sum(axis=2) > 0
    chances[~allowed, 0] = 1  # an agent that ignores the mask stays where it is
    starts = np.array([place.start for place in level.places], float)
    starts[0] += not starts.any()
    seen = np.array(
        [index if place.looks_like is None else place.looks_like for index, place in enumerate(level.places)]
    )
    return Rules(
        Mdp(chances, following, rewards, ends, allowed, starts / starts.sum()), seen, noise if noise.any() else None
    )


def _grid_rules(level: Level, settings: ClassroomSettings) -> Rules:
    grid = grid_of(level).ravel()
    starts, hints = (grid == tiles.START).astype(float), []
    if not starts.any():
        starts[np.argmax(~np.isin(grid, tiles.NEVER_ACTED_IN))] = 1
        hints.append(N_("There is no start, so he begins in the first free cell."))
    by_action = [_pupil_outcomes(level, settings, grid, action, int(starts.argmax())) for action in level.actions]
    chances, cells, rewards = (np.stack(part, axis=1) for part in zip(*by_action, strict=True))
    ends = np.isin(grid[cells], tiles.FINAL)
    stuck = np.isin(grid, tiles.NEVER_ACTED_IN)  # so worth nothing
    rewards[stuck], ends[stuck] = 0, True
    arrays = _with_teacher(level, settings, chances, cells, rewards, ends)
    phases = len(arrays[0]) // level.cells
    mdp = Mdp(*arrays, np.ones(arrays[0].shape[:2], bool), np.tile(starts / starts.sum() / phases, phases))
    if (
        tiles.GOAL in grid
        and tiles.GOAL not in grid[mdp.following[mdp.reachable][mdp.chances[mdp.reachable] > 0] % level.cells]
    ):
        hints.append(N_("He cannot reach the goal from the start."))
    if not (level.is_lesson or level.jumps or tiles.GOAL in grid):
        hints.append(N_("There is no goal, so he has nothing to find."))
    states = np.arange(len(mdp.starts))
    return Rules(mdp, states % level.cells if settings.hidden else states, None, tuple(hints))


def _pupil_outcomes(
    level: Level, settings: ClassroomSettings, grid: Array, action: str, start: int
) -> tuple[Array, Array, Array]:
    """For each cell and outcome of one action: its chance, where he ends up, and the reward."""
    here, count = np.arange(level.cells), 3 if level.ice else 1
    chances = np.zeros((level.cells, count))
    chances[:, 0] = 1
    if action not in MOVES:
        return chances, np.tile(here[:, None], count), np.full(chances.shape, settings.listen * (action == "listen"))
    down, across = MOVES[action]
    ways = ((down, across), (across, -down), (-across, down))[:count]
    walked = np.column_stack([_stepped(level, grid, here, way) for way in ways])
    for cell in level.ice:
        chances[np.ravel_multi_index(cell, level.shape)] = 1 - 2 * settings.slip, settings.slip, settings.slip
    cells, gusts = walked.copy(), np.zeros(level.shape, int)
    for row, column, strength in level.wind:
        gusts[row, column] = strength
    for strength in range(min(gusts.max(), level.shape[0])):
        cells = np.where(gusts.reshape(-1, 1) > strength, _stepped(level, grid, cells, MOVES["up"]), cells)

    landed, moved = grid[cells], cells != here[:, None]
    rewards = settings.step + settings.bump * (walked == here[:, None]) + settings.goal * (landed == tiles.GOAL)
    rewards += settings.pit * np.isin(landed, (tiles.PIT, tiles.CLIFF)) + settings.star * (
        moved & (landed == tiles.STAR)
    )
    cells[landed == tiles.CLIFF] = start
    for source, target, reward in level.jumps:
        cells[np.ravel_multi_index(source, level.shape)] = np.ravel_multi_index(target, level.shape)
        rewards[np.ravel_multi_index(source, level.shape)] = reward
    return chances, cells, rewards


def _stepped(level: Level, grid: Array, cells: Array, way: Cell) -> Array:
    """Where one step leads from each cell. Walls and the edge stop it."""
    rows, columns = np.divmod(cells, level.shape[1])
    ahead = np.ravel_multi_index((rows + way[0], columns + way[1]), level.shape, mode="clip")
    return np.where(np.isin(grid[ahead], tiles.SOLID), cells, ahead)


def _with_teacher(
    level: Level, settings: ClassroomSettings, chances: Array, cells: Array, rewards: Array, ends: Array
) -> tuple[Array, Array, Array, Array]:
    """She walks on or dawdles as he acts, and then sees whatever is ahead of her."""
    rewards, patrol, whisper = rewards.astype(float), level.patrol(), np.array(level.actions) == "whisper"
    friends = np.argwhere(grid_of(level) == tiles.FRIEND)
    near_friend = (abs(np.indices(level.shape).reshape(2, -1).T[:, None] - friends).sum(axis=2) == 1).any(axis=1)
    rewards[:, whisper] = settings.whisper * (near_friend[:, None, None] & ~ends[:, whisper])
    if not patrol:
        return chances, cells, rewards, ends
    sights, phases = [in_sight(level, *phase).ravel() for phase in patrol], []
    for phase in range(len(patrol)):
        outcomes = []
        for following, chance in (((phase + 1) % len(patrol), 1 - settings.dawdle), (phase, settings.dawdle)):
            caught = sights[following][:, None, None] & whisper[:, None] & ~ends
            outcomes.append(
                (chance * chances, following * level.cells + cells, np.where(caught, settings.caught, rewards), ends)
            )
        phases.append([np.concatenate(part, axis=2) for part in zip(*outcomes, strict=True)])
    all_chances, all_following, all_rewards, all_ends = (np.concatenate(part) for part in zip(*phases, strict=True))
    return all_chances, all_following, all_rewards, all_ends
