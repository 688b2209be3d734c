"""Any picture as ink on a blank ground, framed as the pad frames a drawing."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from learners.images.ink import ALBUM_SIDE, FRAME, PEN
from learners.pictures import Array

WORKING_SIDE, FINE_SIDE = 256, 3 * ALBUM_SIDE
FAINTEST, GRAIN = 0.04, 0.25  # less contrast is a blank page; less of its strongest ink is the paper's grain


class Tracing(NamedTuple):
    ink: Array
    hue: tuple[float, float]
    pen: float


def _span(weights: Array) -> slice:
    """All but stray specks."""
    first, last = weights.cumsum().searchsorted(np.array([0.002, 0.998]) * weights.sum())
    return slice(first, last + 1)


def _contrast(colours: Array) -> Array:
    """How far each pixel is from the ground, which is the colour of most of the edge, as the light falls on it."""
    height, width, _ = colours.shape
    edge = np.ones((height, width), bool)
    edge[1:-1, 1:-1] = False
    rows, columns = edge.nonzero()
    rim, places = colours[rows, columns], np.column_stack((np.ones(len(rows)), rows, columns))
    paper = abs(rim - np.quantile(rim, 0.5, axis=0, method="nearest")).max(axis=1) < 0.25
    paper |= not paper.any()
    level, down, across = np.linalg.lstsq(places[paper], rim[paper])[0].astype(np.float32)[..., None, None]
    # With the colours first, numpy works along whole rows, which is several times as fast.
    ground = level + down * np.arange(height, dtype=np.float32)[:, None] + across * np.arange(width, dtype=np.float32)
    return abs(np.moveaxis(colours, 2, 0) - ground).max(axis=0)


def _ink(picture: Array) -> tuple[Array, Array]:
    """Ink, and the colour at each place."""
    colours, opacity = picture[..., :3], picture[..., 3]
    if opacity.min() > 0.9:
        return _contrast(colours), colours
    if (solid := opacity > 0.5 * opacity.max()).any():
        card = ndimage.find_objects(solid.astype(np.int8))[0]
        if solid[card].mean() > 0.97 and (contrast := _contrast(colours[card]) * solid[card]).max() > 0.3:
            return contrast, colours[card]  # a drawing on a card, with a clear margin
    return opacity, colours


def traced(picture: Array) -> Tracing | None:
    """From red, green, blue and opacity. None if it is blank."""
    ink, colours = _ink(picture)
    if ink.max() < FAINTEST:
        return None
    ink = ((ink / np.quantile(ink[ink >= GRAIN * ink.max()], 0.8) - GRAIN) / (1 - GRAIN)).clip(0, 1)
    red, green, blue = np.average(colours[ink > 0], axis=0, weights=ink[ink > 0])
    ink = ink[_span(ink.sum(axis=1)), _span(ink.sum(axis=0))]

    size = [max(1, round(side * FRAME * FINE_SIDE / max(ink.shape))) for side in ink.shape]
    ink = np.asarray(Image.fromarray(ink.astype(np.float32)).resize((size[1], size[0]), Image.Resampling.BILINEAR))
    ink = np.pad(ink / ink.max(), [((FINE_SIDE - side) // 2, (FINE_SIDE - side + 1) // 2) for side in size])
    pen = 2 * ink.sum() / np.hypot(*np.gradient(ink)).sum() / FINE_SIDE  # a line's area, over half of its edge
    if pen < PEN:  # or a fine line would fade away when the picture is shrunk
        ink = np.maximum(ink, (1 + (PEN - pen) * FINE_SIDE / 2 - ndimage.distance_transform_edt(ink < 0.3)).clip(0, 1))
    small = ink.reshape(ALBUM_SIDE, 3, ALBUM_SIDE, 3).mean(axis=(1, 3))
    return Tracing(small, (red - green, blue - (red + green) / 2), max(pen, PEN))
