"""What networks learn from, in the form in which it is saved."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from learners.images.ink import PEN

MOST_PICTURES, MOST_CLASSES, MOST_POINTS = 20_000, 100, 20_000


class Album(Struct, frozen=True, eq=False, tag="album", tag_field="kind"):
    """Square pictures in classes."""

    names: tuple[str, ...]
    pixels: NDArray[np.uint8]  # (pictures, rows, columns) of ink
    labels: NDArray[np.int64]
    hues: NDArray[np.float32]  # the colour of each one's ink: red against green, and blue against yellow
    pen: float = PEN  # the width of its lines, as a share of the side
    ready_made: bool = False  # so its names are translated

    def __len__(self) -> int:
        return len(self.labels)

    def is_sound(self) -> bool:
        count, shape = self.labels.size, self.pixels.shape
        shaped = len(shape) == 3 and shape[0] == count and shape[1] == shape[2] > 0 and self.hues.shape == (count, 2)
        typed = (self.pixels.dtype, self.labels.dtype, self.hues.dtype) == (np.uint8, np.int64, np.float32)
        named = self.labels.ndim == 1 and np.isin(self.labels, range(len(self.names))).all()
        return shaped and typed and bool(named and np.isfinite(self.hues).all()) and 0 < self.pen < 1


def album_of(names: tuple[str, ...], pictures: Any, labels: Any, **traits: Any) -> Album:
    """From colourless pictures whose ink runs from 0 to 1."""
    pixels = (np.clip(pictures, 0, 1) * 255).round().astype(np.uint8)
    return Album(names, pixels, np.array(labels, np.int64), np.zeros((len(pixels), 2), np.float32), **traits)


class Spray(Struct, frozen=True, eq=False, tag="spray", tag_field="kind"):
    points: NDArray[np.float32]  # in the unit square

    def __len__(self) -> int:
        return len(self.points)

    def is_sound(self) -> bool:
        return self.points.shape[1:] == (2,) and self.points.dtype == np.float32 and bool((abs(self.points) < 2).all())


Material = Album | Spray
