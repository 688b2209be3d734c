"""Making one level from another: a stroke of a brush, or a new maze."""

import random

from msgspec.structs import replace

from game.worlds.classroom import level as tiles
from game.worlds.classroom.level import MOVES, Cell, Level

WIND, ICE, ROUTE = "wind", "ice", "route"
STRONGEST_WIND = 2


def painted(level: Level, cell: Cell, brush: str) -> Level:
    """`brush` is a tile, WIND or ICE. Floor also takes away wind, ice and jumps, and there is only one start."""
    if brush == ICE:
        return level if cell in level.ice else replace(level, ice=(*level.ice, cell))
    calm = tuple(gust for gust in level.wind if gust[:2] != cell)
    if brush == WIND:
        strength = next((gust[2] for gust in level.wind if gust[:2] == cell), 0) % STRONGEST_WIND + 1
        return replace(level, wind=(*calm, (*cell, strength)))
    rows = [list(row.replace(tiles.START, tiles.FLOOR) if brush == tiles.START else row) for row in level.tiles]
    rows[cell[0]][cell[1]] = brush
    level = replace(level, tiles=tuple(map("".join, rows)))
    if brush == tiles.FLOOR:
        jumps = tuple(jump for jump in level.jumps if jump[0] != cell)
        return replace(level, wind=calm, ice=tuple(other for other in level.ice if other != cell), jumps=jumps)
    return level


def routed(level: Level, cell: Cell, afresh: bool) -> Level:
    """Begin the teacher's route at a cell, or lead it on to one, a step at a time."""
    route = [cell] if afresh or not level.route else list(level.route)
    while route[-1] != cell:
        row, column = route[-1]
        route.append(
            (row + (cell[0] > row) - (cell[0] < row), column)
            if row != cell[0]
            else (row, column + (cell[1] > column) - (cell[1] < column))
        )
    return replace(level, route=tuple(route))


def maze(side: int, seed: int) -> Level:
    """Corridors dug depth first, from the top left corner to a goal in the opposite one."""
    rng, rows = random.Random(seed), [[tiles.WALL] * side for _ in range(side)]
    rows[0][0], trail = tiles.START, [(0, 0)]
    while trail:
        row, column = trail[-1]
        ahead = [(row + 2 * down, column + 2 * across) for down, across in MOVES.values()]
        fresh = [(r, c) for r, c in ahead if 0 <= r < side and 0 <= c < side and rows[r][c] == tiles.WALL]
        if fresh:
            r, c = rng.choice(fresh)
            rows[r][c] = rows[(row + r) // 2][(column + c) // 2] = tiles.FLOOR
            trail.append((r, c))
        else:
            trail.pop()
    if side % 2 == 0:  # the corridors stop one short of the last row and column
        rows[-1][-2] = tiles.FLOOR
    rows[-1][-1] = tiles.GOAL
    return Level(tuple(map("".join, rows)))
