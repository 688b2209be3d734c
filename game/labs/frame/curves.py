"""The score, and a chart for each of the method's gauges."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.colours import mix
from game.runs.agents import AGENTS
from game.runs.client import RunClient
from game.runs.record import NO_POINTS, Record
from game.ui import numbers
from game.ui.axes import Axes
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.charts import Series, chart
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box

SHORTEST = 20_000  # steps, so that a new run's axis does not race


def draw_curves(
    gui: Gui, box: Box, run: RunClient, title: str, usual_scores: tuple[float, ...], form: str = ".0f"
) -> None:
    assert run.card
    colours, record = gui.colours, run.record
    earlier_ends = [curves["score"][-1, 0] for curves in record.earlier if len(curves.get("score", NO_POINTS))]
    steps = max(
        SHORTEST // (100 if AGENTS[record.recipe.agent].family in ("search", "board") else 1), record.progress.steps
    )
    x_end = 1.03 * max(steps, min(max(earlier_ends, default=0), 4 * steps))  # a long old run must not squash this one

    draw = partial(chart, marked=run.rewound.progress.steps if run.rewound else None)

    def series(key: str, colour: tuple[int, ...]) -> list[Series]:
        return [*_earlier(gui, record, key, x_end), Series(record.curves.get(key, NO_POINTS), colour)]

    ends = {key: curve[-1, 0] for key, curve in record.curves.items() if len(curve)}
    gauges = run.card.gauges
    if len(gauges) > 3:  # there is room for the first, and the two that were drawn on last
        gauges = (gauges[0], *sorted(gauges[1:], key=lambda gauge: -ends.get(gauge.key, 0))[:2])
    score_box, *boxes = box.columns((46, 27, 27)[: 1 + len(gauges)], 18)
    if len(gauges) == 3:
        boxes[1:] = boxes[1].cut_top(boxes[1].h / 2), boxes[1]
    *olds, score = series("score", colours.accent)
    paid = record.curves.get("reward", NO_POINTS)
    extras = [Series(record.curves.get("episode", NO_POINTS), colours.accent, "dots", sets_scale=False), *olds]
    if not np.array_equal(paid, score.points):
        extras.append(Series(paid, colours.warm, "thin", _("your reward")))
    hint = _("A dot for each, and the mean of the last 100. The score always uses the standard reward.")
    axes = draw(gui, "curve/score", score_box, (title, hint), [*extras, score], x_end, form, usual_scores)
    _annotate(gui, axes, run)

    for index, (gauge, cell) in enumerate(zip(gauges, boxes, strict=True)):
        heading, lines = (
            (_(gauge.title), _(gauge.hint)),
            series(gauge.key, (colours.pink, colours.warm, colours.good)[index]),
        )
        draw(gui, f"curve/{gauge.key}", cell, heading, lines, x_end, ".3g", (0,), x_labels=cell.h == box.h)


def draw_gauges(gui: Gui, box: Box, run: RunClient) -> None:
    """For a network that has no score but its gauges."""
    assert run.card
    colours, record = gui.colours, run.record
    gauges = [gauge for gauge in run.card.gauges if not gauge.rare or gauge.key in record.curves]
    x_end, marked = (
        max(run.settings["steps"], record.progress.steps),
        run.rewound.progress.steps if run.rewound else None,
    )
    for gauge, cell in zip(gauges, box.columns([1.5 if gauge.lines else 1 for gauge in gauges], 18), strict=True):
        lines = gauge.lines or ((gauge.key, ""),)
        tones = (
            (colours.good, colours.pink, colours.warm, colours.accent)[-len(lines) :]
            if gauge.lines
            else (colours.pink,)
        )
        series = [
            Series(record.curves.get(key, NO_POINTS), tone, label=_(name))
            for (key, name), tone in zip(lines, tones, strict=True)
        ]
        series = [*_earlier(gui, record, lines[-1][0], x_end), *sorted(series, key=lambda one: bool(len(one.points)))]
        if gauge.share:
            series = [replace(one, points=one.points * (1, 100)) for one in series]
        heading = _(gauge.title) + ", %" * gauge.share, _(gauge.hint)
        covers = (0, 100) if gauge.share else (0,)
        if gauge.share and record.progress.steps > 10 and not any(key in record.curves for key, _name in lines):
            gui.canvas.text(_("Nothing is held out to test it on."), cell, colours.muted, SMALL, "centre")
            continue
        _annotate(
            gui,
            chart(
                gui,
                f"curve/{gauge.key}",
                cell,
                heading,
                series,
                x_end,
                ".1f" if gauge.share else ".3g",
                covers,
                marked=marked,
            ),
            run,
        )


def _earlier(gui: Gui, record: Record, key: str, x_end: float) -> list[Series]:
    faint, olds = (
        mix(gui.colours.panel, gui.colours.muted, 0.6),
        [curves.get(key, NO_POINTS) for curves in record.earlier],
    )
    label = _("earlier") if key == "score" else ""
    return [
        Series(old[old[:, 0] <= x_end], faint, "thin", label if old is olds[-1] else "", sets_scale=False)
        for old in olds
    ]


def draw_solved_line(canvas: Canvas, axes: Axes, score: float) -> None:
    colours, plot, level = canvas.colours, axes.box, axes.at(0, score)[1]
    canvas.dashes((plot.x, level), (plot.right, level), colours.good)
    tag = Box(plot.x + 2, level - 15 if level > plot.y + 10 else level + 2, canvas.measure(_("solved"), TINY) + 6, 14)
    canvas.rect(tag, colours.panel, 3)
    canvas.text(_("solved"), tag, colours.good, TINY, "centre")


def _annotate(gui: Gui, axes: Axes, run: RunClient) -> None:
    canvas, colours, plot = gui.canvas, gui.colours, axes.box
    if run.solved_score is not None:
        draw_solved_line(canvas, axes, run.solved_score)
    knobs = {knob.key: knob for knob in run.knobs}
    for change in run.record.changes:
        if knob := knobs.get(change.key):
            across = axes.at(change.steps, 0)[0]
            canvas.dashes((across, plot.y), (across, plot.bottom), colours.faint)
            canvas.circle((across + 0.5, plot.bottom), 3, colours.warm)
            hint = f"{_(knob.title)} → {numbers.plain(change.value)}"
            gui.touch(
                f"change/{change.key}/{change.steps}", Box(across - 4, plot.y, 8, plot.h + 4), hint, focusable=False
            )
