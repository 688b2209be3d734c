"""From a level to a picture. The lab and the environments' `render` both draw with this."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.colours import Colours, colours_of, mix
from game.worlds.classroom import sprites
from game.worlds.classroom.level import Level

PLAN = (12, 8)  # the size of a plan of places
FRONT_WALL, SIDE_WALL, LARGEST_CELL = 0.62, 0.14, 0.22  # in cells; in cells; as a share of the width
RENDER_SIZE = (560, 448)


class Scene:
    def __init__(self, room: pygame.Rect, level: Level, colours: Colours) -> None:
        self.level, self.colours = level, colours
        rows, columns = level.shape if level.tiles else PLAN[::-1]
        front, side = (FRONT_WALL, SIDE_WALL) if level.is_lesson else (0, 0)
        self.unit = max(
            2, int(min(room.w / (columns + 2 * side), room.h / (rows + front + side), LARGEST_CELL * room.w))
        )
        self._columns = level.shape[1]
        self.floor = pygame.Rect(0, 0, columns * self.unit, rows * self.unit)
        self.floor.center = room.centerx, room.centery + round((front - side) * self.unit / 2)

    def rect(self, cell: int) -> pygame.Rect:
        if self.level.places:
            return pygame.Rect([round(part * self.unit) for part in self.level.places[cell].box]).move(
                self.floor.topleft
            )
        row, column = divmod(cell, self._columns)
        return pygame.Rect(self.floor.x + column * self.unit, self.floor.y + row * self.unit, self.unit, self.unit)

    def draw_floor(self, surface: pygame.Surface) -> None:
        level, colours, floor = self.level, self.colours, self.floor
        if level.is_lesson:
            self._draw_walls(surface)
        surface.fill(colours.floor, floor)
        for row, column in level.ice:
            surface.fill(mix(colours.floor, colours.rival, 0.25), self.rect(row * self._columns + column))
        if self.unit > 12:
            for x in range(floor.left, floor.right + 1, self.unit):
                surface.fill(colours.floor_line, floor.clip(x - 1, floor.y, 2, floor.h))
            for y in range(floor.top, floor.bottom + 1, self.unit):
                surface.fill(colours.floor_line, floor.clip(floor.x, y - 1, floor.w, 2))

    def draw_things(self, surface: pygame.Surface) -> None:
        kinds = enumerate("".join(self.level.tiles))
        blits = [
            (sprites.tile(kind, self.unit, self.colours), self.rect(cell).topleft)
            for cell, kind in kinds
            if kind != "."
        ]
        surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def draw_person(
        self, surface: pygame.Surface, who: str, centre: tuple[float, float], looks: tuple[int, int], share: float = 1
    ) -> None:
        """Standing at the foot of a cell, and taking that `share` of its height."""
        sprite = sprites.person(who, looks, max(round(share * self.unit), 14), self.colours)
        place = sprite.get_rect(center=(centre[0], centre[1] + (1 - share) * self.unit / 2))
        surface.blit(sprite, place, special_flags=pygame.BLEND_PREMULTIPLIED)

    def _draw_walls(self, surface: pygame.Surface) -> None:
        colours, unit, floor = self.colours, self.unit, self.floor
        walls = floor.inflate(2 * SIDE_WALL * unit, 0)
        walls.top, walls.h = floor.top - round(FRONT_WALL * unit), floor.h + round((FRONT_WALL + SIDE_WALL) * unit)
        pygame.draw.rect(surface, colours.room_wall, walls, border_radius=unit // 10)
        board = pygame.Rect(floor.x + 0.2 * floor.w, walls.top + 0.08 * unit, 0.52 * floor.w, 0.44 * unit)
        pygame.draw.rect(surface, colours.wood, board.inflate(unit / 14, unit / 14), border_radius=unit // 24)
        surface.fill(colours.blackboard, board)
        along = np.linspace(0.08, 0.42, 30)  # a chalk curve, and some writing
        curve = np.column_stack(
            (board.x + along * board.w, board.bottom - board.h * (0.2 + 0.6 / (1 + np.exp(9 - 36 * along))))
        )
        pygame.draw.aalines(surface, colours.hull, False, curve.tolist())
        for line, length in enumerate((0.36, 0.28, 0.33)):
            surface.fill(
                colours.hull_shade,
                (board.x + 0.54 * board.w, board.y + (0.26 + 0.22 * line) * board.h, length * board.w, 1),
            )
        door = pygame.Rect(
            floor.right - 0.72 * unit, walls.top + 0.08 * unit, 0.42 * unit, floor.top - walls.top - 0.08 * unit
        )
        surface.fill(colours.wood, door)
        surface.fill(colours.planet_lit, (door.x + 0.1 * unit, door.y + 0.07 * unit, 0.22 * unit, 0.14 * unit))
        pygame.draw.aacircle(
            surface, colours.outline, (door.right - 0.07 * unit, door.y + 0.33 * unit), max(1, unit // 40)
        )


def rgb_array(level: Level, state: int) -> NDArray[np.uint8]:
    surface, colours = pygame.Surface(RENDER_SIZE), colours_of("dark")
    surface.fill(colours.panel)
    scene, (phase, cell) = Scene(surface.get_rect(), level, colours), divmod(state, level.cells)
    scene.draw_floor(surface)
    scene.draw_things(surface)
    for (row, column), facing in level.patrol()[phase : phase + 1]:
        scene.draw_person(surface, "teacher", scene.rect(row * level.shape[1] + column).center, facing)
    scene.draw_person(surface, "pupil", scene.rect(cell).center, (1, 0))
    return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1), np.uint8)
