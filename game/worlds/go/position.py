"""A game replayed by the rules: what stands on the board, what may be played, and who leads."""

from collections.abc import Callable, Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from game.worlds.go import rules
from game.worlds.go.game import Game, Stone
from game.worlds.go.points import BLACK, EMPTY, KO, OCCUPIED, PASS, POINTS, WHITE, board_points, name_of
from learners.wording import N_, InputError


class Position:
    """Other rules allow suicide and some repetitions, so a replay refuses only a move on a stone, or a retaken ko."""

    def __init__(self, game: Game, before_each: Callable[[rules.Board], None] | None = None) -> None:
        self.game, self._points = game, np.array(board_points(game.size))
        self.boards = rules.new_boards(1, game.size, game.komi, game.first_capture_wins)
        self.board = self.boards[0]
        self._set_up(game.setup)
        self.board["mover"], self._history = game.first, [int(self.board["hash"])]
        for number, turn in enumerate(game.turns, 1):
            self._set_up(turn.setup)
            self.give_turn(turn.colour)
            if turn.at != PASS and (fault := rules.fault(self.board, turn.at)) in (OCCUPIED, KO):
                template = (
                    N_("move {number}, at {name}, is on a stone")
                    if fault == OCCUPIED
                    else N_("move {number}, at {name}, takes back a ko at once")
                )
                raise InputError(template, number=number, name=name_of(turn.at))
            if before_each:
                before_each(self.board)
            rules.play(self.board, turn.at)
            self._history.append(int(self.board["hash"]))

    def give_turn(self, colour: int) -> None:
        if colour != self.board["mover"]:
            self.board["mover"], self.board["ko"] = colour, PASS

    def faults(self) -> NDArray[np.uint8]:
        faults = np.zeros(POINTS, np.uint8)
        rules.find_faults(self.board, np.array(self._history, np.int64), faults)
        return faults

    @property
    def is_over(self) -> bool:
        return rules.is_over(self.board)

    def area(self, dead: Collection[int] = ()) -> tuple[float, NDArray[np.int8]]:
        """Black's lead with the komi, once the dead stones are off, and each point's owner."""
        owners = np.zeros(POINTS, np.int8)
        return rules.count_area(self._with((EMPTY, at) for at in dead)[0], owners), owners

    def _set_up(self, stones: Collection[Stone]) -> None:
        if stones:
            self.boards[:] = self._with(stones)

    def _with(self, stones: Iterable[Stone]) -> rules.Boards:
        """Chains cannot be taken apart, so it is built anew."""
        colours, boards = self.board["colour"].copy(), rules.new_boards(1, self.game.size, self.game.komi)
        for colour, at in stones:
            colours[at] = colour
        for name in ("mover", "moves", "prisoners", "first_capture_wins"):
            boards[name] = self.board[name]
        for at in np.flatnonzero((colours == BLACK) | (colours == WHITE)).tolist():
            rules.put(boards[0], at, int(colours[at]))
        return boards
