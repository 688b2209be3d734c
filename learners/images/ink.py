"""Turning pen strokes into pictures. Places are in the unit square, from its top left."""

from collections.abc import Sequence

import numpy as np

from learners.pictures import Array

ALBUM_SIDE = 32
FRAME = 0.875  # the share of a picture's side that its ink spans
PEN = 0.085  # the usual width of a line, as such a share
MOST_SEGMENTS = 1500


def framed(strokes: Sequence[Array], pen: float) -> list[Array]:
    """Centred and scaled, so that where and how large something was drawn does not matter."""
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = (FRAME - pen) / max((high - low).max(), 1e-6)
    return [0.5 + (stroke - (low + high) / 2) * scale for stroke in strokes]


def pixel_centres(side: int) -> Array:
    """As complex numbers, in rows."""
    ticks = (np.arange(side, dtype=np.float32) + 0.5) / side
    return ticks + 1j * ticks[:, None]


def distances(strokes: Sequence[Array], side: int) -> Array:
    """From each pixel to the nearest stroke."""
    stride = 1 + sum(map(len, strokes)) // MOST_SEGMENTS
    paths = [np.concatenate((stroke[::stride], stroke[-1:])) @ (1, 1j) for stroke in strokes]
    starts = np.concatenate([path[:-1] for path in paths]).astype(np.complex64)
    runs = np.concatenate([np.diff(path) for path in paths]).astype(np.complex64)
    offsets = pixel_centres(side)[..., None] - starts
    along = ((offsets * runs.conj()).real / (abs(runs) ** 2 + 1e-12)).clip(0, 1)
    return abs(offsets - along * runs).min(axis=-1)


def inked(strokes: Sequence[Array], pen: float, side: int = ALBUM_SIDE) -> Array:
    return (0.5 + (pen / 2 - distances(strokes, side)) * side).clip(0, 1).astype(np.float32)


def enclosed(outline: Array, side: int) -> Array:
    """Whether each pixel is inside a closed outline, by the angle through which that winds around it."""
    offsets = outline @ (1, 1j) - pixel_centres(side)[..., None]
    return abs(np.angle(offsets[..., 1:] * offsets[..., :-1].conj()).sum(axis=-1)) > np.pi


def rounded(corners: Array, times: int = 2) -> Array:
    """Chaikin's corner cutting. The ends stay, and a corner that is given twice stays sharp."""
    for _ in range(times):
        cuts = np.stack((0.75 * corners[:-1] + 0.25 * corners[1:], 0.25 * corners[:-1] + 0.75 * corners[1:]), axis=1)
        corners = np.concatenate((corners[:1], cuts.reshape(-1, 2), corners[-1:]))
    return corners
