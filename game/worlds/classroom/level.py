"""A level as plain data: a grid of tiles, or else a few named places and the links between them."""

from msgspec import Struct, convert

import assets
from learners.wording import N_, InputError

FLOOR, WALL, START, GOAL, PIT, CLIFF, STAR, DESK, FRIEND = TILES = tuple(".#SGOC*DF")
SOLID, FINAL = (WALL, DESK, FRIEND), (GOAL, PIT)
NEVER_ACTED_IN = (*SOLID, *FINAL, CLIFF)
MOVES = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
ACTION_NAMES = {"up": "↑", "right": "→", "down": "↓", "left": "←", "listen": N_("listen"), "whisper": N_("whisper")}
MAX_SIDE, MAX_CELLS_WITH_TEACHER, MAX_PLACES, MAX_LINKS = 40, 400, 50, 500
PHASES = 24  # of a teacher's round: all are set aside, so that her route can change while he learns
END = -1

Cell = tuple[int, int]  # row, then column


class Place(Struct, frozen=True):
    name: str
    box: tuple[float, float, float, float]  # left, top, width and height, on a plan of 12 by 8
    start: bool = False
    looks_like: int | None = None  # an earlier place that the agent cannot tell from this one


class Link(Struct, frozen=True):
    source: int
    action: int
    target: int  # or END
    reward: float = 0.0
    chance: float = 1.0
    noise: float = 0.0  # of the reward
    door: tuple[float, float] | None = None


class Episode(Struct, frozen=True):
    """One that is played as written: a first state, then each step's action and which of its outcomes happens."""

    start: int
    steps: tuple[tuple[int, int], ...]


class Level(Struct, frozen=True):
    tiles: tuple[str, ...] = ()
    actions: tuple[str, ...] = tuple(MOVES)
    wind: tuple[tuple[int, int, int], ...] = ()  # a cell, and how many cells it blows him up
    ice: tuple[Cell, ...] = ()
    route: tuple[Cell, ...] = ()  # the teacher's
    jumps: tuple[tuple[Cell, Cell, float], ...] = ()  # any move from one cell lands on the other, for a reward
    places: tuple[Place, ...] = ()
    links: tuple[Link, ...] = ()
    script: tuple[Episode, ...] = ()
    script_repeats: bool = False

    @classmethod
    def named(cls, name: str) -> "Level":
        return convert(assets.table("levels")[name], cls)

    @property
    def shape(self) -> Cell:
        return (len(self.tiles), len(self.tiles[0])) if self.tiles else (1, len(self.places))

    @property
    def cells(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def is_lesson(self) -> bool:
        return "listen" in self.actions

    @property
    def spaces(self) -> tuple[int, int]:
        """The numbers of states and of actions. An edit that changes them starts the learning over."""
        return self.cells * (PHASES if self.is_lesson else 1), len(self.actions)

    def patrol(self) -> list[tuple[Cell, Cell]]:
        """Each phase of the teacher's round: her cell, and the way that she faces, which is the way she is going."""
        route = list(self.route)
        if len(route) < 2:
            return [(cell, MOVES["down"]) for cell in route]
        if len(route) < 4 or abs(route[0][0] - route[-1][0]) + abs(route[0][1] - route[-1][1]) != 1:
            route += route[-2:0:-1]  # no loop, so she goes there and back
        return [
            (cell, (to[0] - cell[0], to[1] - cell[1])) for cell, to in zip(route, [*route[1:], route[0]], strict=True)
        ]

    def check(self) -> None:
        rows, columns = self.shape
        if (
            (self.tiles and max(rows, columns) > MAX_SIDE)
            or len(self.places) > MAX_PLACES
            or len(self.links) > MAX_LINKS
        ):
            raise InputError(N_("a level can be at most {side} × {side}"), side=MAX_SIDE)
        if self.is_lesson and (self.cells > MAX_CELLS_WITH_TEACHER or len(self.patrol()) > PHASES):
            template = N_("a lesson can have at most {cells} cells, and the teacher's round at most {steps} steps")
            raise InputError(template, cells=MAX_CELLS_WITH_TEACHER, steps=PHASES)
        cells = [
            *self.ice,
            *self.route,
            *(gust[:2] for gust in self.wind),
            *(end for jump in self.jumps for end in jump[:2]),
        ]
        on_grid = all(0 <= row < rows and 0 <= column < columns for row, column in cells)
        regular = all(len(row) == columns and set(row) <= set(TILES) for row in self.tiles)
        known = (
            set(self.actions) <= ACTION_NAMES.keys()
            if self.tiles
            else {link.source for link in self.links} == set(range(columns))
        )
        linked = all(END <= link.target < columns and 0 <= link.action < len(self.actions) for link in self.links)
        alike = all(0 <= (place.looks_like or 0) < columns for place in self.places)
        scripted = all(0 <= one.start < self.cells and one.steps for one in self.script)
        if not (
            columns and 0 < len(self.actions) <= 12 and on_grid and regular and known and linked and alike and scripted
        ):
            raise InputError(N_("the level is damaged"))
        if self.route and not self.is_lesson:
            raise InputError(N_("the level is damaged"))
