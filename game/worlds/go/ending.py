"""Which stones are dead, and whether it is safe to stop. Both are judged by playing the position out many times."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.search.native import compiled
from game.worlds.go import simulation
from game.worlds.go.playouts import Dice, new_dice
from game.worlds.go.points import BLACK, PASS, WHITE
from game.worlds.go.position import Position
from game.worlds.go.rules import Boards

PLAYOUTS, SETTLED = 400, 0.6


@compiled
def _play_out(boards: Boards, notes: Any, dice: Dice) -> None:
    for _ in range(PLAYOUTS):
        boards[1], notes.length = boards[0], 0
        simulation.roll_out(boards[1], notes, dice)
        simulation.tally_owners(boards[1], notes)


def _ownership(position: Position, first: int) -> NDArray[np.float64]:
    boards, notes = position.boards.repeat(2), simulation.new_notes()
    boards["mover"], boards["passes"], boards["ko"], boards["last"], notes["informed"] = first, 0, PASS, PASS, True
    _play_out(boards, notes, new_dice(first))
    return notes["ownership"] / PLAYOUTS


def _dead_by(position: Position, ownership: NDArray[np.float64]) -> list[int]:
    board = position.board
    stones = np.flatnonzero((board["colour"] == BLACK) | (board["colour"] == WHITE))
    kept, heads = ownership[stones] * np.where(board["colour"][stones] == BLACK, 1, -1), board["head"][stones]
    return stones[np.bincount(heads, kept, 1)[heads] < 0].tolist()


def dead_stones(position: Position) -> list[int]:
    """The chains that mostly end as the other side's, whoever moves first."""
    return _dead_by(position, _ownership(position, BLACK) + _ownership(position, WHITE))


def is_settled(ownership: NDArray[Any], position: Position) -> bool:
    return bool((abs(ownership[position.board["colour"] <= WHITE]) >= SETTLED).all())


def passing_wins(position: Position) -> bool:
    """Whether the mover wins a count, even if the rival moves first and gets every point that is in doubt."""
    mover, colours = int(position.board["mover"]), position.board["colour"]
    ownership, sign = _ownership(position, BLACK + WHITE - mover), 1 if mover == BLACK else -1
    owners = position.area(_dead_by(position, ownership))[1]
    neutral = (owners == 0) & (abs(ownership) < SETTLED)
    safe = (sign * owners > 0) & (sign * ownership >= SETTLED)
    return bool(safe.sum() - (~safe & ~neutral & (colours <= WHITE)).sum() - sign * position.game.komi > 0)
