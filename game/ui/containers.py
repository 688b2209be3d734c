"""Things that hold other things: panels, scrolling areas, dialogs and callouts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame

from game.colours import Colour, faded
from game.ui import widgets
from game.ui.canvas import HEADING
from game.ui.gui import Gui
from game.ui.layout import Box

GAP, PADDING, PANEL_RADIUS = 10, 14, 10
WHEEL_STEP, FADE = 48, 14


def panel(gui: Gui, box: Box) -> Box:
    """Returns the room inside."""
    gui.canvas.rect(box, gui.colours.panel, PANEL_RADIUS)
    gui.panels.append(Box(box))
    return box.inset(PADDING, 12)


@contextmanager
def scrolling(gui: Gui, name: str, box: Box, keys: bool = False) -> Iterator[Box]:
    """Yields a box to cut rows off. If they run past its height, the wheel, a bar and perhaps keys scroll them."""
    offset, content = gui.memory.get(name, (0.0, 0.0))
    gui.block(f"{name}/area", box)
    if content > box.h + 1:
        if gui.touch(name, Box(box.right + 2, box.y, 11, box.h), focusable=False).held:
            offset = (gui.mouse[1] - box.y) / box.h * content - box.h / 2
        elif box.collidepoint(gui.mouse) and gui.reachable(name):
            offset -= WHEEL_STEP * gui.wheel
        if keys:
            offset += WHEEL_STEP * (gui.key(pygame.K_DOWN) - gui.key(pygame.K_UP))
            offset += 0.9 * box.h * (gui.key(pygame.K_PAGEDOWN) - gui.key(pygame.K_PAGEUP))
        offset = min(max(offset, 0.0), content - box.h)
        thumb = Box(box.right + 6, box.y + box.h * offset / content, 4, box.h * box.h / content)
        gui.canvas.rect(thumb, gui.colours.faint, 2)
    else:
        offset = 0.0

    rest, focused_before = Box(box.move(0, -offset)), gui.focused_box
    with gui.canvas.clipped(box.inset(-5, 0)):
        yield rest
    content = rest.y + offset - box.y
    if content - offset > box.h + 12:  # what is cut off fades, to show that there is more
        for row in range(FADE):
            edge = Box(box.x - 5, box.bottom - FADE + row, box.w + 10, 1)
            gui.canvas.rect(edge, faded(gui.colours.panel, (row + 1) / FADE))
    if gui.focused_box and not focused_before:  # the focus is in here, so keep it in view
        offset += max(0, gui.focused_box.bottom + 4 - box.bottom) - max(0, box.top - gui.focused_box.top)
    gui.memory[name] = offset, content


def dialog(gui: Gui, name: str, size: tuple[float, float], title: str) -> Box | None:
    """A panel over everything. Returns the room inside, or None once the person has closed it."""
    canvas = gui.canvas
    canvas.rect(canvas.box, faded(gui.colours.shade, 0.6))
    closed = gui.block(f"{name}/outside", canvas.box, modal=True).clicked
    box = canvas.box.inset(GAP).centred(*size)
    gui.block(name, box)
    canvas.rect(box, gui.colours.panel, PANEL_RADIUS + 2, gui.colours.line)
    rest = box.inset(22, 16)
    heading = rest.cut_top(widgets.ROW, 8)
    closed |= widgets.button(gui, f"{name}/close", heading.cut_right(widgets.ROW), style="flat", icon="close")
    canvas.text(title, heading, size=HEADING, bold=True)
    return None if closed or gui.key(pygame.K_ESCAPE) else rest


def callout(
    gui: Gui,
    name: str,
    within: Box,
    words: tuple[str, str],
    actions: Sequence[tuple[str, str]],
    colour: Colour,
    width: float = 300,
    at: tuple[float, float] = (0.5, 0.5),
    closable: bool = True,
) -> str | None:
    """A title, a paragraph and buttons, placed `at` shares of the spare room. Returns a button's key, or "close"."""
    canvas, (title, body) = gui.canvas, words
    inner = min(width, within.w) - 2 * PADDING
    rows: list[list[tuple[str, str, float]]] = []
    for key, label in actions:
        needed = widgets.button_width(gui, label)
        if not rows or sum(taken + 6 for *_, taken in rows[-1]) + needed > inner:
            rows.append([])
        rows[-1].append((key, label, needed))
    box = Box(0, 0, inner + 2 * PADDING, 50 + canvas.height_of(body, inner) + (widgets.ROW + 6) * len(rows))
    box.topleft = within.x + at[0] * (within.w - box.w), within.y + at[1] * (within.h - box.h)
    gui.block(name, box)
    canvas.rect(box, gui.colours.panel, PANEL_RADIUS, colour)
    rest, clicked = box.inset(PADDING, 10), None
    heading = rest.cut_top(24, 2)
    if closable and widgets.button(
        gui, f"{name}/close", Box(heading.cut_right(24).move(6, 0)), style="flat", icon="close"
    ):
        clicked = "close"
    canvas.text(title, heading, colour, bold=True)
    canvas.paragraph(body, rest, gap=8)
    for row in rows:
        line = rest.cut_top(widgets.ROW, 6)
        for key, label, needed in row:
            style: widgets.Style = "primary" if key == actions[0][0] else "outline"
            if widgets.button(gui, f"{name}/{key}", line.cut_left(needed, 6), label, style):
                clicked = key
    return clicked
