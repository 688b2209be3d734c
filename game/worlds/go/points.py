"""Points and colours. A point is an index into a grid that has room for the largest board and a rim."""

import numpy as np
from numpy.typing import NDArray

from learners.wording import N_, InputError

SMALLEST, LARGEST = 2, 19
STRIDE = LARGEST + 2
POINTS = STRIDE * STRIDE
PASS = 0  # it is on the rim, so it is no place on any board
EMPTY, BLACK, WHITE, RIM = range(4)
LEGAL, OCCUPIED, KO, SUICIDE, REPEATS = range(5)  # whether a move is, and if not, why
COLUMNS = "ABCDEFGHJKLMNOPQRST"
COLOUR_NAMES = {BLACK: N_("Black"), WHITE: N_("White")}


def point(row: int, column: int) -> int:
    """Rows count from the bottom, as in GTP."""
    return (row + 1) * STRIDE + column + 1


def row_and_column(at: int) -> tuple[int, int]:
    return at // STRIDE - 1, at % STRIDE - 1


def board_points(size: int) -> list[int]:
    return [point(row, column) for row in range(size) for column in range(size)]


def no_stones() -> NDArray[np.uint8]:
    return np.zeros(POINTS, np.uint8)


def name_of(at: int) -> str:
    row, column = row_and_column(at)
    return "pass" if at == PASS else f"{COLUMNS[column]}{row + 1}"


def named(name: str, size: int) -> int:
    for at in (PASS, *board_points(size)):
        if name_of(at).lower() == name.lower():
            return at
    raise InputError(N_("'{name}' is no point of this board"), name=name)


def star_points(size: int) -> list[int]:
    lines = _star_lines(size)
    stars = [point(row, column) for row in lines for column in lines]
    return [point(size // 2, size // 2)] * (size % 2) if size < 8 else stars[::2] if size % 2 and size < 15 else stars


def most_handicap(size: int) -> int:
    return 0 if size < 7 else 9 if size % 2 and size > 7 else 4


def handicap_points(size: int, stones: int) -> list[int]:
    """As GTP's fixed_handicap places them."""
    if not 2 <= stones <= most_handicap(size):
        raise InputError(N_("this board cannot take a handicap of {stones}"), stones=stones)
    low, *_, high = _star_lines(size)
    middle = size // 2
    places = [
        (low, low),
        (high, high),
        (high, low),
        (low, high),
        (middle, low),
        (middle, high),
        (low, middle),
        (high, middle),
    ]
    centred = stones > 4 and stones % 2
    return [point(*place) for place in places[: stones - centred] + [(middle, middle)] * centred]


def _star_lines(size: int) -> list[int]:
    inset = 3 if size > 11 else 2
    return [inset, *[size // 2] * (size % 2), size - 1 - inset]
