"""Many games at once, for training. An action is a point's place in reading order from the bottom, or lastly a pass."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.search import tree
from agents.search.native import compiled
from agents.search.simulators import Array, Found, Judge
from game.worlds.go import guided, rules, simulation
from game.worlds.go.playouts import Dice, new_dice, quick_move
from game.worlds.go.points import BLACK, LEGAL, PASS, POINTS, board_points
from game.worlds.go.rules import Boards

LONGEST = 4  # times the number of points. A game that lasts longer is counted as it stands.
MOST_NODES = 1_000_000


@compiled
def _play(boards: Boards, histories: Array, faults: Array, moves: Array, results: Array) -> None:
    owners = np.zeros(POINTS, np.int8)
    for game in range(len(boards)):
        board = boards[game]
        if moves[game] >= 0:
            rules.play(board, moves[game])
            histories[game, board.moves] = board.hash
            rules.find_faults(board, histories[game, : board.moves + 1], faults[game])
            if rules.is_over(board) or board.moves + 1 == histories.shape[1]:
                results[game] = rules.black_wins(board, owners)


@compiled
def _planes(boards: Boards, planes: Array) -> None:
    for game in range(len(boards)):
        guided.fill_planes(boards[game], planes[game])


@compiled
def _quick_moves(boards: Boards, faults: Array, informed: Array, dice: Dice, moves: Array) -> None:
    """Where `informed` is 0 or 1. One that superko forbids is drawn again."""
    for game in range(len(boards)):
        for _ in range(20 if informed[game] >= 0 else 0):
            move = quick_move(boards[game], informed[game], dice)
            moves[game] = move if faults[game, move] == LEGAL else PASS
            if moves[game] == move:
                break


@compiled
def _read_root(nodes: tree.Nodes, root: int, found: Array) -> None:
    for index in range(nodes[root].first, nodes[root].first + nodes[root].children):
        child = nodes[index]
        found[0, child.move], found[2, child.move] = child.visits, child.prior
        found[1, child.move] = child.total / max(child.visits, 1)


class GoTable:
    """It meets `agents.search.simulators.Table`."""

    def __init__(self, count: int, size: int, komi: float, first_capture_wins: bool, seed: int) -> None:
        self.count, self.size, self._rules = count, size, (size, komi, first_capture_wins)
        self.points = np.array([*board_points(size), PASS])
        self.actions = np.zeros(POINTS, np.int64)
        self.actions[self.points] = range(len(self.points))
        self._blank, self._blank_faults = rules.new_boards(1, *self._rules), np.zeros(POINTS, np.uint8)
        rules.find_faults(self._blank[0], np.zeros(0, np.int64), self._blank_faults)
        self.boards, self.faults = self._blank.repeat(count), np.tile(self._blank_faults, (count, 1))
        self._histories = np.zeros((count, LONGEST * size**2 + 1), np.int64)
        self._nodes, self._notes, self._dice = tree.new_tree(MOST_NODES), simulation.new_notes(), new_dice(seed)

    def like(self, count: int, seed: int) -> "GoTable":
        return GoTable(count, *self._rules, seed)

    def copy_of(self, game: int) -> "GoTable":
        table = self.like(1, int(self._dice[0]))
        table.boards[0], table.faults[0], table._histories[0] = (
            self.boards[game],
            self.faults[game],
            self._histories[game],
        )
        return table

    @property
    def movers(self) -> Array:
        return self.boards["mover"] - BLACK

    @property
    def masks(self) -> Array:
        return self.faults[:, self.points] == LEGAL

    def planes(self) -> Array:
        planes = np.zeros((self.count, guided.PLANES, self.size, self.size), np.float32)
        _planes(self.boards, planes)
        return planes

    def restart(self, games: NDArray[np.bool_]) -> None:
        self.boards[games], self.faults[games] = self._blank, self._blank_faults

    def play(self, actions: Array) -> Array:
        moves, results = np.where(actions < 0, -1, self.points[actions]), np.full(self.count, np.nan)
        if self.faults[np.arange(self.count), moves.clip(0)].any():
            raise ValueError("an action that the mask bars was taken")
        _play(self.boards, self._histories, self.faults, moves, results)
        return results

    def quick_actions(self, informed: Array) -> Array:
        """A playout's move in each game where `informed` is 0 or 1, and elsewhere −1."""
        moves = np.zeros(self.count, np.int64)
        _quick_moves(self.boards, self.faults, informed.astype(np.int64), self._dice, moves)
        return np.where(informed < 0, -1, self.actions[moves])

    def search(self, simulations: Any, rave: bool = True, informed: bool = True) -> Found:
        """`simulations` may differ from game to game."""
        found, notes, counts = np.zeros((self.count, 3, POINTS)), self._notes, np.broadcast_to(simulations, self.count)
        taste, notes["informed"], notes["ripe"] = (
            simulation.taste_for(rave, informed),
            informed,
            simulation.RIPE_AT_FIRST,
        )
        for game in counts.nonzero()[0].tolist():
            tree.clear(self._nodes)
            notes["faults"] = self.faults[game]
            simulation.simulate(self._nodes, taste, self.boards[[game, game]], notes, self._dice, int(counts[game]))
            _read_root(self._nodes, 1, found[game])
        return Found(*found[..., self.points].swapaxes(0, 1))

    def search_with(self, judge: Judge, simulations: int, noise: Array | None = None, rollouts: float = 0) -> Found:
        width = min(1 + simulations // 16, max(1, 32 // self.count))  # few games leave room for several leaves of each
        tree.clear(self._nodes, self.count)
        self._notes["informed"], found = True, np.zeros((self.count, 3, POINTS))
        roots, leaves = guided.Batch(self.boards, self.count), guided.Batch(self.boards, width * self.count)
        for batch in (roots, *[leaves] * ((simulations - 1) // width)):
            batch.simulate(self._nodes, self.boards, self.faults, judge, noise, rollouts, self._notes, self._dice)
        for game in range(self.count):
            _read_root(self._nodes, game + 1, found[game])
        return Found(*found[..., self.points].swapaxes(0, 1))
