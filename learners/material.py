"""What networks learn from, in the form in which it is saved."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from learners.images.ink import PEN

MOST_PICTURES, MOST_CLASSES, MOST_POINTS, MOST_NODES = 20_000, 100, 20_000, 200
WEB_LABELS = "ABC"


class Album(Struct, frozen=True, eq=False, tag="album", tag_field="kind"):
    """Square pictures in classes."""

    names: tuple[str, ...]
    pixels: NDArray[np.uint8]  # (pictures, rows, columns) of ink
    labels: NDArray[np.int64]
    hues: NDArray[np.float32]  # the colour of each one's ink: red against green, and blue against yellow
    pen: float = PEN  # the width of its lines, as a share of the side
    ready_made: bool = False  # so its names are translated
    spares: "Album | None" = None  # other ways of drawing the same classes, for augmentation

    def __len__(self) -> int:
        return len(self.labels)

    def is_sound(self) -> bool:
        count, shape = self.labels.size, self.pixels.shape
        shaped = len(shape) == 3 and shape[0] == count and shape[1] == shape[2] > 0 and self.hues.shape == (count, 2)
        typed = self.pixels.dtype == np.uint8 and self.labels.dtype == np.int64 and self.hues.dtype == np.float32
        named = self.labels.ndim == 1 and np.isin(self.labels, range(len(self.names))).all()
        shaped &= self.spares is None or (self.spares.is_sound() and self.spares.names == self.names)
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


class Corpus(Struct, frozen=True, eq=False, tag="corpus", tag_field="kind"):
    text: str

    def __len__(self) -> int:
        return len(self.text)

    def is_sound(self) -> bool:
        return True


class Web(Struct, frozen=True, eq=False, tag="web", tag_field="kind"):
    """A graph. A label is an index into WEB_LABELS, or −1."""

    places: NDArray[np.float32]  # in the unit square
    edges: NDArray[np.int64]
    labels: NDArray[np.int64]  # that it is told
    truth: NDArray[np.int64]  # that it is marked against

    def __len__(self) -> int:
        return len(self.places)

    def is_sound(self) -> bool:
        if not Spray(self.places).is_sound() or len(self) > MOST_NODES or self.edges.shape[1:] != (2,):
            return False
        labelled = all(
            part.shape == (len(self),) and np.isin(part, range(-1, len(WEB_LABELS))).all()
            for part in (self.labels, self.truth)
        )
        typed = all(part.dtype == np.int64 for part in (self.edges, self.labels, self.truth))
        return labelled and typed and bool(np.isin(self.edges, range(len(self))).all())


class Ratings(Struct, frozen=True, eq=False, tag="ratings", tag_field="kind"):
    items: tuple[str, ...]
    stars: NDArray[np.uint8]  # people down and items across, from 1 to 5, or 0 for a gap

    def __len__(self) -> int:
        return int(np.count_nonzero(self.stars))

    def is_sound(self) -> bool:
        shaped = self.stars.shape[1:] == (len(self.items),) and max(self.stars.shape) <= MOST_NODES
        return shaped and self.stars.dtype == np.uint8 and bool((self.stars <= 5).all())


Material = Album | Spray | Corpus | Web | Ratings
