"""From a snapshot to a picture. The lab and the environments' `render` both draw with this."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.colours import Colour, Colours, colours_of, mix
from game.worlds.lander import geometry, landscape, ship_art
from game.worlds.lander.geometry import xy
from game.worlds.lander.settings import FULL_PAD
from game.worlds.lander.snapshot import Snapshot

LOWEST, HIGHEST, HIGHEST_GROUND = 0.4, 14.2, 6.7  # metres
GHOST_ANGLES = 120
RENDER_SIZE = (600, 400)
Look = tuple[int, bool, Colour | None]  # of a ghost: its turn, whether it is firing, and its tint


class Scene:
    def __init__(self, size: tuple[int, int], colours: Colours) -> None:
        self.size, self.colours = size, colours
        self.scale = min(size[0] / geometry.WIDTH, size[1] / (HIGHEST - LOWEST))  # pixels to a metre
        self._origin = complex((size[0] - geometry.WIDTH * self.scale) / 2, size[1] + LOWEST * self.scale)
        self._sky = landscape.sky(size, self.scale, colours)
        self._soil_top = int(self.to_pixels(1j * HIGHEST_GROUND).imag)
        self._soil = landscape.soil((size[0], size[1] - self._soil_top), self.scale, colours)
        self._soil_shape: NDArray[Any] = np.zeros(0)
        self._ghosts: dict[Look, tuple[pygame.Surface, complex]] = {}

    @classmethod
    def for_rendering(cls) -> "Scene":
        return cls(RENDER_SIZE, colours_of("dark"))

    def to_pixels(self, points: Any) -> Any:
        """Takes one complex point or an array of them. So does `to_world`."""
        return self._origin + self.scale * points.conjugate()

    def to_world(self, pixels: Any) -> Any:
        return ((pixels - self._origin) / self.scale).conjugate()

    def rgb_array(self, snapshot: Snapshot, ship: int) -> NDArray[np.uint8]:
        surface = pygame.Surface(self.size)
        self.draw_sky(surface)
        self.draw_ground(surface, snapshot.ground[ship], snapshot.wind[ship], snapshot.pad[ship])
        self.draw_ship(surface, snapshot, ship, self.colours.trim)
        return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1), np.uint8)

    def draw_sky(self, surface: pygame.Surface) -> None:
        surface.blit(self._sky)

    def draw_ghosts(
        self, surface: pygame.Surface, snapshot: Snapshot, focus: int, tints: Sequence[Colour] = ()
    ) -> None:
        """Every ship but one. Each has hills of its own, and a ledge shows them when it is near."""
        turns = (snapshot.angles[:, 0] / (2 * np.pi) * GHOST_ANGLES).round().astype(int) % GHOST_ANGLES
        looks = zip_longest(turns.tolist(), (snapshot.throttles[:, 0] > 0).tolist(), tints)
        blits = []
        for ship, (look, place) in enumerate(zip(looks, self.to_pixels(snapshot.position).tolist(), strict=True)):
            if ship != focus:
                sprite, offset = self._ghosts.get(look) or self._make_ghost(look)
                blits.append((sprite, xy(place + offset)))
        surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)

        spans = snapshot.position.real[:, None] + (-1, 0, 1)
        levels = ground_at(snapshot.ground, spans)
        near = (snapshot.position.imag - levels[:, 1] < 1) & (abs(spans[:, 1] - geometry.WIDTH / 2) > 2)
        for ledge in self.to_pixels((spans + 1j * levels)[near]).tolist():
            colour = mix(self.colours.hills, self.colours.ghost, 0.3)
            pygame.draw.aalines(surface, colour, False, [xy(point) for point in ledge])

    def draw_ground(self, surface: pygame.Surface, ground: NDArray[Any], wind: float, pad: float = FULL_PAD) -> None:
        corners = self.to_pixels(geometry.GROUND_X + 1j * ground)
        if not np.array_equal(ground, self._soil_shape):
            skyline = np.interp(np.arange(self.size[0]), corners.real, corners.imag)
            landscape.cut_along(self._soil, skyline - self._soil_top)
            self._soil_shape = ground.copy()
        surface.blit(self._soil, (0, self._soil_top))
        edge = [1j * corners[0].imag, *corners.tolist(), self.size[0] + 1j * corners[-1].imag]
        for start, end in pairwise(edge):
            self._line(surface, self.colours.ground_edge, start, end, 0.045)
        self._draw_pad(surface, float(ground[len(ground) // 2]), wind, pad)
        for corner in (corners[0], corners[-1]) if self._origin.real > 4 else ():  # where a ship is lost
            for y in np.arange(corner.imag, 0, -0.4 * self.scale).tolist():
                colour = mix(self.colours.sky_low, self.colours.ghost, 0.25)
                surface.fill(
                    colour, (corner.real, max(0, y - 0.15 * self.scale), max(1, self.scale / 40), 0.15 * self.scale)
                )

    def draw_ship(self, surface: pygame.Surface, snapshot: Snapshot, ship: int, trim: Colour) -> None:
        flicker = float(snapshot.age[ship] * 0.618 % 1)
        sprite = ship_art.ship(self.colours, self.scale, snapshot.angles[ship], snapshot.throttles[ship], flicker, trim)
        place = sprite.get_frect(center=xy(self.to_pixels(snapshot.position[ship])))
        surface.blit(sprite, (round(place.x), round(place.y)), special_flags=pygame.BLEND_PREMULTIPLIED)

    def _draw_pad(self, surface: pygame.Surface, level: float, wind: float, width: float) -> None:
        left, right = (self.to_pixels(complex((geometry.WIDTH + side) / 2, level)) for side in (-width, width))
        self._line(surface, self.colours.good, left, right, 0.11)
        # The flags stream with the wind.
        tip = self.scale * complex(np.copysign(0.45 + 0.09 * abs(wind), wind + 0.05), 0.17)
        for foot in (left, right):
            top = foot - 0.95j * self.scale
            flag = [xy(top), xy(top + tip), xy(top + 0.34j * self.scale)]
            pygame.draw.polygon(surface, self.colours.good, flag)
            pygame.draw.aalines(surface, self.colours.good, True, flag)
            self._line(surface, self.colours.strut, foot, top, 0.04)

    def _line(self, surface: pygame.Surface, colour: Colour, start: complex, end: complex, metres: float) -> None:
        pygame.draw.aaline(surface, colour, xy(start), xy(end), max(1, round(metres * self.scale)))

    def _make_ghost(self, look: Look) -> tuple[pygame.Surface, complex]:
        whole = ship_art.ghost(self.colours, self.scale, look[0] * 2 * np.pi / GHOST_ANGLES, look[1], look[2])
        used = whole.get_bounding_rect()
        self._ghosts[look] = whole.subsurface(used).copy(), complex(*used.topleft) - complex(*whole.size) / 2
        return self._ghosts[look]


def ground_at(grounds: NDArray[Any], x: NDArray[Any]) -> NDArray[Any]:
    """The height of each row of `grounds` at each place in the same row of `x`."""
    spans = (x / geometry.GROUND_X[1]).clip(0, len(geometry.GROUND_X) - 1.0001)
    index = spans.astype(int)
    left, right = np.take_along_axis(grounds, index, 1), np.take_along_axis(grounds, index + 1, 1)
    heights: NDArray[Any] = left + (spans - index) * (right - left)
    return heights
