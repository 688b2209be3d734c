"""The controls that every lab has on its left."""

from collections.abc import Iterable, Mapping

from game.labs.frame.card import CardDialog
from game.labs.frame.desk import Desk
from game.labs.frame.source import show_source
from game.runs.presets import Preset
from game.ui import knobs, menus, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.protocol import Card
from learners.settings import Knob
from learners.wording import N_, InputError, Phrase

LEFT_WIDTH = 244


def preset_menu(
    gui: Gui, rest: Box, presets: Mapping[str, Preset], current: Preset | None, unnamed: str = N_("Things to try…")
) -> str | None:
    titles = {name: _(preset.title) for name, preset in presets.items()}
    blurbs = {name: _(preset.blurb) for name, preset in presets.items()}
    label = _(current.title if current and current.title else unnamed)
    return menus.dropdown(gui, "preset", rest.cut_top(widgets.ROW, 8), label, titles, blurbs)


def draw_knobs(
    gui: Gui, rest: Box, desk: Desk, group: Iterable[Knob], values: Mapping[str, float], height: float | None = None
) -> dict[str, float]:
    """Returns the settings that were changed."""
    changes = {}
    for knob in group:
        try:
            value = knobs.knob(
                gui, rest.cut_top(height or knobs.height_of(knob)), knob, values.get(knob.key, knob.default)
            )
        except InputError as error:
            complain_about(desk, error, knob)
        else:
            if value is not None:
                changes[knob.key] = value
    return changes


def complain_about(desk: Desk, error: InputError, knob: Knob) -> None:
    """Name the setting as the window does, and not by its key."""
    desk.complain(Phrase(error.phrase.template, **error.phrase.values | {"key": Phrase(knob.title)}))


def restart_buttons(gui: Gui, room: Box, desk: Desk) -> tuple[bool, bool]:
    """Cut off the bottom. Says whether Start over was pressed, and whether Reset settings was."""
    box, labels = room.cut_bottom(widgets.ROW, 4), (_("Start over"), _("Reset settings"))
    label, hint = _("Why isn't it learning?"), _("Read the run for signs of a fault.")
    line = room.cut_bottom(20, 4)
    desk.asks_why |= widgets.link(gui, "why", line.centred(gui.canvas.measure(label, SMALL), 20), label, hint)
    start, reset = box.columns([widgets.button_width(gui, label) for label in labels], 6)
    again = _("Learn again from nothing, with these settings and the same seed.")
    return (
        widgets.button(gui, "start over", start, labels[0], hint=again),
        widgets.button(gui, "reset settings", reset, labels[1], hint=_("Put every setting back to its default.")),
    )


def source_button(gui: Gui, box: Box, desk: Desk, method: str, style: widgets.Style = "flat") -> None:
    if widgets.button(gui, "source code", box, "", style, _("Read its source code"), "code"):
        show_source(desk, method)


def card_link(gui: Gui, row: Box, desk: Desk, method: str, card: Card) -> None:
    """Cut off the right of a row."""
    label = _("How it works")
    source_button(gui, row.cut_right(22, 4), desk, method)
    if widgets.link(gui, "card", row.cut_right(gui.canvas.measure(label, SMALL)), label):
        desk.dialog = CardDialog(desk, method, card)
