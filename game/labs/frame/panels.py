"""The plain kinds of picture that stand beside a plot: graphs, bars and rows of thumbnails."""

import math
from collections.abc import Sequence

import numpy as np

from game.labs.frame.marks import draw_legend, draw_marks, legend_width, tinted
from game.ui import numbers
from game.ui.axes import Axes, rounded_range
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.charts import draw_waiting
from game.ui.language import said
from game.ui.layout import Box
from learners.pictures import Bars, Graph, Mark, Thumbnails
from learners.wording import Words

BAR_ROW = 34


def draw_title(canvas: Canvas, rest: Box, title: Words) -> None:
    if title:
        canvas.paragraph(said(title), rest, canvas.colours.muted, gap=4)


def _whole(tick: float) -> str:
    return "" if tick % 1 else numbers.brief(tick)


def draw_graph(canvas: Canvas, rest: Box, graph: Graph, x_names: Sequence[str] = ()) -> None:
    draw_title(canvas, rest, graph.title)
    footer = legend = rest.cut_bottom(15 * bool(graph.x_label))
    footer.cut_right(canvas.text(said(graph.x_label), footer, canvas.colours.muted, TINY + 1, "right"), 8)
    if graph.y_label:
        legend = rest.cut_top(15)
        legend.cut_left(canvas.text(said(graph.y_label), legend, canvas.colours.muted, TINY + 1), 12)
    crowded = legend_width(canvas, graph.marks) - 12 > (legend.w if legend.h else 0)
    draw_legend(canvas, rest.cut_top(15) if crowded else legend, graph.marks)
    points = np.concatenate([np.reshape(graph.covers, (-1, 2)), *(mark.points.reshape(-1, 2) for mark in graph.marks)])
    points = points[np.isfinite(points).all(axis=1)]
    if not any(len(mark.points) for mark in graph.marks) or not len(points):
        draw_waiting(canvas, rest)
        return
    (left, low), (right, high) = points.min(axis=0), points.max(axis=0)
    counts = bool((points[:, 0] % 1 == 0).all())
    margin = 0.03 * (right - left) if right - left > 1e-9 * abs(right) else 1
    high = max(high, low + 1e-3 * abs(low))
    axes = Axes(
        canvas,
        rest,
        (left - margin, right + margin),
        rounded_range(low, high, rest.h),
        _whole if counts else numbers.brief,
        (x_names, graph.y_names),
    )
    if graph.heat is not None:
        corners, cold = axes.place(np.array(graph.covers[:2])), np.array(canvas.colours.plot)
        bands = (np.nan_to_num(graph.heat)[..., None] ** 1.5) * (canvas.colours.accent - cold)
        canvas.image(cold + bands, Box(corners.min(axis=0).tolist(), np.ptp(corners, axis=0).tolist()))
    with canvas.clipped(axes.box.inset(-9)):
        if graph.pointer is not None and left - margin <= graph.pointer <= right + margin:
            across = axes.at(graph.pointer, 0)[0]
            canvas.dashes((across, axes.box.top), (across, axes.box.bottom), canvas.colours.muted)
        draw_marks(canvas, axes, graph.marks)


def draw_bars(canvas: Canvas, rest: Box, bars: Bars) -> None:
    draw_title(canvas, rest, bars.title)
    height = min(BAR_ROW, max(23, rest.h / max(len(bars.bars), 1)))
    for bar in bars.bars[: int(rest.h / height + 0.01)]:
        row = rest.cut_top(height)
        words = row.cut_top(17)
        words.cut_right(canvas.text(said(bar.reading), words, size=SMALL, align="right", bold=True), 8)
        canvas.text(said(bar.label), words, size=SMALL - 1)
        track = row.cut_top(height - 17).centred(row.w, 4 if height < 28 else 6)
        canvas.rect(track, canvas.colours.control, 3)
        canvas.rect(
            Box(track).cut_left(track.w * float(np.nan_to_num(bar.length).clip(0, 1))), canvas.colours.tone(bar.tone), 3
        )


def draw_thumbnails(canvas: Canvas, rest: Box, thumbnails: Thumbnails, plot: Axes) -> None:
    draw_title(canvas, rest, thumbnails.title)
    across = 2 if rest.h > 1.1 * rest.w else 3
    height = min(rest.h / math.ceil(6 / across), rest.w / across + 18)
    cells = [cell for _ in range(6 // across) for cell in rest.cut_top(height).columns([1] * across, 8)]
    for (label, picture), cell in zip(thumbnails.items, cells, strict=False):
        canvas.text(said(label), cell.cut_bottom(20), canvas.colours.muted, TINY, "centre")
        if picture.ndim == 3:
            canvas.image(tinted(picture, canvas.colours, 0.7), cell)
        else:
            with canvas.clipped(cell):
                axes = Axes(canvas, cell, plot.x, plot.y, bare=True, fill=canvas.colours.plot)
                draw_marks(canvas, axes, [Mark("line", picture, "good")])
        canvas.round_off(cell, 5, canvas.colours.panel)
