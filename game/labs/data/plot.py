"""The picture of a table: its points, over what a model makes of them."""

import re
from typing import Literal

import numpy as np

from game.colours import CLASS_COLOURS
from game.labs.data.markers import PLAIN, marker
from game.labs.frame.marks import ON_TOP, draw_marks, tinted
from game.runs.tables.datasets import FRUITS
from game.runs.tables.messages import View
from game.ui.axes import Axes
from game.ui.canvas import TINY, Canvas
from game.ui.language import _
from game.ui.layout import Box
from learners.tabular.question import Question
from learners.tabular.table import Table

MAX_SHOWN = 20_000
LABEL = 16
LOOKS = CLASS_COLOURS * len(PLAIN)  # of classes, before they repeat
Size = Literal["thumbnail", "panel", "large"]


def is_fruit(table: Table, target: int | None) -> bool:
    return target is not None and table.columns[target].levels in (FRUITS, tuple(map(_, FRUITS)))


def brief_name(canvas: Canvas, name: str, room: float) -> str:
    """A column's name, without what it has in brackets if there is no room for that."""
    return name if canvas.measure(name, TINY) <= room else re.sub(r"(?<=\S) *[(（].*[)）]$", "", name)


def label_boxes(box: Box) -> tuple[Box, Box, Box]:
    """Where the names of the two axes go, and what is left."""
    rest = Box(box)
    up, across = rest.cut_left(LABEL, 2), rest.cut_bottom(LABEL)
    return across, up.inset(0, 12), rest


def draw_plot(canvas: Canvas, box: Box, table: Table, question: Question, view: View | None, size: Size) -> Axes:
    colours, (across, up) = canvas.colours, (table.columns[axis] for axis in question.axes)
    if size != "thumbnail":
        below, beside, box = label_boxes(box)
        points = TINY + 1 + (size == "large")
        canvas.text(across.name, below, colours.muted, points, "centre")
        canvas.upright(up.name, beside, colours.muted, points, 0.5)
    ranges, names = ((across.low, across.high), (up.low, up.high)), (across.levels, up.levels)
    axes = Axes(canvas, box, *ranges, names=names, bare=size == "thumbnail", fill=colours.plot)

    marks = view.picture.marks if view else []
    if size != "large":
        marks = [
            mark
            for mark in marks
            if mark.kind != "squares" and (size == "panel" or mark.kind not in ("rings", "links"))
        ]
    with canvas.clipped(axes.box):
        if view and view.picture.weights is not None:
            canvas.image(tinted(view.picture.weights, colours), axes.box)
        draw_marks(canvas, axes, (mark for mark in marks if mark.kind not in ON_TOP))
    canvas.round_off(axes.box, 6, colours.panel)
    with canvas.clipped(axes.box.inset(0, -6 * (size != "thumbnail"))):  # a point on the edge stays whole
        _draw_points(canvas, axes, table, question, view, {"thumbnail": 8, "panel": 13, "large": 17}[size])
        draw_marks(canvas, axes, (mark for mark in marks if mark.kind in ON_TOP))
    return axes


def _draw_points(canvas: Canvas, axes: Axes, table: Table, question: Question, view: View | None, largest: int) -> None:
    rows = np.flatnonzero(table.drawn | (np.arange(len(table)) % (1 + len(table) // (MAX_SHOWN + 1)) == 0))
    rows = rows[~np.isnan(table.values[:, question.axes][rows]).any(axis=1)]
    kinds, groups = np.full(len(rows), -1), view.picture.groups if view else None
    if question.classify and question.target is not None:
        labels = table.values[rows, question.target]
        kinds = np.where(np.isnan(labels), -1, table.classes(question.target).searchsorted(labels) % LOOKS)
    elif groups is not None:
        kinds = np.append(groups, -1)[rows.clip(max=len(groups))]  # points may have been added since

    size = int(np.clip(0.42 * np.sqrt(axes.box.w * axes.box.h / max(len(rows), 1)), 4, largest))
    fruit, places = is_fruit(table, question.target) and size > 8, axes.place(table.values[:, question.axes][rows])
    plain = canvas.colours.muted if question.target is None or question.classify else canvas.colours.accent
    looks = 2 * kinds + table.test[rows]
    # In several layers, so that the last class drawn does not hide the others in a crowd.
    for layer in np.array_split(np.arange(len(rows)), 1 + len(rows) // 2000):
        for look in np.unique(looks[layer]).tolist():
            kind, hollow = divmod(look, 2)
            colour, points = canvas.colours.tone(kind) if kind >= 0 else plain, size if fruit else max(4, 0.75 * size)
            sprite = marker(max(kind, 0), fruit, round(points * canvas.scale), colour, bool(hollow), canvas.colours)
            canvas.stamp(places[layer][looks[layer] == look], sprite)
