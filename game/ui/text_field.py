"""A box to type in, with the system's input method, so Chinese works too."""

from dataclasses import dataclass

import pygame

from game.ui import text, widgets
from game.ui.canvas import BODY, LINE_SPACING
from game.ui.gui import COMMAND_KEY, Gui
from game.ui.layout import Box


@dataclass
class _Caret:
    at: int
    all_chosen: bool = False


def _edited(gui: Gui, words: str, caret: _Caret, lines: bool) -> str:
    def put(new: str, before: int = 0, after: int = 0) -> str:
        start, end = (0, len(words)) if caret.all_chosen else (max(caret.at - before, 0), caret.at + after)
        new = "\n".join(new.splitlines()) if lines and new != "\n" else new if lines else " ".join(new.splitlines())
        caret.at, caret.all_chosen = start + len(new), False
        return words[:start] + new + words[end:]

    words = put(gui.committed) if gui.committed else words
    for event in () if gui.composing else gui.editing_keys:
        moves = {pygame.K_LEFT: caret.at - 1, pygame.K_RIGHT: caret.at + 1, pygame.K_HOME: 0, pygame.K_END: len(words)}
        if event.key in moves:
            caret.at, caret.all_chosen = min(max(moves[event.key], 0), len(words)), False
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            words = put("", event.key == pygame.K_BACKSPACE, event.key == pygame.K_DELETE)
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and lines:
            words = put("\n")
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            gui.editing = ""
        elif event.mod & COMMAND_KEY and event.key == pygame.K_v:
            words = put(pygame.scrap.get_text())
        elif event.mod & COMMAND_KEY and event.key == pygame.K_a:
            caret.all_chosen = True
        elif event.mod & COMMAND_KEY and event.key == pygame.K_c:
            pygame.scrap.put_text(words)
    return words


def text_field(
    gui: Gui, name: str, box: Box, words: str, prompt: str = "", lines: bool = False, replaced: bool = False
) -> str:
    """Returns the text as it now stands. Long text wraps, and scrolls. A first click selects one that is `replaced`."""
    canvas, colours, touch = gui.canvas, gui.colours, gui.touch(name, box)
    caret: _Caret = gui.memory.setdefault(f"{name}/caret", _Caret(len(words)))
    if touch.pressed or (touch.clicked and touch.focused):
        gui.editing, caret.all_chosen = name, replaced and gui.editing != name
    caret.at, active = min(caret.at, len(words)), gui.editing == name
    words = _edited(gui, words, caret, lines) if active else words
    composing = gui.composing * active
    shown, at = words[: caret.at] + composing + words[caret.at :], caret.at + len(composing)

    canvas.rect(
        box,
        colours.plot,
        widgets.RADIUS,
        colours.accent if active else colours.faint if touch.hovered else colours.line,
    )
    height = BODY * LINE_SPACING
    rest = box.inset(8, min(6, (box.h - height) / 2))
    if not shown:
        canvas.paragraph(prompt, Box(rest), colours.muted, BODY)
    spans = text.line_spans(shown, round(BODY * canvas.scale), int((rest.w - 2) * canvas.scale))
    current, room = (
        max(index for index, (start, _end) in enumerate(spans) if start <= at),
        max(1, int(rest.h / height + 0.01)),
    )
    first = max(0, current + 1 - room) * active
    for index, (start, end) in enumerate(spans[first : first + room], first):
        row, line = rest.cut_top(height), shown[start:end].rstrip("\n")
        if active and caret.all_chosen:
            canvas.rect(Box(row).cut_left(min(canvas.measure(line), row.w)), colours.chosen)
        canvas.text(line.rstrip().replace("\t", " "), row)
        if touch.pressed and (gui.mouse[1] >= row.y or index == first):
            offsets = [abs(row.x + canvas.measure(line[:count]) - gui.mouse[0]) for count in range(len(line) + 1)]
            caret.at = start + offsets.index(min(offsets))
        if active and index == current:
            bar = Box(min(row.x + canvas.measure(shown[start:at]), row.right), row.y + 1, 1, row.h - 2)
            canvas.rect(bar, colours.text)
            canvas.rect(
                Box(bar.x - canvas.measure(composing), bar.bottom, canvas.measure(composing), 1), colours.accent
            )
            gui.caret = bar
    return words
