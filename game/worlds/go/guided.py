"""The search with a network: a batch of leaves is gathered, judged outside, and settled."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.search import tree
from agents.search.native import compiled, whole
from agents.search.simulators import Array, Judge
from agents.search.tree import Nodes
from game.worlds.go.playouts import Dice
from game.worlds.go.points import BLACK, EMPTY, LEGAL, PASS, STRIDE
from game.worlds.go.rules import Board, Boards, fault, in_atari, is_over, play
from game.worlds.go.simulation import roll_out, tally_owners

PLANES = 8
PUCT, NOISE_SHARE = 1.0, 0.25
TASTE = tree.new_taste(puct=PUCT)


@compiled
def fill_planes(board: Board, planes: NDArray[np.float32]) -> None:
    """Own stones, the rival's, those of each in atari, the last move, being Black, a pass just played, and ones."""
    planes[:] = 0
    for row in range(board.side):
        for column in range(board.side):
            at = (row + 1) * STRIDE + column + 1
            if board.colour[at] != EMPTY:
                theirs = whole(board.colour[at] != board.mover)
                planes[theirs, row, column], planes[2 + theirs, row, column] = 1, in_atari(board, at)
            planes[4, row, column], planes[5, row, column] = at == board.last, board.mover == BLACK
            planes[6, row, column], planes[7, row, column] = board.passes > 0, 1


@compiled
def _gather(nodes: Nodes, taste: Any, roots: Boards, leaves: Boards, paths: Array, planes: Array) -> None:
    for index in range(len(leaves)):
        game, path = index % len(roots), paths[index, 1:]
        leaves[index] = roots[game]
        paths[index, 0] = tree.descend(nodes, game + 1, taste, path)
        for depth in range(1, paths[index, 0]):
            play(leaves[index], whole(nodes[path[depth]].move))
        fill_planes(leaves[index], planes[index])


@compiled
def _expand(nodes: Nodes, leaf: int, board: Board, logits: Array, faults: Array, noise: Array, at_root: bool) -> None:
    """Every legal move, with nothing known of it but the network's opinion."""
    highest, total, noise_total = logits.max(), 0.0, 1e-9
    for action in range(len(logits)):
        at = (action // board.side + 1) * STRIDE + action % board.side + 1 if action < len(logits) - 1 else PASS
        if at == PASS or (faults[at] if at_root else fault(board, at)) == LEGAL:
            child = nodes[tree.add_child(nodes, leaf, at)]
            child.prior, child.best = math.exp(logits[action] - highest) + 1e-9, noise[action] * at_root
            total, noise_total = total + child.prior, noise_total + child.best
    share = NOISE_SHARE * (noise_total > 1e-6)
    for index in range(nodes[leaf].first, nodes[leaf].first + nodes[leaf].children):
        child = nodes[index]
        child.prior, child.best = (1 - share) * child.prior / total + share * child.best / noise_total, 0


@compiled
def _settle(
    nodes: Nodes, leaves: Boards, paths: Array, logits: Array, values: Array, faults: Array, noise: Array,
    rollouts: float, notes: Any, dice: Dice,
) -> None:  # fmt: skip
    for index in range(len(leaves)):
        board, length, path, game = leaves[index], paths[index, 0], paths[index, 1:], index % len(faults)
        leaf, black_moves, value = path[length - 1], board.mover == BLACK, np.float64(values[index])
        share = 1.0 if is_over(board) else rollouts
        if not is_over(board) and nodes[leaf].children == 0 and tree.has_room(nodes, board.empties + 1):
            _expand(nodes, leaf, board, logits[index], faults[game], noise[game], length == 1)
        if share:
            notes.length = 0
            result = roll_out(board, notes, dice)
            value += share * ((result if black_moves else 1 - result) - value)
            tally_owners(board, notes)
        tree.back_up(nodes, path, length, 1 - value, True)


class Batch:
    """Room for so many leaves, which are shared out among the roots."""

    def __init__(self, roots: Boards, leaves: int) -> None:
        side = int(roots["side"][0])
        self._leaves, self._paths = np.zeros(leaves, roots.dtype), np.zeros((leaves, tree.DEEPEST), np.int64)
        self._planes, self._quiet = (
            np.zeros((leaves, PLANES, side, side), np.float32),
            np.zeros((len(roots), side**2 + 1)),
        )

    def simulate(
        self,
        nodes: Nodes,
        roots: Boards,
        faults: Array,
        judge: Judge,
        noise: Array | None,
        rollouts: float,
        notes: Any,
        dice: Dice,
    ) -> None:
        _gather(nodes, TASTE, roots, self._leaves, self._paths, self._planes)
        logits, values = (np.ascontiguousarray(part, np.float32) for part in judge(self._planes))
        noise = self._quiet if noise is None else noise
        _settle(nodes, self._leaves, self._paths, logits, values, faults, noise, float(rollouts), notes, dice)
