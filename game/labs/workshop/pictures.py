"""Drawing small pictures: one, a sheet of them, or one with marks on it."""

import math

import numpy as np

from game.labs.frame.marks import draw_legend, draw_marks, legend_width
from game.labs.workshop.spots import Spot
from game.ui.axes import Axes
from game.ui.canvas import TINY, Canvas
from game.ui.language import said
from game.ui.layout import Box
from learners.pictures import Array
from learners.tiles import Contact, Plane, Row

GAP, NOTE, LEAST_NOTED = 3, 15, 52


def draw_ink(canvas: Canvas, box: Box, picture: Array, signed: bool = False, wash: bool = False) -> None:
    """Signed numbers are blue above zero and amber below. A `wash` is smooth and faint, to draw over."""
    colours, values = canvas.colours, np.nan_to_num(picture)
    if values.ndim == 3:
        painted = 255 * values
    elif signed:
        strength = (0.4 * values if wash else values / (abs(values).max() or 1))[..., None]
        painted = colours.plot + abs(strength) * (np.where(strength > 0, colours.accent, colours.warm) - colours.plot)
    else:
        painted = colours.plot + values[..., None].clip(0, 1) * np.subtract(colours.text, colours.plot)
    canvas.image(painted[::-1], box, smooth=wash)


def draw_contact(canvas: Canvas, box: Box, contact: Contact) -> list[Spot]:
    rest, rows = Box(box), contact.rows
    if not len(rows[0].pictures):
        return []
    if len(rows) == 1:
        return _draw_wrapped(canvas, rest, rows[0], contact.chosen)
    margin, count = (
        max(canvas.measure(said(row.label), TINY + 1) for row in rows) + 8,
        max(len(row.pictures) for row in rows),
    )
    pitch = min((rest.h + GAP) / len(rows), (rest.w - margin + GAP) / (count if contact.whole else min(count, 5)))
    count, spots = min(count, int((rest.w - margin + GAP) / pitch + 0.01)), []
    rest = rest.centred(margin + count * pitch, len(rows) * pitch)
    for number, row in enumerate(rows):
        line = rest.cut_top(pitch - GAP, GAP)
        canvas.text(said(row.label), line.cut_left(margin - 6, 6), canvas.colours.muted, TINY + 1, "right")
        for index, picture in enumerate(row.pictures[:count]):
            spots.append(Spot(line.cut_left(pitch - GAP, GAP), "click", (index, number)))
            draw_ink(canvas, spots[-1].box, picture, row.signed)
    if chosen := [
        spot.box for spot in spots if spot.place[0] == contact.chosen and contact.chosen_row in (None, spot.place[1])
    ]:
        canvas.outline(Box(chosen[0].union(chosen[-1])).inset(-2), canvas.colours.accent, 3)
    return spots


def _draw_wrapped(canvas: Canvas, box: Box, row: Row, chosen: int | None) -> list[Spot]:
    """As large as will fit. With notes, only as many as leave room to read those."""
    note, count = NOTE * bool(row.notes), len(row.pictures)

    def pitch_of(across: int) -> float:
        return min((box.w + GAP) / across, (box.h + GAP) / math.ceil(count / across) - note)

    while pitch_of(across := max(range(1, count + 1), key=pitch_of)) < LEAST_NOTED * bool(note) and count > 1:
        count -= 1
    pitch, spots = pitch_of(across), []
    sheet = box.centred(across * pitch - GAP, math.ceil(count / across) * (pitch + note) - GAP)
    for index, picture in enumerate(row.pictures[:count]):
        cell = Box(
            sheet.x + index % across * pitch, sheet.y + index // across * (pitch + note), pitch - GAP, pitch - GAP
        )
        draw_ink(canvas, cell, picture, row.signed)
        if note:
            canvas.text(
                said(row.notes[index]),
                Box(cell.x - 1, cell.bottom, cell.w + 2, note),
                canvas.colours.muted,
                TINY,
                "centre",
            )
        if index == chosen:
            canvas.outline(cell.inset(-2), canvas.colours.accent, 3)
        spots.append(Spot(cell, "click", (index, 0)))
    return spots


def draw_plane(canvas: Canvas, box: Box, plane: Plane) -> list[Spot]:
    rest = Box(box)
    legend = rest.cut_bottom(18 * bool(legend_width(canvas, plane.marks)))
    square = rest if plane.picture is None and plane.stretches else rest.centred(*[min(rest.size)] * 2)
    draw_legend(canvas, Box(square.x, square.bottom, square.w, legend.h), plane.marks)
    axes = Axes(canvas, square, (0, 1), (1, 0), bare=True, fill=canvas.colours.plot)
    if plane.picture is not None:
        draw_ink(canvas, square, plane.picture, plane.signed, wash=plane.signed)
    with canvas.clipped(square):
        draw_marks(canvas, axes, plane.marks)
    return [Spot(square, "drag")]
