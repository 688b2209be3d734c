"""The places in a tile that answer to the mouse."""

from typing import Literal, NamedTuple

from game.ui.layout import Box
from learners.tiles import Place


class Spot(NamedTuple):
    """A click picks its `place`. Dragging and pointing give where the mouse is in it, from 0 to 1."""

    box: Box
    use: Literal["click", "drag", "point", "edit"]
    place: Place = (0, 0)
