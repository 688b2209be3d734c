"""The worker behind the Go board. It replays the game, searches a little at a time, and says what it sees."""

import math
import time
from functools import lru_cache
from importlib import import_module
from multiprocessing.connection import Connection

import numpy as np

from game.runs.go import messages as say
from game.runs.messages import Refused
from game.worlds.go import playouts, rules, simulation
from game.worlds.go.ending import dead_stones
from game.worlds.go.game import Game, result_of
from game.worlds.go.points import BLACK, PASS, WHITE, point
from game.worlds.go.position import Position
from game.worlds.go.search import ENOUGH_TO_GIVE_UP, Guide, Search
from learners.wording import InputError

TELL_SECONDS, REST_SECONDS = 0.07, 0.01
RATING_BURSTS, FIRST_LOOK = 4, 2000  # after that many simulations, the graph comes before a deeper look


@lru_cache(4)
def _guide(network: say.Trained | str) -> Guide | None:
    guides = import_module("game.runs.go.guides")  # it loads torch, which a plain search does not need
    return guides.guide_of(guides.shipped(network) if isinstance(network, str) else network)


class Thinker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, seed = pipe, pipe.recv()
        self._search, self._referee = Search(seed), Search(seed + 1, capacity=100_000)
        self._asked: say.Ponder | None = None
        self._unrated: list[int] = []
        self._held = self._searching = False
        self._began = self._told = 0.0

    def serve(self) -> None:
        self._compile()
        wait: float | None = None
        while True:
            if not self._pipe.poll(wait):
                wait = self._work()
                continue
            match self._pipe.recv():
                case say.Ponder() as asked:
                    self._begin(asked)
                case say.Hold(on):
                    self._held = on
                case say.Walk() if self._asked:
                    self._walk(self._asked)
            wait = 0

    def _compile(self) -> None:
        """Part by part, so as to show progress. After the first launch numba has it all on disk."""
        self._pipe.send(say.Compiling(0.15))
        position = Position(Game(5).after(point(2, 2)))
        self._pipe.send(say.Compiling(0.35))
        search = self._search.begin(position)
        self._pipe.send(say.Compiling(0.45))
        playouts.quick_move(position.board, np.int64(1), playouts.new_dice(0))
        self._pipe.send(say.Compiling(0.65))
        simulation.roll_out(position.boards.copy()[0], search.notes, playouts.new_dice(0))
        self._pipe.send(say.Compiling(0.75))
        self._referee.begin(position).think(2, math.inf)
        dead_stones(position)

    def _begin(self, asked: say.Ponder) -> None:
        try:
            Position(asked.game)
            position, brain = Position(asked.game.up_to(asked.cursor)), asked.brain
            ending = self._ending(position, asked.dead) if position.is_over else None
            board = position.board
            prisoners = int(board["prisoners"][BLACK]), int(board["prisoners"][WHITE])
            self._pipe.send(
                say.Seen(
                    asked.revision, board["colour"].copy(), board["head"].copy(), position.faults(), prisoners, ending
                )
            )
            guide = None if brain.network is None else _guide(brain.network)
            self._search.begin(position, brain.rave, brain.informed, guide)
        except InputError as error:
            self._pipe.send(Refused(asked.revision, error.phrase))
            self._asked = None
            return
        self._asked, self._unrated, self._searching = asked, list(asked.unrated), ending is None
        self._began = self._told = time.perf_counter()

    def _ending(self, position: Position, dead: frozenset[int] | None) -> say.Ending:
        board = position.board
        if board["first_capture_wins"] and (lead := board["prisoners"][BLACK] - board["prisoners"][WHITE]):
            return say.Ending(frozenset(), np.zeros_like(board["colour"], np.int8), "B+" if lead > 0 else "W+")
        if dead is None:
            dead = frozenset(() if board["first_capture_wins"] else dead_stones(position))
        margin, owners = position.area(dead)
        return say.Ending(dead, owners, result_of(margin))

    def _work(self) -> float | None:
        """A little of whatever is most pressing. Says how long it can then rest."""
        asked, search = self._asked, self._search
        if asked is None:
            return None
        if self._searching and not self._held:
            budget = search.affordable(asked.brain.simulations)
            share = min(1, (time.perf_counter() - self._began) / asked.seconds) if asked.seconds else 1
            due = math.ceil(budget ** min(1, 1.3 * share))  # slowly at first, so that the tree is seen to grow
            if search.simulations < due and not (
                self._unrated and asked.seconds is None and search.simulations > FIRST_LOOK
            ):
                search.run(min(search.burst, due - search.simulations))
                self._tell(asked, done=search.simulations >= budget and share == 1)
                return 0
            self._tell(asked, done=share == 1 and search.simulations >= budget)
        if self._unrated:
            self._rate(asked, self._unrated.pop())
            return 0
        return REST_SECONDS if self._searching and not self._held else None

    def _tell(self, asked: say.Ponder, done: bool) -> None:
        if done or time.perf_counter() > self._told + TELL_SECONDS:
            self._searching, self._told = not done, time.perf_counter()
            move = self._decide() if done and asked.seconds is not None else None
            self._pipe.send(say.Thought(asked.revision, self._search.analysis(), move))

    def _decide(self) -> int:
        """Even a weak player knows when it has lost, so that a person who passes need not watch it fill the board."""
        position = self._search.position
        if (
            position.board["passes"]
            and self._referee.begin(position).think(ENOUGH_TO_GIVE_UP, math.inf).choice() == PASS
        ):
            return PASS
        move = self._search.choice()
        return say.RESIGN if move is None else move

    def _rate(self, asked: say.Ponder, cursor: int) -> None:
        referee = self._referee.begin(Position(asked.game.up_to(cursor)))
        referee.run(RATING_BURSTS * referee.burst)
        self._pipe.send(say.Rated(asked.revision, cursor, referee.win_rate))

    def _walk(self, asked: say.Ponder) -> None:
        search = self._search
        if search.guide:  # only a plain search has a playout of its own to show
            search.begin(search.position, asked.brain.rave, asked.brain.informed)
        walked, board = search.walk(), search.boards[:1].copy()[0]
        boards = [board["colour"].copy()]
        for move in walked.moves:
            rules.play(board, move)
            boards.append(board["colour"].copy())
        self._pipe.send(say.Walked(asked.revision, walked, np.array(boards), search.analysis()))
