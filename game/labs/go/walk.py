"""One simulation, shown in its four phases."""

import numpy as np

from game.labs.go.goban import Goban
from game.labs.go.match import Match
from game.runs.go.messages import Walked
from game.ui.language import _
from game.worlds.go.analysis import Analysis
from game.worlds.go.points import BLACK, PASS, WHITE
from learners.wording import N_

PHASES = (N_("Select"), N_("Expand"), N_("Roll out"), N_("Back up"))
SELECT, EXPAND, ROLL_OUT, BACK_UP = range(4)
ROLL_OUT_SECONDS = 1.6


class Walk:
    def __init__(self, match: Match) -> None:
        self._match, self.phase, self._since = match, SELECT, 0.0

    def step(self, now: float) -> None:
        match = self._match
        match.paused, self._since = True, now
        if match.walked and self.phase < BACK_UP:
            self.phase += 1
        else:
            match.analysis = match.walked.analysis if match.walked else match.analysis
            self.phase, match.walked = SELECT, None
            match.walk()

    def analysis(self, walked: Walked) -> Analysis:
        """Its numbers change only as it is backed up."""
        return walked.analysis if self.phase == BACK_UP else self._match.analysis or walked.analysis

    def words(self, walked: Walked) -> str:
        simulation = walked.simulation
        if self.phase == SELECT:
            words = _("From the root, it follows the most promising child until the tree ends. Moves so far: {count}.")
            return words.format(count=simulation.in_tree)
        if self.phase == EXPAND and simulation.expanded:
            return _("The leaf gets a child for each move, and one of them is tried.")
        if self.phase == EXPAND:
            return _("The game is over at this leaf, or the tree is full, so it gets no children.")
        winner = (
            _("Black wins") if simulation.result == 1 else _("White wins") if simulation.result == 0 else _("A draw")
        )
        if self.phase == ROLL_OUT:
            words = _("It plays quick moves to the end of the game, {count} of them. {winner}.")
            return words.format(count=len(simulation.moves) - simulation.in_tree - simulation.expanded, winner=winner)
        return _("{winner}: each node on the path gets one more visit, and the winner's get a win.").format(
            winner=winner
        )

    def draw(self, goban: Goban, walked: Walked, now: float) -> None:
        simulation, mover = walked.simulation, self._match.mover
        count = simulation.in_tree + simulation.expanded * (self.phase > SELECT)
        if self.phase == ROLL_OUT:
            played = round(float(np.interp(now - self._since, (0, ROLL_OUT_SECONDS), (count, len(simulation.moves)))))
            goban.draw(walked.boards[played], simulation.moves[played - 1] if played else PASS)
        elif self.phase == BACK_UP:
            goban.draw(walked.boards[0])
            goban.draw_options(walked.analysis.options)
            for at in simulation.moves[:1] if simulation.moves[:1] != (PASS,) else ():
                goban.ring(at, goban.canvas.colours.bad, 0.54)
        else:
            goban.draw(walked.boards[count])
            standing = [at if walked.boards[count][at] in (BLACK, WHITE) else PASS for at in simulation.moves[:count]]
            goban.number(standing, mover, ghosts=False)
            if self.phase == EXPAND and simulation.expanded and standing[-1] != PASS:
                goban.ring(standing[-1], goban.canvas.colours.bad, 0.54)
