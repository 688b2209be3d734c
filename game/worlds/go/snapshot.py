"""One moment of the first game of a training run."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Snapshot:
    size: int
    colours: NDArray[np.uint8]  # by point
    last: int
    agent: int  # its colour
    opponent: str  # a title
    result: float | None  # for the agent, once the game is over
