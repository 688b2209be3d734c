"""The operating system's window, and the start and end of each frame."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

import assets
from game.colours import colours_of
from game.ui.canvas import Canvas, Point
from game.ui.gui import NOWHERE, Gui
from game.ui.language import set_language
from game.ui.layout import Box
from game.ui.preferences import Preferences
from learners.wording import N_, InputError

SIZE = (1366, 768)
MIN_POINTS = (900, 500)  # the least room that the layout needs, which limits the text size in a small window
FRAMES_PER_SECOND = 60
KEY_REPEAT_MS = (400, 35)
PRESENTING_ZOOM, LEAST_SCALE, MOST_SHEET_PIXELS = 1.5, 0.5, 14e6
IDLE_AFTER, LONGEST_WAIT = 1.5, 1.0  # seconds


class Window:
    def __init__(self, title: str) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
        os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", title)
        try:
            pygame.display.init()
            desktop = pygame.display.get_desktop_sizes()[0]
            size = min(SIZE[0], desktop[0]), min(SIZE[1], desktop[1])
            self.native = pygame.Window(title, size, resizable=True, allow_high_dpi=True, maximized=size == desktop)
        except pygame.error as error:
            raise InputError(N_("cannot open a window: {cause}"), cause=error) from None
        pygame.font.init()
        pygame.key.stop_text_input()  # or an input method would take the keys that fly the ship
        self.native.minimum_size = MIN_POINTS
        with assets.FILES.joinpath("icon.png").open("rb") as icon:
            self.native.set_icon(pygame.image.load(icon))
        self.preferences = Preferences.load()
        set_language(self.preferences.language)
        self.gui = Gui()
        self.closed = False
        self.dropped: list[Path] = []
        self._caret: Box | None = None
        self.presenting = self._full_screen = False
        self.reserved = 0.0  # points of height that the labs do not get
        self.spotlight: Box | None = None  # the only part that is shown, as large as it can be
        self._sheet, self._laid_out = pygame.Surface((1, 1)), (self.native.size, 1.0)
        self._clock, self._stirred = pygame.Clock(), 0.0

    @property
    def largest_zoom(self) -> float:
        width, height = self.native.size
        return max(1.0, min(width / MIN_POINTS[0], height / (MIN_POINTS[1] + self.reserved)))

    @contextmanager
    def frame(self) -> Iterator[Gui]:
        if self._full_screen != self.presenting:  # between frames, since it replaces the surface
            self._full_screen, self.spotlight = self.presenting, None
            if self.presenting:
                self.native.set_fullscreen(desktop=True)
            else:
                self.native.set_windowed()
        events = pygame.event.get()
        self.closed |= any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events)
        self.dropped += [Path(event.file) for event in events if event.type == pygame.DROPFILE]
        surface, colours = self.native.get_surface(), colours_of(self.preferences.theme)
        zoom = min(max(self.preferences.zoom, PRESENTING_ZOOM * self.presenting), self.largest_zoom)
        if self._laid_out != (self.native.size, zoom):
            self._laid_out, self.spotlight = (self.native.size, zoom), None
        surface.set_clip(None)
        surface.fill(colours.backdrop)
        density = surface.width / self.native.size[0]
        # A tiling window manager ignores the minimum size.
        fit = min(surface.width / MIN_POINTS[0], surface.height / MIN_POINTS[1])
        surface = surface if fit >= LEAST_SCALE else pygame.Surface(MIN_POINTS, 0, surface)
        canvas = whole = Canvas(surface, min(zoom * density, max(fit, LEAST_SCALE)), colours)
        if spot := self.spotlight:
            canvas = self._magnified(whole, spot)
        part = canvas.pixels(spot or canvas.box)
        place = part.move_to(center=surface.get_rect().center)

        def to_points(position: Point) -> Point:
            x, y = (density * at + start - offset for at, start, offset in zip(position, part, place, strict=False))
            return (
                NOWHERE
                if spot and not part.inflate(40, 40).collidepoint(x, y)
                else (x / canvas.scale, y / canvas.scale)
            )

        self.gui.begin(canvas, events, to_points)
        if events or self.gui.behind:
            self._stirred = self.gui.now
        yield self.gui
        self.gui.end()
        if spot:
            surface.blit(canvas.surface, place, part)
        self._follow_caret(self.gui.caret, zoom)
        self.native.flip()

    def _magnified(self, whole: Canvas, spot: Box) -> Canvas:
        """The same layout on a larger sheet, so that a panel is drawn sharp and works as it always does."""
        width, height = whole.surface.size
        gain = min(
            0.98 * whole.box.w / spot.w, 0.98 * whole.box.h / spot.h, math.sqrt(MOST_SHEET_PIXELS / width / height)
        )
        size = math.ceil(gain * width), math.ceil(gain * height)
        self._sheet = self._sheet if self._sheet.size == size else pygame.Surface(size, 0, whole.surface)
        canvas = Canvas(self._sheet, gain * whole.scale, whole.colours)
        canvas.box, canvas.visible = Box(whole.box), Box(whole.box)
        self._sheet.set_clip(None)
        self._sheet.fill(whole.colours.backdrop, canvas.pixels(spot))
        return canvas

    def _follow_caret(self, caret: Box | None, zoom: float) -> None:
        """An input method is on only while a text field has the keyboard, and shows its choices at the caret."""
        if bool(caret) != bool(self._caret):
            (pygame.key.start_text_input if caret else pygame.key.stop_text_input)()
            pygame.key.set_repeat(*KEY_REPEAT_MS if caret else ())
        if caret and caret != self._caret:
            pygame.key.set_text_input_rect([round(zoom * side) for side in caret])
        self._caret = caret

    def rest(self, moving: bool) -> None:
        """Wait for the next frame or, when nothing has moved for a while, for the person."""
        if moving:
            self._stirred = self.gui.now
        if (idle := self.gui.now - self._stirred) < IDLE_AFTER:
            self._clock.tick(FRAMES_PER_SECOND)
            return
        due = time.perf_counter() + min(idle / 4, LONGEST_WAIT)
        while not pygame.event.peek() and time.perf_counter() < due:  # event.wait would look every millisecond
            time.sleep(1 / FRAMES_PER_SECOND)

    def close(self) -> None:
        self.native.destroy()
        pygame.display.quit()
        pygame.mixer.quit()
