"""A search of one position, which can be run a little at a time, and the decisions that follow from it."""

import heapq
import math
from agents.search.simulators import Judge
import time
from typing import Any, NamedTuple

import numpy as np

from agents.search import tree
from game.worlds.go import guided, simulation
from game.worlds.go.analysis import Analysis, Option, Simulation, Twig
from game.worlds.go.playouts import new_dice
from game.worlds.go.points import BLACK, PASS, WHITE
from game.worlds.go.position import Position

CAPACITY = 2_000_000  # nodes: 72 MB, which is touched only as it fills
HOPELESS, ENOUGH_TO_RESIGN, ENOUGH_TO_COUNT, SETTLED = 0.04, 2000, 30, 0.6
TWIGS, LINE, BURST_POINTS = 60, 10, 12_000


class Guide(NamedTuple):
    """A trained agent, as a search uses it."""

    judge: Judge
    rollouts: float = 0.0
    most_simulations: float = math.inf  # 2 for one that plays its policy's first choice
    size: int | None = None  # if it knows only one board


class Search:
    def __init__(self, seed: int = 0, capacity: int = CAPACITY) -> None:
        self.nodes, self.dice = tree.new_tree(capacity), new_dice(seed)
        self.notes = simulation.new_notes()

    def begin(self, position: Position, rave: bool = True, informed: bool = True, guide: Guide | None = None) -> "Search":
        self.position, self.boards, self._guide = position, position.boards.repeat(2), guide
        self.boards["passes"] = min(1, position.board["passes"])  # even after the end, one can ask who owns what
        self.taste, notes = simulation.taste_for(rave, informed), self.notes
        notes["informed"], notes["faults"], notes["ownership"] = informed, position.faults(), 0
        notes["depth"] = notes["tallied"] = self.simulations = 0
        tree.clear(self.nodes)
        return self

    def run(self, count: int) -> None:
        if self._guide is None:
            self.notes["ripe"] = simulation.RIPE_AT_FIRST if self.simulations < simulation.AT_FIRST else simulation.RIPE
            simulation.simulate(self.nodes, self.taste, self.boards, self.notes, self.dice, count)
            self.simulations += count
            return
        root, faults, until = self.boards[:1], self.notes["faults"][None], self.simulations + count
        while self.simulations < until:
            leaves = min(until - self.simulations, 1 + self.simulations // 4, 12)
            rollouts = max(self._guide.rollouts, 1e-6)  # they say who owns what, even if the value ignores them
            guided.Batch(root, leaves).simulate(self.nodes, root, faults, self._guide.judge, None, rollouts, self.notes, self.dice)
            self.simulations += leaves

    @property
    def burst(self) -> int:
        """A number of simulations that takes a few milliseconds."""
        return 12 if self._guide else BURST_POINTS // self.position.game.size**2

    def think(self, simulations: float, seconds: float) -> "Search":
        """Until either is used up."""
        until = time.perf_counter() + seconds
        simulations = max(2, min(simulations, self._guide.most_simulations)) if self._guide else simulations
        while self.simulations < simulations:
            self.run(int(min(self.burst, simulations - self.simulations)))
            if time.perf_counter() >= until:
                break
        return self

    def choice(self) -> int | None:
        """A move, or None to resign. It passes once the game is settled and won, or the rival has passed and lost."""
        options = self._options(1)
        if not options:
            return PASS
        best, board, ownership = options[0], self.position.board, self._ownership()
        if self.simulations >= ENOUGH_TO_RESIGN and best.win_rate < HOPELESS and not board["passes"]:
            return None
        if not board["first_capture_wins"] and self.simulations >= ENOUGH_TO_COUNT:
            margin, owners = self.position.area(self.dead_stones())
            agreed = bool((ownership * owners >= SETTLED)[board["colour"] <= WHITE].all())
            ahead = margin > 0 if board["mover"] == BLACK else margin < 0
            lost = best.win_rate < HOPELESS
            if (agreed and (ahead or lost)) or (board["passes"] and self._sure(owners) and (ahead or lost)):
                return PASS
        return best.move

    def _sure(self, owners: Any) -> bool:
        """Whether counting now would give away no point that the playouts give to someone else."""
        return bool(((self._ownership() * owners >= SETTLED) | (owners == 0)).all()) and (
            abs(self._ownership()[owners == 0]) >= SETTLED
        ).sum() <= self.position.game.size // 3

    def dead_stones(self) -> list[int]:
        """The chains that the playouts mostly give to the other side."""
        board, ownership = self.position.board, self._ownership()
        stones = np.flatnonzero((board["colour"] == BLACK) | (board["colour"] == WHITE))
        kept, heads = ownership[stones] * np.where(board["colour"][stones] == BLACK, 1, -1), board["head"][stones]
        return stones[np.bincount(heads, kept, 1)[heads] < 0].tolist()

    def _ownership(self) -> Any:
        return (self.notes["ownership"] / max(1, self.notes["tallied"])).astype(np.float32)

    def _ranked(self, parent: int) -> list[int]:
        """Its children that have been visited, the most first. Ties go to the better score."""
        children = tree.children_of(self.nodes, parent)
        order = np.lexsort((-children["total"] - children["head_total"], -children["visits"]))
        return (self.nodes["first"][parent] + order[children["visits"][order] > 0]).tolist()

    def _options(self, most: int) -> tuple[Option, ...]:
        options = []
        for child in self._ranked(1)[:most]:
            node, line = self.nodes[child], [child]
            while len(line) < LINE and (onward := self._ranked(line[-1])):
                line.append(onward[0])
            moves = tuple(self.nodes["move"][line].tolist())
            options.append(Option(moves[0], int(node["visits"]), float(node["total"] / node["visits"]), float(node["prior"]), moves))
        return tuple(options)

    def _twigs(self) -> tuple[Twig, ...]:
        """The most visited nodes, and the path of the last simulation."""
        path, twigs = set(self.notes["path"][: self.notes["depth"]].tolist()), list[Twig]()
        waiting = [(0.0, 1, -1, self.position.board["mover"] != BLACK)]
        while waiting and len(twigs) < TWIGS:
            _rank, index, parent, blacks = heapq.heappop(waiting)
            node = self.nodes[index]
            rate = float(node["total"] / max(1, node["visits"]))
            twigs.append(Twig(parent, int(node["move"]), int(node["visits"]), rate if blacks else 1 - rate, index in path))
            for place, child in enumerate(self._ranked(index)):
                if place < 8 or child in path:
                    rank = -np.inf if child in path and len(path) < TWIGS // 4 else -float(self.nodes["visits"][child])
                    heapq.heappush(waiting, (rank, child, len(twigs) - 1, not blacks))
        return tuple(twigs)

    def analysis(self, options: int = 24) -> Analysis:
        found = self._options(options)
        rate = found[0].win_rate if found else 0.5
        rate = rate if self.position.board["mover"] == BLACK else 1 - rate
        return Analysis(self.simulations, int(self.nodes["first"][0]) - 1, rate, found, self._ownership(), self._twigs())

    def last_simulation(self) -> Simulation:
        notes = self.notes
        moves, expanded = tuple(notes["moves"][: notes["length"]].tolist()), bool(notes["expanded"])
        return Simulation(moves, int(notes["depth"]) - 1 - expanded, expanded, float(notes["result"]))
