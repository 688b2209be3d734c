"""A network at work: neurons glow with their activations, and links with what they carry."""

from collections.abc import Sequence

import numpy as np

from agents.protocol import Insight
from game.ui.canvas import TINY, Canvas
from game.ui.layout import Box

LINKS_SHOWN = 36  # between each two layers: the ones that carry most


def draw_network(canvas: Canvas, box: Box, insight: Insight, input_names: Sequence[str]) -> None:
    colours, layers = canvas.colours, insight.activations
    spacing = box.h / max(len(layer) for layer in layers)
    named = spacing >= TINY + 1
    names, radius = box.cut_left(16 * named, 8), min(4, spacing * 0.42)
    places = [
        np.column_stack(
            (np.full(len(layer), x), box.centery + spacing * (np.arange(len(layer)) - (len(layer) - 1) / 2))
        )
        for layer, x in zip(layers, np.linspace(box.x, box.right - 6, len(layers)), strict=True)
    ]
    panel = np.array(colours.panel)
    for weights, inputs, sources, targets in zip(insight.weights, layers, places, places[1:], strict=False):
        carried = np.nan_to_num(weights * inputs).ravel()
        strongest = abs(carried).argsort()[-LINKS_SHOWN:]
        hues = np.where(carried[strongest, None] > 0, colours.accent, colours.warm)
        shades = panel + (hues - panel) * (0.16 + 0.75 * np.tanh(2 * abs(carried[strongest, None])))
        target, source = np.divmod(strongest, len(inputs))
        canvas.links(sources[source], targets[target], shades)
    for layer, centres in zip(layers, places, strict=True):
        glows = np.tanh(1.5 * abs(np.nan_to_num(layer)).clip(0, 10)).round(1)[:, None]
        shades = np.array(colours.chosen) + glows * np.subtract(colours.text, colours.chosen)
        for centre, shade in zip(centres.tolist(), shades.astype(int).tolist(), strict=True):
            canvas.circle(centre, radius, tuple(shade))
    for name, (_x, y) in zip(input_names if named else (), places[0].tolist(), strict=False):
        canvas.text(name, Box(names.x - 4, y, names.w + 4, 0), colours.muted, TINY - 1, "right")
