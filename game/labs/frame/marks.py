"""Drawing a model's marks and maps onto a pair of axes."""

from collections.abc import Iterable

import numpy as np

from game.colours import Colours, faded, mix
from game.ui import shapes
from game.ui.axes import Axes
from game.ui.canvas import TINY, Canvas
from game.ui.language import said
from game.ui.layout import Box
from learners.pictures import Array, Mark

TINT = 0.27
NAMED = ("names", "nodes")  # their labels are on the plot, and not in a legend
NAME_SHIFTS = (-10, 12, -25)
ON_TOP = ("rings", "handles")


def tinted(weights: Array, colours: Colours, strength: float = TINT) -> Array:
    """Each place takes its leading class's colour, the more strongly the clearer its lead."""
    weights = np.nan_to_num(weights)[..., : max(2, 1 + np.flatnonzero(weights.any(axis=(0, 1))).max(initial=0))]
    hues = np.array([colours.tone(index) for index in range(weights.shape[-1])], np.float32) - colours.plot
    runner_up = np.partition(weights, -2, axis=-1)[..., -2, None] if weights.shape[-1] > 1 else 0
    return colours.plot + (weights - runner_up).clip(0) ** 0.8 @ (strength * hues)


def draw_marks(canvas: Canvas, axes: Axes, marks: Iterable[Mark]) -> None:
    tags: list[Box] = []
    for mark in marks:
        whole = np.isfinite(mark.points).all(axis=tuple(range(1, mark.points.ndim)))
        points, colour = axes.place(mark.points[whole]), canvas.colours.tone(mark.tone)
        match mark.kind:
            case "line" if len(points) == 1:
                canvas.dots(points, 2.2, colour)
            case "line" | "thin" | "dashed":
                canvas.line(points, colour, {"line": 2, "thin": 1, "dashed": 1.4}[mark.kind], mark.kind == "dashed")
            case "links":
                shade = colour if mark.tone == "text" else mix(canvas.colours.plot, colour, 0.6)
                canvas.links(points[:, 0], points[:, 1], np.tile(shade, (len(points), 1)))
            case "squares":
                for (x, start), (_x, end) in points.tolist():
                    side = abs(end - start)
                    canvas.rect(
                        Box(Box(x - side * (start > end), min(start, end), side, side).clip(axes.box)),
                        faded(colour, 0.12),
                    )
            case "shades":
                for corners in points:
                    canvas.rect(
                        Box(corners.min(axis=0).tolist(), np.ptp(corners, axis=0).tolist()), faded(colour, 0.13)
                    )
            case "columns":
                width, zero = max(1.0, 0.7 * (axes.at(1 + axes.x[0], 0)[0] - axes.box.x)), axes.at(0, 0)[1]
                for x, y in points.tolist():
                    canvas.rect(Box(x - width / 2, min(y, zero), width, max(abs(y - zero), 1.5)), colour)
            case "dots":
                canvas.dots(points, 2.2, colour)
            case "names":  # above its place; one that would cover another moves or, failing that, is left out
                for x, y in points.tolist():
                    words, room = said(mark.label), canvas.measure(said(mark.label), TINY + 1, True) + 6
                    places = (Box(Box(x - room / 2, y - 8 + shift, room, 15).clamp(axes.box)) for shift in NAME_SHIFTS)
                    if tag := next((place for place in places if place.collidelist(tags) < 0), None):
                        tags.append(tag)
                        canvas.rect(tag, faded(canvas.colours.plot, 0.7), 4)
                        canvas.label(words, tag.center, colour, TINY + 1, bold=True)
            case "nodes":
                canvas.dots(points, 8, colour)
                for centre in points.tolist():
                    canvas.label(said(mark.label), centre, canvas.colours.plot, TINY, bold=True)
            case "rings":
                size = round(20 * canvas.scale)
                canvas.stamp(points, shapes.frame((size, size), size // 2, max(1, round(canvas.scale)), colour))
            case "handles":
                for radius, fill in ((8, canvas.colours.plot), (7, canvas.colours.text), (5, colour)):
                    canvas.dots(points, radius if mark.tone != "text" else radius - 3, fill)


def _keyed(marks: Iterable[Mark]) -> list[tuple[Mark, str]]:
    return [(mark, said(mark.label)) for mark in marks if mark.label and mark.kind not in NAMED]


def legend_width(canvas: Canvas, marks: Iterable[Mark]) -> float:
    return sum(canvas.measure(label, TINY + 1) + 26 for _mark, label in _keyed(marks))


def draw_legend(canvas: Canvas, row: Box, marks: Iterable[Mark]) -> None:
    for mark, label in _keyed(marks):
        if row.w > 30:
            key, colour = row.cut_left(10, 4).centred(10, 10), canvas.colours.tone(mark.tone)
            if mark.kind == "shades":
                canvas.rect(key, faded(colour, 0.3))
            else:
                canvas.circle(key.center, 4, colour)
            row.cut_left(canvas.text(label, row, canvas.colours.muted, TINY + 1), 12)
