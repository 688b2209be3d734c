"""Two pictures that take the mouse: a cloud of points to turn, and a loss surface to drop a ball on."""

import numpy as np

from game.colours import mix
from game.labs.data.bench import Bench
from game.labs.data.plot import label_boxes
from game.labs.frame.marks import draw_legend, draw_marks
from game.labs.frame.panels import draw_title
from game.ui.axes import Axes
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import said
from game.ui.layout import Box
from learners.pictures import Array, Cloud, Landscape

FIRST_VIEW, TURN_PER_POINT, REACH = (0.6, 0.35), 0.012, 2.7


def draw_cloud(gui: Gui, rest: Box, cloud: Cloud) -> None:
    canvas, colours = gui.canvas, gui.colours
    draw_title(canvas, rest, cloud.title)
    touch, mouse = gui.touch("cloud", rest, focusable=False), np.array(gui.mouse)
    view, last = gui.memory.get("cloud", (np.array(FIRST_VIEW), mouse))
    if touch.held and not touch.pressed:
        view = view + TURN_PER_POINT * (mouse - last)
    gui.memory["cloud"] = view, mouse
    (cos_yaw, cos_pitch), (sin_yaw, sin_pitch) = np.cos(view), np.sin(view)
    screen = np.array([(cos_yaw, 0, sin_yaw), (-sin_pitch * sin_yaw, -cos_pitch, sin_pitch * cos_yaw)])

    def seen(points: Array) -> Array:
        return points @ screen.T * min(rest.size) / (2 * REACH) + rest.center

    canvas.rect(rest, colours.plot, 6)
    with canvas.clipped(rest):
        lines = np.array([[(step, -2.4), (step, 2.4)] for step in np.linspace(-2.4, 2.4, 7)])
        mesh = seen(np.concatenate((lines, lines[..., ::-1])) @ cloud.plane)
        canvas.links(mesh[:, 0], mesh[:, 1], np.tile(mix(colours.plot, colours.warm, 0.4), (len(mesh), 1)))
        points, shadows = seen(cloud.points), seen(cloud.points @ cloud.plane.T @ cloud.plane)
        canvas.links(points, shadows, np.tile(colours.faint, (len(points), 1)))
        canvas.dots(shadows, 1.5, colours.warm)
        canvas.dots(points, 2.5, colours.accent)
        for name, direction in zip(cloud.names, np.eye(3), strict=True):
            canvas.line(seen(np.outer((0, 2.5), direction)), colours.muted)
            canvas.label(name, tuple(seen(2.8 * direction)), colours.text, TINY + 1)


def draw_landscape(gui: Gui, rest: Box, landscape: Landscape, bench: Bench) -> None:
    canvas, colours = gui.canvas, gui.colours
    draw_title(canvas, rest, landscape.title)
    draw_legend(canvas, rest.cut_bottom(20), landscape.marks)

    def draw() -> Axes:
        span = -landscape.reach, landscape.reach
        below, beside, room = label_boxes(rest)
        canvas.text(said(landscape.names[0]), below, colours.muted, SMALL, "centre")
        canvas.upright(said(landscape.names[1]), beside, colours.muted, SMALL, 0.5)
        axes = Axes(canvas, room, span, span)
        low, high = sorted((np.array(mix(colours.plot, colours.accent, 0.45)), np.array(colours.backdrop)), key=np.sum)
        canvas.image(low + np.nan_to_num(landscape.heights)[..., None] * (high - low), axes.box)
        with canvas.clipped(axes.box):
            draw_marks(canvas, axes, landscape.marks)
        canvas.round_off(axes.box, 6, colours.panel)
        return axes

    axes = gui.kept("landscape", rest, (landscape,), draw)
    if gui.touch("landscape", axes.box, focusable=False).held:
        bench.starts = (tuple(axes.data_at(np.array(gui.mouse)).tolist()),)
        bench.go_to(1, playing=True)
