"""A board on the screen, and the marks that can go on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.colours import Colour, faded, mix
from game.ui import numbers
from game.ui.canvas import TINY, Canvas
from game.ui.layout import Box
from game.worlds.go.analysis import Option
from game.worlds.go.points import BLACK, COLUMNS, EMPTY, PASS, WHITE, board_points, point
from game.worlds.go.scene import Scene

ROOM_FOR_COORDINATES, COORDINATES = 300, 13
ROOM_FOR_RATE, ROOM_FOR_VISITS = 20, 36
FEWEST_VISITS, POOR = 0.02, 0.15  # a share of the favourite's; a loss of win rate


class Goban:
    def __init__(self, canvas: Canvas, room: Box, size: int) -> None:
        self.canvas, self.size, self._margin = canvas, size, COORDINATES * (min(room.size) > ROOM_FOR_COORDINATES)
        self._scene = Scene(canvas.pixels(room), size, canvas.colours, round(self._margin * canvas.scale))
        self.box, self.unit = Box([side / canvas.scale for side in self._scene.rect]), self._scene.unit / canvas.scale

    def centre(self, at: int) -> tuple[float, float]:
        x, y = self._scene.centre(at)
        return x / self.canvas.scale, y / self.canvas.scale

    def point_at(self, place: tuple[float, float]) -> int | None:
        left, bottom = self.centre(point(0, 0))
        row, column = round((bottom - place[1]) / self.unit), round((place[0] - left) / self.unit)
        return point(row, column) if 0 <= row < self.size and 0 <= column < self.size else None

    def draw(self, stones: NDArray[np.uint8], last: int = PASS) -> None:
        canvas, ink = self.canvas, self.canvas.colours.goban_line
        self._scene.draw(canvas.surface, stones)
        canvas.round_off(self.box, 8, canvas.colours.panel)
        for line in range(self.size if self._margin else 0):
            x, y = self.centre(point(line, line))
            canvas.label(COLUMNS[line], (x, self.box.bottom - 9), ink, TINY - 1)
            canvas.label(str(line + 1), (self.box.x + 9, y), ink, TINY - 1)
        if last != PASS and stones[last] != EMPTY:
            self.ring(last, self._ink(int(stones[last])), 0.24)

    def ghost(self, at: int, colour: int, opacity: float = 0.55) -> None:
        self._scene.draw_stone(self.canvas.surface, at, colour, opacity)

    def ring(self, at: int, colour: Colour, radius: float) -> None:
        reach = round(radius * self.unit)
        self.canvas.outline(Box(self.centre(at), (0, 0)).inset(-reach), colour, reach)

    def cross(self, at: int) -> None:
        self.canvas.icon("close", self.centre(at), self.canvas.colours.move_barred, round(0.8 * self.unit))

    def number(self, moves: Sequence[int], mover: int, ghosts: bool = True) -> None:
        """Some moves in order. Where a point is played twice, the first stays."""
        for index, at in enumerate(moves):
            if at != PASS and at not in moves[:index]:
                colour = mover if index % 2 == 0 else BLACK + WHITE - mover
                if ghosts:
                    self.ghost(at, colour, 0.85)
                self.canvas.label(
                    str(index + 1), self.centre(at), self._ink(colour), round(0.4 * self.unit) + 1, bold=True
                )

    def draw_owners(self, owners: NDArray[Any], stones: NDArray[np.uint8]) -> None:
        """A square that grows with the certainty. A stone gets one only if it looks lost."""
        colours = self.canvas.colours
        for at in board_points(self.size):
            owner, side = BLACK if owners[at] > 0 else WHITE, round(0.42 * self.unit * abs(float(owners[at])))
            if side > 2 and stones[at] != owner:
                self.canvas.rect(
                    Box(self.centre(at), (0, 0)).inset(-side / 2),
                    colours.black_stone if owner == BLACK else colours.white_stone,
                    2,
                )

    def draw_options(self, options: Sequence[Option]) -> None:
        """The favourite is blue and ringed. Others go from green to orange as they lose, and fade if seldom tried."""
        canvas, colours = self.canvas, self.canvas.colours
        for option in shown_options(options)[::-1]:
            share, loss = option.visits / options[0].visits, max(0.0, options[0].win_rate - option.win_rate)
            tone = (
                colours.move_best
                if option is options[0]
                else mix(colours.move_good, colours.move_poor, round(min(1, loss / POOR), 1))
            )
            x, y = self.centre(option.move)
            canvas.circle((x, y), 0.46 * self.unit, mix(colours.goban, tone, round(0.4 + 0.6 * share**0.4, 1)))
            if option is options[0]:
                self.ring(option.move, colours.black_stone, 0.48)
            both, size = self.unit >= ROOM_FOR_VISITS, min(15, max(9, round(0.27 * self.unit)))
            if self.unit >= ROOM_FOR_RATE:
                canvas.label(
                    f"{option.win_rate:.0%}" if both else f"{100 * option.win_rate:.0f}",
                    (x, y - 0.4 * size * both),
                    colours.black_stone,
                    size,
                    bold=True,
                )
            if both:
                canvas.label(numbers.count(option.visits), (x, y + 0.62 * size), colours.black_stone, size - 3)

    def draw_shares(self, shares: NDArray[Any], priors: NDArray[Any] | None) -> None:
        """By action: a disc whose area is its share and, if there is a prior, a ring whose area is that."""
        canvas, colours = self.canvas, self.canvas.colours
        for action, at in enumerate(board_points(self.size)):
            if shares[action] > 0.005:
                canvas.circle(
                    self.centre(at),
                    0.46 * self.unit * round(float(shares[action]) ** 0.5, 2),
                    faded(colours.move_best, 0.9),
                )
            if priors is not None and priors[action] > 0.01:
                self.ring(at, colours.black_stone, 0.46 * float(priors[action]) ** 0.5)
            if shares[action] > 0.15 and self.unit >= ROOM_FOR_VISITS:
                canvas.label(f"{shares[action]:.0%}", self.centre(at), colours.black_stone, TINY, bold=True)

    def _ink(self, stone: int) -> Colour:
        return self.canvas.colours.white_stone if stone == BLACK else self.canvas.colours.black_stone


def shown_options(options: Sequence[Option]) -> list[Option]:
    return [one for one in options[:12] if one.move != PASS and one.visits >= FEWEST_VISITS * options[0].visits]
