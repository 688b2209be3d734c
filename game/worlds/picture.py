"""One moment of a world that draws itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from learners.wording import Phrase


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: NDArray[np.uint8] | Phrase  # rows, columns and colours, or else why there are none
    actions: tuple[str, ...]  # their names
