"""Drawing the tiles that are made of words: a passage, and a table of numbers."""

import math
import re

import numpy as np

from game.colours import mix
from game.labs.workshop.pictures import draw_ink
from game.labs.workshop.spots import Spot
from game.ui import numbers
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.language import said
from game.ui.layout import Box
from learners.tiles import Matrix, Passage

SIZES, LARGEST_CELL, WIDEST_NAME = (24, 19, 16, 14, 12), 46, 92
_UNBROKEN = re.compile(r"\n|[!-~]{1,20} *|.")


def draw_passage(canvas: Canvas, box: Box, passage: Passage) -> None:
    """In the largest size that fits."""
    parts = [(part, piece) for piece in passage.pieces for part in _UNBROKEN.findall(said(piece.words))]
    note = TINY + 5 if any(piece.note for piece in passage.pieces) else 0
    for size in SIZES[box.h < 300 :]:
        x, y, placed = box.x, box.y, []
        for part, piece in parts:
            width = max(canvas.measure(part, size), canvas.measure(piece.note, TINY) + 4 * bool(note)) * (part != "\n")
            if part == "\n" or (x + width > box.right and x > box.x):
                x, y = box.x, y + 1.55 * size + note
            if part != "\n":
                placed.append((part, piece, Box(x, y, width, 1.4 * size)))
            x += width
        if y + 1.4 * size + note <= box.bottom:
            break
    for part, piece, place in placed:
        if place.bottom + note <= box.bottom:
            if piece.strength > 0.02:
                canvas.rect(place, mix(canvas.colours.panel, canvas.colours.tone(piece.tone), 0.45 * piece.strength))
            canvas.text(part.replace("\t", " "), place, size=size)
            canvas.text(piece.note, Box(place.x, place.bottom, place.w, note), canvas.colours.muted, TINY)


def draw_matrix(canvas: Canvas, box: Box, matrix: Matrix) -> list[Spot]:
    colours, (down, across), rest = canvas.colours, matrix.values.shape, Box(box)
    rows, columns = [*map(said, matrix.rows)], [*map(said, matrix.columns)]
    if not (rows or columns):
        draw_ink(canvas, box, matrix.values, signed=True)
        return []
    margin = min(max((canvas.measure(name, TINY + 1) + 6 for name in rows), default=0), WIDEST_NAME)
    width, longest = (
        min((rest.w - margin) / across, LARGEST_CELL + 10),
        max(canvas.measure(name, TINY) for name in columns),
    )
    upright = sum(len(name) > 2 and canvas.measure(name, TINY) > width - 2 for name in columns) > across / 10
    heading = min(longest + 4, 0.33 * rest.h) if upright else 16
    height = min((rest.h - heading) / down, LARGEST_CELL * 0.7)
    rest = rest.centred(margin + across * width, heading + down * height)
    left, top, size = rest.x + margin, rest.y + heading, min(TINY + 1, max(height, 8))

    for column, name in enumerate(columns):
        place = Box(left + column * width, rest.y, width, heading - 2)
        if upright:
            canvas.upright(name, place, colours.text, min(TINY, max(width, 8)))
        elif not (name.isdigit() and width < 17 and column % 2):  # a crowded count shows every other
            canvas.label(
                name,
                place.center,
                colours.text,
                min(SMALL - 2 * (longest > 0.8 * width), max(width * (1 if longest <= width else 0.6), 8)),
            )
    for row, name in enumerate(rows):
        canvas.text(
            name, Box(rest.x, top + row * height, margin - 5, height), colours.text, size, "right", row == matrix.chosen
        )
    shifted, spots = matrix.values - matrix.middle, []
    scales = np.broadcast_to(matrix.scale or np.nan_to_num(abs(shifted)).max(axis=0 if matrix.form else None), across)
    for (row, column), value in np.ndenumerate(matrix.values):
        cell = Box(left + column * width, top + row * height, width, height)
        spots.append(Spot(cell, "click", (column, row)))
        if matrix.lined:
            canvas.rect(cell.inset(0.5), colours.plot)
        if math.isfinite(value):
            strength = min(float(abs(shifted[row, column]) / (scales[column] or 1)), 1) * (0.6 if matrix.form else 1)
            tint = mix(colours.control, colours.accent if shifted[row, column] > 0 else colours.warm, strength)
            firm = matrix.firm is None or bool(matrix.firm[row, column])
            canvas.rect(cell.inset(0.5), tint if firm else mix(colours.panel, tint, 0.5))
            if matrix.form:
                canvas.label(
                    numbers.plain(value, matrix.form),
                    cell.center,
                    colours.text if firm else colours.muted,
                    size - (width < 36),
                    bold=matrix.firm is not None and firm,
                )
    if matrix.chosen is not None:
        canvas.outline(Box(left, top + matrix.chosen * height, across * width, height).inset(-1), colours.good, 2)
    return spots
