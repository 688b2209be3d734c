"""What a study of many seeds asks and finds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.runs.presets import Entrant, Study
from game.runs.record import Recipe


@dataclass(frozen=True)
class Enquiry:
    recipe: Recipe  # each entrant changes its agent, and some of its settings
    study: Study


@dataclass(frozen=True, eq=False)
class Band:
    entrant: Entrant
    name: str  # of the agent
    mean: NDArray[np.float64]  # by episode
    quartiles: NDArray[np.float64]  # the lower and the upper
    figure: float | None  # to set beside the book's

    @property
    def agrees(self) -> bool:
        return (
            self.figure is not None
            and self.entrant.book is not None
            and abs(self.figure - self.entrant.book) <= self.entrant.within
        )
