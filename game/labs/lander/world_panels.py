"""The weather, and the reward with the points of the flight in focus beside each of its terms."""

from game.labs.frame.settings import SettingsPanel
from game.labs.lander.stage import Stage
from game.runs.agents import AGENTS
from game.runs.client import RunClient
from game.ui import knobs, numbers, widgets
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box

COUNTERPARTS = {"choices": "ddpg", "throttles": "dqn"}  # for an agent that cannot work the other engines
COLUMN, TOTAL_ROW, LEAST_TERM = 36, 20, 35


def draw_world(gui: Gui, rest: Box, run: RunClient, settings: SettingsPanel) -> None:
    settings.draw_knobs(gui, rest, [*settings.group("world"), *settings.group("ship")])
    row, world = rest.cut_top(widgets.ROW - 2, 6), run.record.recipe.world
    row.cut_left(gui.canvas.text(_("Engines"), row, size=SMALL), 12)
    kinds = {"lander": _("On or off"), "lander-continuous": _("Throttle")}
    hints = dict.fromkeys(kinds, _("Discrete or continuous actions. Changing it starts the run over."))
    if (chosen := widgets.segmented(gui, "engines", row, kinds, world, hints)) not in (None, world):
        if counterpart := COUNTERPARTS.get(AGENTS[run.record.recipe.agent].actions):
            run.start_over(world=chosen, agent=counterpart, settings=run.world_settings)
        else:
            run.start_over(world=chosen, settings=run.moved_settings)


def draw_reward(gui: Gui, rest: Box, run: RunClient, settings: SettingsPanel, stage: Stage, bottom: float) -> None:
    """The terms spread out down to `bottom` if there is room."""
    canvas, colours, terms = gui.canvas, gui.colours, settings.group("reward")
    frame, last = run.playback.current, stage.last_flight
    flown = frame.snapshots[-1] if frame else None
    flights = (
        [*flown.points[stage.focus], flown.points[stage.focus].sum(), flown.score[stage.focus]] if flown else None,
        [*last.points, last.points.sum(), last.score] if last else None,
    )

    def draw_points(row: Box, index: int, bold: bool = False) -> None:
        for points in reversed(flights):
            value = float(points[index]) if points else 0.0
            colour = colours.good if value >= 0.5 else colours.bad if value <= -0.5 else colours.faint
            words = numbers.plain(value, "+.0f") if points else "–"
            canvas.text(words, row.cut_right(COLUMN), colour, SMALL, "right", bold)

    heading = rest.cut_top(16, 2)
    gui.touch("points", heading, _("What each term has paid the ship in focus, in this flight and in its last."), False)
    for title in (_("Last"), _("Now")):
        canvas.text(title, heading.cut_right(COLUMN), colours.muted, TINY, "right")
    heading.cut_right(6)
    canvas.text(_("Weight"), heading, colours.muted, TINY, "right")

    height = min(max((bottom - rest.y - 2 * TOTAL_ROW - 7) / len(terms), LEAST_TERM), knobs.HEIGHT + 4)
    for index, term in enumerate(terms):
        row = rest.cut_top(height)
        draw_points(row.cut_right(2 * COLUMN, 6).cut_top(34), index)
        settings.draw_knobs(gui, row, [term], height)
    canvas.rect(rest.cut_top(1, 5), colours.line)
    for index, title in enumerate((_("Reward paid"), _("Standard score")), len(terms)):
        row = rest.cut_top(TOTAL_ROW)
        draw_points(row, index, bold=True)
        canvas.text(title, row, size=SMALL)
