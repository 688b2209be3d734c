"""One simulation of the search for Go: select, expand, roll out, back up."""

from typing import Any

import numpy as np

from agents.search import tree
from agents.search.native import compiled, whole
from agents.search.tree import Nodes
from game.worlds.go.playouts import URGENT, Dice, is_own_eye, quick_move, rescue, roll, self_atari
from game.worlds.go.points import BLACK, EMPTY, LEGAL, PASS, POINTS, RIM, STRIDE
from game.worlds.go.rules import BESIDE, Board, Boards, black_wins, fault, in_atari, is_over, play
from game.worlds.go.tactics import gains_liberties, other_liberty

LONGEST = 3 * POINTS
RAVE_HALF_SAY, UCB = 3000, 0.7
RIPE, RIPE_AT_FIRST, AT_FIRST = 8, 2, 300  # a short search branches sooner, or it would see nothing ahead
# What a search keeps besides its tree. The last simulation's path and moves are left in it, to be shown.
NOTES = np.dtype(
    [
        ("ownership", "i8", POINTS),  # summed over the simulations
        ("path", "i8", tree.DEEPEST),
        ("result", "f8"),  # for Black
        *((name, "i8") for name in ("informed", "ripe", "depth", "length", "expanded", "tallied")),
        ("moves", "i2", LONGEST),
        ("first_played", "i2", POINTS),
        ("owners", "i1", POINTS),
        ("faults", "u1", POINTS),  # at the root, where superko counts
    ],
    align=True,
)
# Imagined visits that a move starts with. All are wins, but for EVEN's half and those that are marked as losses.
EVEN, CAPTURE, FIGHT, SHAPE, THIRD_LINE, LOSSES = 10, 20, 10, 10, 10, 10
NEAR = (0, 0, 18, 16, 12, 6)  # by |rows| + |columns| + the greater of them, from the last move


def new_notes() -> Any:
    return np.zeros(1, NOTES)[0]


def taste_for(rave: bool, informed: bool) -> Any:
    """RAVE and the head starts do their own exploring, so with them UCB's bonus is smaller."""
    return tree.new_taste(UCB * (0.07 * (not informed) if rave else 0.5 if informed else 1), rave=RAVE_HALF_SAY * rave)


@compiled
def _is_open(board: Board, at: int) -> bool:
    """Whether there is no stone within two points."""
    for row in range(max(1, at // STRIDE - 2), min(board.side, at // STRIDE + 2) + 1):
        for column in range(max(1, at % STRIDE - 2), min(board.side, at % STRIDE + 2) + 1):
            if board.colour[row * STRIDE + column] != EMPTY:
                return False
    return True


@compiled
def _advise(board: Board, at: int, child: Any) -> None:
    reckless = self_atari(board, at) > 0
    wins, losses = EVEN / 2 + SHAPE * URGENT[board.around[at]], EVEN / 2 + LOSSES * reckless
    for step in BESIDE:
        colour = board.colour[at + step]
        urgent = colour != EMPTY and colour != RIM and in_atari(board, at + step)
        if urgent and (colour != board.mover or rescue(board, at + step) == at):
            wins += CAPTURE * min(2, board.stones[board.head[at + step]])
        elif colour != EMPTY and colour != RIM and not reckless:
            spare = other_liberty(board, at + step, at)
            wins += FIGHT * (spare != PASS and gains_liberties(board, at + step, at, spare))
    row, column = at // STRIDE, at % STRIDE
    rows, columns = abs(row - board.last // STRIDE), abs(column - board.last % STRIDE)
    distance = rows + columns + max(rows, columns)
    if board.last != PASS and distance < len(NEAR):
        wins += NEAR[distance]
    line = min(row, column, board.side + 1 - row, board.side + 1 - column)
    if line <= 3 and board.around[at] & ~(board.around[at] >> 1) & 0x5555 == 0 and _is_open(board, at):
        wins, losses = wins + THIRD_LINE * (line == 3), losses + LOSSES * (3 - line)
    child.head_start, child.head_total = wins + losses, wins


@compiled
def expand(nodes: Nodes, leaf: int, board: Board, notes: Any, at_root: bool, dice: Dice) -> None:
    """A child for each legal move but filling an eye. Passing is one only at the end, as it would waste visits."""
    start = whole(roll(dice) * board.empties)  # so that ties are not always broken toward one corner
    for slot in range(board.empties):
        at = whole(board.empty[(start + slot) % board.empties])
        if (notes.faults[at] if at_root else fault(board, at)) == LEGAL and not is_own_eye(board, at):
            child = tree.add_child(nodes, leaf, at)
            if notes.informed:
                _advise(board, at, nodes[child])
    if board.passes or nodes[leaf].children < board.side:
        child = tree.add_child(nodes, leaf, whole(PASS))
        nodes[child].head_start, nodes[child].head_total = EVEN * notes.informed, EVEN / 2 * notes.informed


@compiled
def _note(board: Board, notes: Any, move: int) -> None:
    if move != PASS and notes.first_played[move] < 0:
        notes.first_played[move] = notes.length
    notes.moves[notes.length] = move
    notes.length += 1
    play(board, move)


@compiled
def roll_out(board: Board, notes: Any, dice: Dice) -> float:
    """Black's result. A game that is caught in a cycle is scored as it stands."""
    longest = min(LONGEST, notes.length + 3 * board.side**2)
    while not is_over(board) and notes.length < longest:
        _note(board, notes, quick_move(board, notes.informed, dice))
    return black_wins(board, notes.owners)


@compiled
def tally_owners(board: Board, notes: Any) -> None:
    notes.tallied += 1
    for at in range(STRIDE, (board.side + 1) * STRIDE):
        notes.ownership[at] += notes.owners[at]


@compiled
def simulate(nodes: Nodes, taste: Any, boards: Boards, notes: Any, dice: Dice, count: int) -> None:
    """From the first of two boards. A leaf gets children once it has had `notes.ripe` visits."""
    board, root, path = boards[1], whole(1), notes.path
    for _ in range(count):
        boards[1], notes.length = boards[0], 0
        notes.first_played[:] = -1
        depth = tree.descend(nodes, root, taste, path)
        for index in range(1, depth):
            _note(board, notes, whole(nodes[path[index]].move))

        leaf = path[depth - 1]
        ripe = (depth == 1 or nodes[leaf].visits >= notes.ripe) and nodes[leaf].children == 0
        notes.expanded = ripe and not is_over(board) and tree.has_room(nodes, board.empties + 1)
        if notes.expanded:
            expand(nodes, leaf, board, notes, depth == 1, dice)
            depth = tree.step_down(nodes, taste, path, depth)
            _note(board, notes, whole(nodes[path[depth - 1]].move))

        blacks_leaf = board.mover != BLACK
        notes.depth, notes.result = depth, roll_out(board, notes, dice)
        score = notes.result if blacks_leaf else 1 - notes.result
        tree.back_up(nodes, path, depth, score, True)
        for turn in range(depth - 2, -1 if taste.rave else depth, -1):
            tree.back_up_rave(nodes, path[turn], notes.first_played, turn, score)
            score = 1 - score
        tally_owners(board, notes)
