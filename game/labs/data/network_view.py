"""A network with each neuron's map, its weights, the error flowing back, and buttons that reshape it."""

from itertools import pairwise

import numpy as np

from game.labs.data.bench import Bench
from game.labs.data.plot import brief_name
from game.labs.frame.panels import draw_title
from game.ui import widgets
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.pictures import Array, NetworkDiagram
from learners.settings import Knob

LARGEST, FLOWS_SHOWN, FLOW_SECONDS, MAGNIFIED = 40, 14, 0.5, 110


def _map_colours(canvas: Canvas, values: Array) -> Array:
    colours, values = canvas.colours, np.nan_to_num(values)[..., None]
    hues = np.where(values > 0, colours.class_1, colours.class_0)
    return (colours.plot + (hues - np.array(colours.plot)) * 0.85 * abs(values)).repeat(1 + (len(values) == 1), axis=0)


def _draw_still(canvas: Canvas, rest: Box, diagram: NetworkDiagram) -> list[list[Box]]:
    """Returns the box of each neuron."""
    colours, layers = canvas.colours, []
    for index, (maps, column) in enumerate(zip(diagram.maps, rest.columns([1] * len(diagram.maps)), strict=True)):
        pitch = min(column.h / len(maps), LARGEST + (24 if index == 0 else 8))
        side, stack = (
            min(LARGEST, pitch - (24 if index == 0 and pitch > 44 else 14 if index == 0 else 3)),
            column.centred(column.w, pitch * len(maps)),
        )
        layers.append([stack.cut_top(pitch).centred(side, side) for _ in maps])
    for weights, (sources, targets) in zip(diagram.weights, pairwise(layers), strict=True):
        order = abs(weights).ravel().argsort()
        strengths = np.tanh(np.nan_to_num(weights).ravel()[order, None] / 2)
        shades = colours.panel + (
            np.where(strengths > 0, colours.class_1, colours.class_0) - np.array(colours.panel)
        ) * (0.16 + 0.8 * abs(strengths))
        canvas.links(*_ends(sources, targets, order), shades)
    for maps, boxes in zip(diagram.maps, layers, strict=True):
        for values, box in zip(maps, boxes, strict=True):
            canvas.rect(box.inset(-1), colours.faint)
            canvas.image(_map_colours(canvas, values), box)
    for name, box in zip(diagram.input_names, layers[0], strict=True):
        place = Box(rest.x, box.bottom + 1, rest.w / len(layers), 13)
        canvas.text(brief_name(canvas, name, place.w), place, colours.muted, TINY - 1, "centre")
    return layers


def _ends(sources: list[Box], targets: list[Box], links: Array) -> tuple[Array, Array]:
    source, target = np.divmod(links, len(targets))
    return np.array([box.midright for box in sources])[source], np.array([box.midleft for box in targets])[target]


def draw_network(gui: Gui, rest: Box, diagram: NetworkDiagram, bench: Bench, layer_knobs: list[Knob]) -> None:
    canvas = gui.canvas
    draw_title(canvas, rest, diagram.title)
    _draw_editor(gui, rest.cut_top(22, 4), bench, layer_knobs)
    layers = gui.kept("network", rest, (diagram,), lambda: _draw_still(canvas, rest, diagram))

    # One wave after another runs from the output to the inputs. Bigger dots carry more of the error.
    phase = gui.now / FLOW_SECONDS % len(diagram.blame) if bench.running else None
    for index, (blame, (sources, targets)) in enumerate(zip(diagram.blame, pairwise(layers), strict=True)):
        gone = 0.5 if phase is None else phase - (len(diagram.blame) - 1 - index)
        if 0 <= gone <= 1:
            flows = np.nan_to_num(blame).ravel()
            heaviest = flows.argsort()[-FLOWS_SHOWN:]
            starts, ends = _ends(sources, targets, heaviest)
            for place, flow in zip((ends + gone * (starts - ends)).tolist(), flows[heaviest].tolist(), strict=True):
                canvas.circle(place, round(2 + 3 * (flow / (flows.max() or 1)) ** 0.5) / 2, gui.colours.text)

    if gui.touch("network", rest, focusable=False).hovered:
        for maps, boxes in zip(diagram.maps, layers, strict=True):
            for values, box in zip(maps, boxes, strict=True):
                if box.collidepoint(gui.mouse):
                    large = Box(box.center, (0, 0)).inset(-MAGNIFIED / 2).clamp(rest)
                    canvas.rect(large.inset(-2), gui.colours.text)
                    canvas.image(_map_colours(canvas, values), large)


def _draw_editor(gui: Gui, row: Box, bench: Bench, knobs: list[Knob]) -> None:
    settings = bench.settings[bench.learner]
    widths = [width for knob in knobs if (width := int(settings.get(knob.key, knob.default)))]
    first, *cells, last = row.columns([1] * (len(widths) + 2))
    gui.canvas.text(_("Inputs"), first, gui.colours.muted, TINY + 1, "centre")
    wanted = list(widths)
    for index, cell in enumerate(cells):
        fewer, count, more = cell.centred(62, 22).columns((1, 1, 1))
        gui.canvas.text(str(widths[index]), count, size=SMALL, align="centre")
        wanted[index] -= widgets.button(gui, f"layer/{index}/fewer", fewer, "", "flat", _("One neuron fewer"), "minus")
        wanted[index] += widgets.button(gui, f"layer/{index}/more", more, "", "flat", _("One neuron more"), "plus")
    if len(widths) < len(knobs) and widgets.button(
        gui, "layer/add", last.centred(72, 22), _("+ Layer") if last.w > 64 else "+", hint=_("+ Layer")
    ):
        wanted.append(4)
    if wanted != widths:
        padded = [*filter(None, wanted), *[0] * len(knobs)]
        bench.change({knob.key: min(width, knob.high) for knob, width in zip(knobs, padded, strict=False)})
