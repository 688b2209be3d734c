"""Who gets the mouse and the keys.

Widgets are functions that draw themselves and claim a named region. The pointer belongs to the last region claimed
under it in the previous frame, so whatever is drawn on top is also on top for input.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import pygame

from game.colours import Colours, faded
from game.ui import language
from game.ui.canvas import SMALL, Canvas, Point
from game.ui.layout import Box

HINT_DELAY, HINT_WIDTH, TALLEST_CONTROL = 0.45, 260, 60
COMMAND_KEY = pygame.KMOD_CTRL | pygame.KMOD_GUI
T = TypeVar("T")
NOWHERE = (-1e4, -1e4)


class Region(NamedTuple):
    box: Box
    focusable: bool


@dataclass(frozen=True)
class Touch:
    hovered: bool
    pressed: bool  # in this frame
    held: bool  # from the press until the release, both included
    released: bool
    clicked: bool  # released over it, or Enter while it has the focus
    focused: bool


class Gui:
    canvas: Canvas

    def __init__(self) -> None:
        self.mouse: Point = NOWHERE
        self.wheel = 0.0
        self.now = time.perf_counter()
        self.keys: list[pygame.Event] = []  # pressed in this frame, and not yet taken
        self.keys_down: set[int] = set()
        self.pressed = self.released = False
        self.hot = self.focus = ""
        self.focused_box: Box | None = None  # once it has been drawn in this frame
        self.regions: dict[str, Region] = {}  # of the last whole frame, bottom first
        self.panels: list[Box] = []
        self.memory: dict[str, Any] = {}  # what widgets keep between frames
        self.editing = ""  # the text field that has the keyboard
        self.editing_keys: list[pygame.Event] = []
        self.committed = self.composing = ""  # text that arrived in this frame, and what an input method is holding
        self.caret: Box | None = None  # once it has been drawn in this frame
        self.locked: tuple[str, ...] = ()  # regions that take no input, each with those named under it
        self.sought = ""  # a region to scroll into view, once
        self._veiled: list[Box] = []
        self._active = ""
        self._events: deque[pygame.Event] = deque()
        self._claimed: dict[str, Region] = {}
        self._kept, self._keeping = dict[str, Any](), dict[str, Any]()  # pictures of the last frame, and of this one
        self._overlays: list[Callable[[], None]] = []
        self._hint: tuple[str, Box] | None = None
        self._hot_since = 0.0

    @property
    def colours(self) -> Colours:
        return self.canvas.colours

    @property
    def behind(self) -> bool:
        return bool(self._events)

    @property
    def dragging(self) -> bool:
        return bool(self._active)

    @property
    def dwell(self) -> float:
        """How long the pointer has been over the same region."""
        return self.now - self._hot_since

    def begin(self, canvas: Canvas, events: Iterable[pygame.Event], to_points: Callable[[Point], Point]) -> None:
        self.canvas, self.now = canvas, time.perf_counter()
        self.keys, self.wheel, self.pressed, self.released = [], 0.0, False, False
        self.editing_keys, self.committed, self.caret = [], "", None
        self._events.extend(events)
        # A frame takes one press or release, so that each meets the screen that the one before left.
        while self._events and not (self.pressed or self.released or self.keys):
            self._take(self._events.popleft(), to_points)
        hot = next((name for name in reversed(self.regions) if self.regions[name].box.collidepoint(self.mouse)), "")
        if hot != self.hot:
            self.hot, self._hot_since = hot, self.now
        if self.pressed:
            self._active, self.focus, self._hot_since = hot, "", float("inf")
        if any(key.key == pygame.K_TAB for key in self.keys):
            self._move_focus(-1 if self.keys[0].mod & pygame.KMOD_SHIFT else 1)
        if self.keys and self.editing and self.keys[0].key != pygame.K_TAB:
            self.editing_keys, self.keys = (
                self.keys,
                [key for key in self.keys if key.key in (pygame.K_s, pygame.K_o) and key.mod & COMMAND_KEY],
            )
        elif self.keys or (self.pressed and hot != self.editing):
            self.editing = self.composing = ""
        self.panels, self._veiled = [], []

    def end(self) -> None:
        while self._overlays:
            self._overlays.pop(0)()
        if self._hint:
            self._draw_hint(*self._hint)
        if self.released:
            self._active = ""
        if self.editing not in self._claimed:
            self.editing = self.composing = ""
        self._kept, self._keeping = self._keeping, {}
        self.regions, self._claimed, self._hint, self.focused_box = self._claimed, {}, None, None

    def touch(self, name: str, box: Box, hint: str = "", focusable: bool = True) -> Touch:
        box = Box(box)  # callers go on cutting theirs
        self._claimed[name] = Region(Box(box.clip(self.canvas.visible)), focusable)
        if self.locked and self.is_locked(name):
            self._veiled.append(self._claimed[name].box)
            self._hint = (language._("This lesson has locked that."), box) if self.hot == name else self._hint
            return Touch(*[False] * 6)
        held, focused = self._active == name, self.focus == name and self.reachable(name)
        hovered = self.hot == name and (held or not self._active)
        if hint and hovered and self.dwell > HINT_DELAY:
            self._hint = hint, box
        if name == self.sought:
            self.focused_box, self.sought = box, ""
        if focused:
            self.focused_box = box
            self.overlay(lambda: self.canvas.outline(box.inset(-3), self.colours.text))
        clicked = (held and hovered and self.released) or (focused and self.key(pygame.K_RETURN, pygame.K_KP_ENTER))
        return Touch(hovered, held and self.pressed, held, held and self.released, clicked, focused)

    def is_locked(self, name: str) -> bool:
        return any(name == lock or name.startswith(f"{lock}/") for lock in self.locked)

    def veil_locked(self) -> None:
        for box in self._veiled:
            if box.h > TALLEST_CONTROL:  # a plot must stay readable
                self.canvas.icon("lock", (box.right - 16, box.top + 16), self.colours.muted)
            else:
                self.canvas.rect(box, faded(self.colours.panel, 0.6), 4)

    def block(self, name: str, box: Box, modal: bool = False) -> Touch:
        """Keep the pointer from what lies beneath. A modal block also keeps the wheel and the Tab key from it."""
        if modal:
            self._claimed.clear()
            self.panels = []
        return self.touch(name, box, focusable=False)

    @contextmanager
    def deaf(self, when: bool) -> Iterator[None]:
        """Keep the keys for something that is drawn later, on top."""
        kept_back, self.keys = (self.keys, []) if when else ([], self.keys)
        yield
        self.keys += kept_back

    def reachable(self, name: str) -> bool:
        return name in self.regions

    def kept(self, name: str, box: Box, state: tuple[object, ...], draw: Callable[[], T]) -> T:
        """Draw, or else repeat the pixels and the result of last time if nothing in `state` has been replaced."""
        canvas = self.canvas
        rect = canvas.pixels(Box(box.clip(canvas.visible))).clip(canvas.surface.get_rect())
        setting = (tuple(box), tuple(rect), canvas.colours, language.current())
        old_state, old_setting, pixels, result = last = self._kept.get(name, ((), None, None, None))
        if setting == old_setting and all(old is new for old, new in zip(old_state, state, strict=True)):
            canvas.surface.blit(pixels, rect)
            self._keeping[name] = last
            return result
        result = draw()
        if rect:
            self._keeping[name] = state, setting, canvas.surface.subsurface(rect).copy(), result
        return result

    def overlay(self, draw: Callable[[], None]) -> None:
        """Draw something after all else."""
        self._overlays.append(draw)

    def key(self, *keys: int, command: bool = False) -> bool:
        """Whether one of these keys was pressed, with Ctrl or ⌘ if `command`. Only the first to ask is told."""
        found = any(event.key in keys and bool(event.mod & COMMAND_KEY) == command for event in self.keys)
        if found:
            self.keys = []
        return found

    def history_key(self) -> Literal["undo", "redo"] | None:
        shifted = any(event.mod & pygame.KMOD_SHIFT for event in self.keys)
        if self.key(pygame.K_z, command=True):
            return "redo" if shifted else "undo"
        return "redo" if self.key(pygame.K_y, command=True) else None

    def typed(self, characters: str) -> bool:
        """As `key`, for characters whose key depends on the keyboard's layout."""
        found = any(event.unicode and event.unicode in characters for event in self.keys)
        if found:
            self.keys = []
        return found

    def _take(self, event: pygame.Event, to_points: Callable[[Point], Point]) -> None:
        if hasattr(event, "pos"):
            self.mouse = to_points(event.pos)
        match event.type:
            case pygame.MOUSEBUTTONDOWN:
                self.pressed = event.button == pygame.BUTTON_LEFT
            case pygame.MOUSEBUTTONUP:
                self.released = event.button == pygame.BUTTON_LEFT
            case pygame.MOUSEWHEEL:
                self.wheel += event.precise_y
            case pygame.KEYDOWN:
                self.keys.append(event)
                self.keys_down.add(event.key)
            case pygame.TEXTINPUT:
                self.committed, self.composing = self.committed + event.text, ""
            case pygame.TEXTEDITING:
                self.composing = event.text
            case pygame.KEYUP:
                self.keys_down.discard(event.key)
            case pygame.WINDOWLEAVE if not self._active:
                self.mouse = NOWHERE

    def _move_focus(self, direction: int) -> None:
        """Panel by panel from the left, and within each as one reads."""

        def order(name: str) -> tuple[float, ...]:
            box = self.regions[name].box
            column = max((panel.x for panel in self.panels if panel.x <= box.x and panel.top <= box.y), default=0)
            return column, box.centery // 12, box.x

        names = sorted((name for name, region in self.regions.items() if region.focusable), key=order)[::direction]
        if names:
            self.focus = names[(names.index(self.focus) + 1) % len(names)] if self.focus in names else names[0]

    def _draw_hint(self, hint: str, about: Box) -> None:
        canvas = self.canvas
        width = min(canvas.measure(hint, SMALL) + 2, HINT_WIDTH)
        box = Box(about.x, about.bottom + 6, width + 20, canvas.height_of(hint, width) + 14)
        if box.bottom > canvas.box.bottom:
            box.bottom = about.top - 6
        box.clamp_ip(canvas.box.inset(4))
        canvas.rect(box, self.colours.control, 7, self.colours.faint)
        canvas.paragraph(hint, box.inset(10, 7))
