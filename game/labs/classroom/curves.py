"""The score, the distance from the exact solution, and the bands, for one agent or two."""

from game.colours import mix
from game.labs.classroom.seeds import Seeds
from game.runs import marks
from game.runs.client import RunClient
from game.runs.record import NO_POINTS
from game.ui.canvas import SMALL
from game.ui.charts import Series, chart
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box

SHORTEST = 200  # steps
COVERS = {marks.OPTIMALITY.key: (0, 1)}


def draw_curves(gui: Gui, box: Box, runs: list[RunClient], seeds: Seeds, most: int) -> bool:
    """Returns whether the bands were clicked."""
    colours, run = gui.colours, runs[0]
    x_end = 1.03 * max(SHORTEST, *(one.record.progress.steps for one in runs))
    gauges = [
        (gauge.key, _(gauge.title), _(gauge.hint)) for gauge in marks.GAUGES.values() if gauge.key in run.record.curves
    ]
    frame = run.playback.current
    if frame and frame.sheet.reachable is not None and frame.sheet.exact is None:  # the values have no limit
        gauges = [gauge for gauge in gauges if gauge[0] != marks.VALUE_ERROR.key]
    if run.record.recipe.world != "bandit" or not gauges:
        gauges.insert(0, ("score", _("Score per episode"), _("The mean of the last 100.")))
    gauges = gauges[: most - bool(seeds.enquiry)]
    cells = box.columns([1] * len(gauges) + [1.3] * bool(seeds.enquiry), 18)
    for (key, title, hint), cell in zip(gauges, cells, strict=False):
        olds = [old[old[:, 0] <= x_end] for curves in run.record.earlier[-1:] for old in [curves.get(key, NO_POINTS)]]
        series = [Series(old, mix(colours.panel, colours.muted, 0.6), "thin", sets_scale=False) for old in olds]
        series += reversed(
            [
                Series(one.record.curves.get(key, NO_POINTS), colour)
                for one, colour in zip(runs, (colours.accent, colours.bad), strict=False)
            ]
        )
        form = {"score": ".1f", "path": ".0f"}.get(key, ".2f")
        marked = run.rewound.progress.steps if run.rewound else None
        axes = chart(
            gui, f"curve/{key}", cell, (title, hint), series, x_end, form, COVERS.get(key, (0,)), marked=marked
        )
        if key == marks.OPTIMALITY.key:
            level = axes.at(0, marks.PASS_MARK)[1]
            gui.canvas.dashes((axes.box.x, level), (axes.box.right, level), colours.good)
    if not seeds.enquiry:
        return False
    touch = gui.touch("bands", cells[-1], f"{seeds.title}. " + _("Click to enlarge."))
    gui.canvas.text(seeds.title, cells[-1].cut_top(18, 2), colours.text if touch.hovered else colours.muted, SMALL)
    seeds.draw_legend(gui.canvas, cells[-1].cut_bottom(13))
    seeds.draw_chart(gui, "seeds/small", cells[-1])
    return touch.clicked
