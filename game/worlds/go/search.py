"""A search of one position, which can be run a little at a time, and the decisions that follow from it."""

import heapq
import math
import time
from typing import Any, NamedTuple

import numpy as np

from agents.search import tree
from agents.search.simulators import Judge
from game.worlds.go import ending, guided, simulation
from game.worlds.go.analysis import Analysis, Option, Simulation, Twig
from game.worlds.go.playouts import new_dice
from game.worlds.go.points import BLACK, PASS
from game.worlds.go.position import Position
from learners.wording import N_, InputError

CAPACITY = 2_000_000  # nodes: 72 MB, which is touched only as it fills
HOPELESS, ENOUGH_TO_GIVE_UP = 0.04, 2000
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

    def begin(
        self, position: Position, rave: bool = True, informed: bool = True, guide: Guide | None = None
    ) -> "Search":
        if guide and guide.size not in (None, position.game.size):
            raise InputError(N_("this agent knows only a board of {size}"), size=guide.size)
        self.position, self.boards, self.guide = position, position.boards.repeat(2), guide
        self.boards["passes"] = min(1, position.board["passes"])  # even after the end, one can ask who owns what
        self.taste, notes = simulation.taste_for(rave, informed), self.notes
        notes["informed"], notes["faults"], notes["ownership"] = informed, position.faults(), 0
        notes["depth"] = notes["tallied"] = self.simulations = 0
        tree.clear(self.nodes)
        return self

    def run(self, count: int) -> None:
        if self.guide is None:
            self.notes["ripe"] = simulation.RIPE_AT_FIRST if self.simulations < simulation.AT_FIRST else simulation.RIPE
            simulation.simulate(self.nodes, self.taste, self.boards, self.notes, self.dice, count)
            self.simulations += count
            return
        root, faults, until = self.boards[:1], self.notes["faults"][None], self.simulations + count
        while self.simulations < until:
            leaves = min(until - self.simulations, 1 + self.simulations // 4, 12)
            rollouts = max(self.guide.rollouts, 1e-6)  # they say who owns what, even if the value ignores them
            guided.Batch(root, leaves).simulate(
                self.nodes, root, faults, self.guide.judge, None, rollouts, self.notes, self.dice
            )
            self.simulations += leaves

    @property
    def burst(self) -> int:
        """A number of simulations that takes a few milliseconds."""
        return 12 if self.guide else BURST_POINTS // self.position.game.size**2

    def affordable(self, simulations: Any) -> Any:
        return max(2, min(simulations, self.guide.most_simulations)) if self.guide else simulations

    def think(self, simulations: float, seconds: float) -> "Search":
        """Until either is used up."""
        until = time.perf_counter() + seconds
        simulations = self.affordable(simulations)
        while self.simulations < simulations:
            self.run(int(min(self.burst, simulations - self.simulations)))
            if time.perf_counter() >= until:
                break
        return self

    def choice(self) -> int | None:
        """A move, or None to resign. It passes to win once the rival has passed, or nothing is left to fight for."""
        position, options = self.position, self._options(2)
        if not options or position.board["first_capture_wins"]:
            return options[0].move if options else PASS
        best, rival_passed = options[0], bool(position.board["passes"])
        if (rival_passed or ending.is_settled(self._ownership(), position)) and ending.passing_wins(position):
            return PASS
        if self.simulations >= ENOUGH_TO_GIVE_UP and best.win_rate < HOPELESS:
            return PASS if rival_passed else None
        # The tree counts dead stones as alive, so it may think that a pass wins when it does not.
        return options[-1].move if best.move == PASS and rival_passed else best.move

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
            options.append(Option(moves[0], int(node["visits"]), float(node["total"] / node["visits"]), moves))
        return tuple(options)

    def _twigs(self) -> tuple[Twig, ...]:
        """The most visited nodes, and the path of the last simulation."""
        path, twigs = set(self.notes["path"][: self.notes["depth"]].tolist()), list[Twig]()
        waiting = [(0.0, 1, -1)]
        while waiting and len(twigs) < TWIGS:
            _rank, index, parent = heapq.heappop(waiting)
            node = self.nodes[index]
            twigs.append(Twig(parent, int(node["move"]), int(node["visits"]), index in path))
            for place, child in enumerate(self._ranked(index)):
                if place < 8 or child in path:
                    rank = -np.inf if child in path and len(path) < TWIGS // 4 else -float(self.nodes["visits"][child])
                    heapq.heappush(waiting, (rank, child, len(twigs) - 1))
        return tuple(twigs)

    @property
    def win_rate(self) -> float:
        """Black's, after the favourite move."""
        rate = next((option.win_rate for option in self._options(1)), 0.5)
        return rate if self.position.board["mover"] == BLACK else 1 - rate

    def analysis(self, options: int = 24) -> Analysis:
        return Analysis(
            self.simulations,
            int(self.nodes["first"][0]) - 1,
            self.win_rate,
            self._options(options),
            self._ownership(),
            self._twigs(),
        )

    def walk(self) -> Simulation:
        """One simulation to be shown, which expands whatever leaf it reaches."""
        notes = self.notes
        notes["ripe"], self.simulations = 1, self.simulations + 1
        simulation.simulate(self.nodes, self.taste, self.boards, notes, self.dice, 1)
        moves, expanded = tuple(notes["moves"][: notes["length"]].tolist()), bool(notes["expanded"])
        return Simulation(moves, int(notes["depth"]) - 1 - expanded, expanded, float(notes["result"]))
