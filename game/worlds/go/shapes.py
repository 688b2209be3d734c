"""The 3 × 3 shapes around a point that make it worth playing at once (Gelly, Wang, Munos and Teytaud, 2006)."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.worlds.go.points import BLACK, EMPTY, RIM, WHITE

# X and O are stones, either way round. x and o are anything but that colour, # is off the board, and ? is anything.
HANES = ("XOX ... ???", "XO. ... ?.?", "XO? X.. x.?", ".O. X.. ...")
CUTS = ("XO? O.o ?o?", "XO? O.X ???", "?X? O.O ooo", "OX? o.O ???")
ON_THE_EDGE = ("X.? O.? ###", "OX? X.O ###", "?X? x.O ###", "?XO x.x ###", "?OX X.O ###")


@cache
def urgent_shapes() -> NDArray[np.bool_]:
    """By the board's code for what is around a point."""
    table = np.zeros((4,) * 8, bool)
    for shape, (x, o), turns, mirrored in product(
        (*HANES, *CUTS, *ON_THE_EDGE), ((BLACK, WHITE), (WHITE, BLACK)), range(4), (1, -1)
    ):
        allowed = {
            "X": [x],
            "O": [o],
            ".": [EMPTY],
            "#": [RIM],
            "x": [EMPTY, o, RIM],
            "o": [EMPTY, x, RIM],
            "?": range(4),
        }
        signs = np.delete(np.rot90([list(row) for row in shape.split()], turns)[::mirrored], 4)
        table[np.ix_(*(allowed[sign] for sign in signs))] = True
    return table.ravel()
