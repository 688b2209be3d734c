"""A kernel on a picture, with its nine products and their sum."""

import numpy as np

from game.colours import mix
from game.labs.workshop.pictures import draw_ink
from game.labs.workshop.spots import Spot
from game.ui import numbers
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.language import _
from game.ui.layout import Box
from learners.pictures import Array
from learners.tiles import Slide

LABEL = 18


def _draw_numbers(canvas: Canvas, box: Box, values: Array, scale: float) -> list[Box]:
    colours, side = canvas.colours, box.w / 3
    cells = [Box(box.x + column * side, box.y + row * side, side - 1, side - 1) for row, column in np.ndindex(3, 3)]
    for cell, value in zip(cells, np.nan_to_num(values).ravel().tolist(), strict=True):
        canvas.rect(
            cell, mix(colours.plot, colours.accent if value > 0 else colours.warm, 0.5 * min(abs(value) / scale, 1))
        )
        words = numbers.plain(value, ".2f" if abs(value) < 0.995 else ".1f").replace("0.", ".", abs(value) < 1)
        canvas.text(words, cell.inset(-2, 0), size=TINY if side > 26 else TINY - 2, align="centre")
    return cells


def draw_slide(canvas: Canvas, box: Box, slide: Slide) -> list[Spot]:
    colours, (row, column), rest = canvas.colours, slide.at, box.inset(6, 0)  # the kernel overhangs the edge
    unit = min(rest.w / 6.85, (rest.h - LABEL) / 1.6)
    rest = rest.centred(6.85 * unit, rest.h)

    def square(title: str, size: float, gap: float, sign: str = "") -> Box:
        place = rest.cut_left(size * unit, gap * unit)
        place = Box(place.x, place.centery - place.w / 2 + LABEL / 2, place.w, place.w)
        canvas.label(title, (place.centerx, place.y - LABEL / 2), colours.muted, TINY + 1)
        canvas.label(sign, (place.right + gap * unit / 2, place.centery), colours.muted, SMALL + 1)
        return place

    def ring(place: Box, side: int, top: float, left: float, span: int) -> None:
        pixel = place.w / side
        canvas.outline(
            Box(place.x + left * pixel, place.y + top * pixel, span * pixel, span * pixel).inset(-1), colours.good, 1
        )

    top, left = row * slide.stride, column * slide.stride
    patch, picture = np.pad(slide.picture, 1)[top : top + 3, left : left + 3], square(_("picture"), 1.45, 0.12)
    draw_ink(canvas, picture, slide.picture)
    ring(picture, len(slide.picture), top - 1, left - 1, 3)
    first, largest = square(_("under it"), 1, 0.17, "×"), abs(slide.kernel).max() or 1
    _draw_numbers(canvas, first, patch, 1)
    weights = _draw_numbers(canvas, square(_("kernel"), 1, 0.17, "="), slide.kernel, largest)
    last, products = square(_("products"), 1, 0.12), patch * slide.kernel
    _draw_numbers(canvas, last, products, largest)
    parts = (numbers.plain(float(value), ".2f") for value in (products.sum(), slide.bias, slide.sums[row, column]))
    words = _("their sum {0} + bias {1} = {2}").format(*parts)
    canvas.label(words, ((first.x + last.right) / 2, first.bottom + 12), colours.good, SMALL)

    sums, pooled = square(_("feature map"), 1.1, 0.1), square(_("pooled"), 0.6, 0)
    draw_ink(canvas, sums, slide.sums, signed=True)
    ring(sums, len(slide.sums), row, column, 1)
    draw_ink(canvas, pooled, slide.pooled, signed=True)
    return [
        Spot(picture, "point"),
        Spot(sums, "point"),
        *(Spot(cell, "edit", (index, 0)) for index, cell in enumerate(weights)),
    ]
