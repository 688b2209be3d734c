"""Below the board: the pace, the place in the record, and who was winning at each move."""

import numpy as np
import pygame

from game.labs.go.match import Match
from game.labs.go.walk import Walk
from game.ui import widgets
from game.ui.canvas import SMALL
from game.ui.charts import Series, chart
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_

STEP = 0.0
PACES = {STEP: N_("Step"), 4.0: N_("Slow"), 1.5: N_("Normal"), 0.1: N_("Fast")}


def draw_transport(gui: Gui, rest: Box, match: Match, walk: Walk) -> None:
    icon = "play" if match.paused else "pause"
    if widgets.button(gui, "pause", rest.cut_left(32, 10), style="primary", icon=icon) or gui.key(pygame.K_SPACE):
        match.paused, match.walked = not match.paused, None
    paces = {seconds: _(label) for seconds, label in PACES.items()}
    bar = rest.cut_left(sum(widgets.button_width(gui, label) for label in paces.values()) + 8, 14).inset(0, 2)
    pace = widgets.segmented(
        gui, "pace", bar, paces, match.seconds, {STEP: _("Walk through one simulation, a phase at a time.")}
    )
    if (pace == STEP or gui.typed(".。")) and match.current and not match.over:
        walk.step(gui.now)
    elif pace:
        match.seconds, match.paused = pace, False
        match.ask()

    last = len(match.game.turns)
    words = _("move {number} of {count}").format(number=match.cursor, count=last)
    gui.canvas.text(words, rest.cut_right(110, 6), gui.colours.muted, SMALL, "right")
    colour = gui.colours.warm if match.reviewing else gui.colours.faint
    touch, place = widgets.slider(
        gui,
        "timeline",
        rest.inset(0, 6),
        match.cursor / last if last else 1,
        _("Move through the record."),
        colour=colour,
    )
    step = (gui.typed("]") or gui.key(pygame.K_RIGHT)) - (gui.typed("[") or gui.key(pygame.K_LEFT))
    leap = gui.key(pygame.K_END) - gui.key(pygame.K_HOME)
    wanted = round(place * last) if touch.held else {-1: 0, 0: match.cursor + step, 1: last}[leap]
    if wanted != match.cursor and 0 <= wanted <= last:
        match.go_to(wanted)


def draw_chances(gui: Gui, box: Box, match: Match) -> None:
    rates = np.array([(cursor, 100 * rate) for cursor, rate in sorted(match.rates.items())]).reshape(-1, 2)
    heading = _("Black's chance of winning, %"), _("By the search, after each move. Click to go there.")
    end, marked = max(20, len(match.game.turns) + 1), match.cursor if match.reviewing else None
    axes = chart(gui, "rates", box, heading, [Series(rates, gui.colours.accent)], end, ".0f", (0, 100), marked=marked)
    level = axes.at(0, 50)[1]
    gui.canvas.dashes((axes.box.x, level), (axes.box.right, level), gui.colours.faint)
    if gui.pressed and gui.hot == "rates":
        match.go_to(round(float(axes.data_at(np.array(gui.mouse))[0])))
