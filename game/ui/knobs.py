"""A setting's widget, built from its description: a name, a slider, and a value that can be typed."""

import pygame

from game.ui import menus, numbers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.settings import Knob

HEIGHT = 42
MAX_TYPED = 12


def number_field(gui: Gui, name: str, box: Box, shown: str, changed: bool = False) -> str | None:
    """Shows a value until it is clicked, then takes typing. Returns the text on Enter or a click elsewhere."""
    canvas, colours = gui.canvas, gui.colours
    touch = gui.touch(name, box, _("Click to type a value."))
    owner, typed = gui.memory.get("typing", ("", ""))
    if owner != name:
        if touch.clicked:
            gui.memory["typing"] = name, ""
        if touch.hovered:
            canvas.rect(box.inset(-3, 0), colours.hover, 4)
        canvas.text(shown, box, colours.warm if changed else colours.muted, SMALL, "right", bold=changed)
        return None

    finished, cancelled = touch.clicked or gui.pressed, False
    for event in gui.keys:
        finished |= event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB)
        cancelled |= event.key == pygame.K_ESCAPE
        typed = typed[:-1] if event.key == pygame.K_BACKSPACE else typed + event.unicode * event.unicode.isprintable()
    gui.keys, gui.memory["typing"] = [], (name, typed[:MAX_TYPED])
    field = Box(box).cut_right(max(box.w, canvas.measure(typed, SMALL) + 4))
    canvas.rect(field.inset(-4, -1), colours.control, 4, colours.accent)
    canvas.text(typed or shown, field, colours.text if typed else colours.faint, SMALL, "right")
    canvas.rect(Box(field.right + 1, field.y + 2, 1, field.h - 4), colours.text)
    if finished or cancelled:
        del gui.memory["typing"]
    return typed if finished and typed and not cancelled else None


def value_in_words(about: Knob, value: float) -> str:
    return _(about.options[int(value)][1]) if about.options else (not value and about.at_zero) or numbers.plain(value)


def height_of(about: Knob) -> float:
    return HEIGHT + 10 * bool(about.options)


def hint_of(about: Knob) -> str:
    return _(about.hint) + ("" if about.live else " " + _("Changing it starts the run over."))


def _choice(gui: Gui, rest: Box, about: Knob, value: int) -> int | None:
    name, titles = f"knob/{about.key}", {index: _(title) for index, (_name, title) in enumerate(about.options)}
    heading, row = rest.cut_top(18, 2), rest.cut_top(26)
    gui.touch(f"{name}/title", heading, _(about.hint), focusable=False)
    gui.canvas.text(_(about.title), heading, size=SMALL)
    if sum(widgets.button_width(gui, title) - 8 for title in titles.values()) > row.w:
        return menus.dropdown(gui, name, row, titles[value], titles)
    return widgets.segmented(gui, name, row, titles, value, dict.fromkeys(titles, _(about.hint)))


def knob(gui: Gui, box: Box, about: Knob, value: float) -> float | None:
    """Returns a new value. One that starts the run over comes only when the drag ends. Bad typing raises InputError."""
    if about.options:
        return _choice(gui, Box(box), about, int(value))
    canvas, name, rest = gui.canvas, f"knob/{about.key}", Box(box)
    hint = hint_of(about)
    shown = gui.memory.get(name, value)

    heading = rest.cut_top(18)
    words = f"{value_in_words(about, shown)} {about.unit}".strip()
    field = heading.cut_right(max(canvas.measure(words, SMALL, bold=True), 30), 6)
    typed = number_field(gui, f"{name}/value", field, words, changed=shown != about.default)
    gui.touch(f"{name}/title", heading, hint, focusable=False)
    heading.cut_left(canvas.text(_(about.title), heading, size=SMALL), 5)
    canvas.text(about.symbol, heading, gui.colours.muted, SMALL)

    origin = about.fraction(0) if about.low < 0 else 0
    touch, place = widgets.slider(gui, name, rest.cut_top(16), about.fraction(shown), hint, origin)
    if typed is not None:
        return about.checked(typed)
    if direction := widgets.arrow_keys(gui, touch):
        stride = (about.value_at(min(max(place + direction * step / 40, 0), 1)) for step in range(1, 41))
        return next((moved for moved in stride if moved != value), None)
    if not touch.held:
        return None
    # The default is sticky, so that it is easy to get back to.
    wanted = about.default if abs(place - about.fraction(about.default)) < 0.015 else about.value_at(place)
    if not about.live and not touch.released:
        gui.memory[name] = wanted
        return None
    gui.memory.pop(name, None)
    return wanted if wanted != value else None
