"""Geometry that several models' pictures share."""

import contourpy
import numpy as np
from scipy.ndimage import gaussian_filter

from learners.pictures import Array, Mark, Tone
from learners.wording import N_, Phrase, Words


def contours(ticks: Array, heights: Array, levels: Array | tuple[float, ...]) -> list[Array]:
    """`ticks` has a column for each axis, and `heights` a value for each point of their grid."""
    tracer = contourpy.contour_generator(
        ticks[:, 0], ticks[:, 1], np.ma.masked_invalid(heights.reshape(len(ticks), -1))
    )
    return [np.asarray(line) for level in levels for line in tracer.lines(level)]


def boundaries(ticks: Array, weights: Array) -> list[Mark]:
    """Where the leading class changes."""
    weights = gaussian_filter(weights, (0.9, 0.9, 0), mode="nearest")  # or a vote's edge would show the grid
    leaders = np.unique(weights.argmax(axis=-1))
    leads = [weights[..., one] - np.delete(weights, one, -1).max(axis=-1) for one in leaders[1:]]
    return [Mark("thin", line, "muted") for lead in leads for line in contours(ticks, lead, (0,))]


def ellipses(centre: Array, covariance: Array, tone: Tone) -> list[Mark]:
    """A Gaussian at one and at two standard deviations."""
    variances, directions = np.linalg.eigh(covariance)
    angles = np.linspace(0, 2 * np.pi, 60)
    outline = np.column_stack((np.cos(angles), np.sin(angles))) * np.sqrt(variances.clip(0)) @ directions.T
    return [Mark("line", centre + outline, tone), Mark("dashed", centre + 2 * outline, tone)]


def links(starts: Array, ends: Array) -> Array:
    return np.stack(np.broadcast_arrays(starts, ends), axis=1)


def series(values: Array | list[float], first: int = 1) -> Array:
    """Points that count along the x axis."""
    return np.column_stack((np.arange(len(values)) + first, values))


def line_under(values: Array | list[float], ceiling: float, tone: Tone, label: Words = "") -> list[Mark]:
    """From zero. One that runs away ends at the ceiling, since a flat line there would look as if it had settled."""
    heights = np.fmin(values, ceiling)
    points = series(heights[: np.flatnonzero(heights < ceiling).max(initial=0) + 2], 0)
    beyond = points[points[:, 1] == ceiling][:1]
    return [Mark("line", points, tone, label), Mark("names", beyond, tone, Phrase(N_("off the scale ↑")))]
