"""An agent's numbers for every state of a small world, beside the exact ones, and against a book's."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agents.protocol import Survey
from game.runs.presets import Book
from game.worlds.classroom import level as tiles
from game.worlds.classroom.level import Level
from learners.protocol import Explanation, Gauge
from learners.wording import N_

PASS_MARK = 0.95
OPTIMALITY = Gauge(
    "optimality",
    N_("Way to the optimum"),
    N_("What his best play would score: 0 is always listening, and 1 is the best there is. The dashed line is a pass."),
)
VALUE_ERROR = Gauge(
    "value_error",
    N_("Error in his values"),
    N_("Their root mean square distance from the exact ones, over the states that he can reach."),
)
PATH = Gauge(
    "path",
    N_("Steps on his best path"),
    N_("How long an episode would last if he never explored. The count stops at 200, or later in a large maze."),
)
REGRET = Gauge("regret", N_("Lost on each pull"), N_("How much less his favourite machine pays than the best one."))
GAUGES = {gauge.key: gauge for gauge in (OPTIMALITY, VALUE_ERROR, PATH, REGRET)}


@dataclass(frozen=True, eq=False)
class Marksheet:
    """Its arrays have a row for each true state."""

    survey: Survey
    explanation: Explanation | None
    seen: NDArray[np.int64]  # what the agent observes in each
    exact: NDArray[np.float64] | None = None
    rewards: NDArray[np.float64] | None = None  # the mean for each action, or NaN where it is barred
    reachable: NDArray[np.bool_] | None = None
    hints: tuple[str, ...] = ()


def grid_values(level: Level, values: NDArray[np.float64], settings: dict[str, float]) -> NDArray[np.float64]:
    """A value for each cell: NaN for a wall, and for a goal or a pit what it pays, as textbooks print them."""
    grid, shown = np.array([list(row) for row in level.tiles]), values[: level.cells].reshape(level.shape).astype(float)
    shown[grid == tiles.GOAL], shown[np.isin(grid, (tiles.PIT, tiles.CLIFF))] = (
        settings["world.goal"],
        settings["world.pit"],
    )
    shown[np.isin(grid, tiles.SOLID)] = np.nan
    return shown


def matches(book: Book, level: Level, survey: Survey, settings: dict[str, float]) -> tuple[int, int]:
    """How many of the book's numbers these agree with, to its printed digits, and of how many."""
    if book.q:
        ours = np.full(np.shape(book.q), np.nan) if survey.q is None else survey.q
    else:
        ours = grid_values(level, survey.values, settings)
    theirs = np.array(book.q or book.values, float)
    if book.q and survey.q is not None:
        theirs[~np.isfinite(survey.q)] = np.nan  # a barred move has no number to get right
    return int((abs(ours - theirs) <= 0.5 * 10.0**-book.decimals + book.within + 1e-9).sum()), int(
        np.isfinite(theirs).sum()
    )
