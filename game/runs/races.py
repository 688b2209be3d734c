"""What a race asks of each of its runners, and what they answer."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from game.runs.record import Recipe

STEPS, SECONDS = 0, 1  # the columns of a lap's curves, before the value
POINTS = 120  # along a band


@dataclass(frozen=True)
class Course:
    """The same for every runner. Each seed is run until it has used `length` of its `unit`."""

    seeds: int
    length: float
    unit: int = STEPS


@dataclass(frozen=True)
class Enter:
    revision: int
    recipe: Recipe  # its seed is the first
    course: Course


@dataclass(frozen=True, eq=False)
class Lap:
    """One seed's run, as far as it has got."""

    revision: int
    number: int
    used: tuple[int, float]  # steps, and CPU seconds
    curves: dict[str, NDArray[np.float64]] = field(default_factory=dict)
    solved_at: tuple[int, float] | None = None
    finished: bool = False
    diverged: bool = False

    def final(self, measure: str) -> float | None:
        """The mean over the last tenth."""
        curve = self.curves.get(measure)
        return None if curve is None else float(curve[curve[:, STEPS] >= 0.9 * curve[-1, STEPS], -1].mean())


def band(laps: list[Lap], measure: str, unit: int) -> NDArray[np.float64]:
    """Rows of a place, and the mean, the least and the greatest of the seeds, as far as all of them have got."""
    curves = [lap.curves[measure] for lap in laps if measure in lap.curves]
    if not curves:
        return np.zeros((0, 4))
    ends = [lap.used[unit] for lap in laps if not lap.diverged]  # one that diverged stays at its last value
    places = np.linspace(max(curve[0, unit] for curve in curves), min(ends or [curves[0][-1, unit]]), POINTS)
    values = np.array([np.interp(places, curve[:, unit], curve[:, -1]) for curve in curves])
    return np.column_stack((places, values.mean(axis=0), values.min(axis=0), values.max(axis=0)))
