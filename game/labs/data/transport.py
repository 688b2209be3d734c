"""Play, pause and step, for a model that learns in steps."""

import pygame

from game.labs.data.bench import Bench
from game.runs.tables.messages import TO_THE_END, Fitted
from game.ui import widgets
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box

HEIGHT = 32


def draw_transport(gui: Gui, rest: Box, bench: Bench) -> None:
    fitted = bench.fitted or Fitted(bench.name, steps=1, finished=False)
    if bench.task == "search" and not bench.running:
        label = _("Search again") if fitted.finished else _("Search")
        toggled = widgets.button(
            gui, "play", rest.cut_left(widgets.button_width(gui, label) + 16, 10), label, "primary"
        )
    else:
        toggled = widgets.button(
            gui, "play", rest.cut_left(HEIGHT, 10), style="primary", icon="pause" if bench.running else "play"
        )
    if toggled or gui.key(pygame.K_SPACE):
        bench.toggle()

    actions = {"back": _("Back"), "step": _("Step"), "end": _("Max")}
    hints = {"end": _("Go to the end as fast as this computer can.")}
    bar = rest.cut_left(sum(widgets.button_width(gui, label) for label in actions.values()) + 8, 14).inset(0, 2)
    action = widgets.segmented(gui, "pace", bar, actions, None, hints)
    if action == "step" or gui.typed(".。]"):
        bench.go_to(fitted.steps + 1)
    elif action == "back" or gui.typed("["):
        bench.go_to(fitted.steps - 1)
    elif action == "end":
        bench.go_to(TO_THE_END, playing=True)

    # The timeline reaches as far as this model has been.
    key, wanted = (
        (bench.name, bench.dataset, bench.learner),
        min(int(bench.steps), fitted.steps) if bench.playing or fitted.finished else int(bench.steps),
    )
    old_key, furthest = gui.memory.get("furthest", (None, 1))
    furthest = fitted.steps if key != old_key or fitted.finished else max(furthest, fitted.steps)
    gui.memory["furthest"] = key, furthest
    place = min((wanted - 1) / (furthest - 1), 1) if furthest > 1 else 0
    hint = _("Drag back to see the model as it was earlier.")
    touch, place = widgets.slider(gui, "timeline", rest.inset(0, 6), place, hint, colour=gui.colours.faint)
    if touch.held:
        bench.go_to(1 + round(place * (furthest - 1)))
    elif direction := widgets.arrow_keys(gui, touch):
        bench.go_to(fitted.steps + direction)
