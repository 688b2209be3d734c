"""The rules of Go in six pictures."""

import numpy as np
from numpy.typing import NDArray

from game.labs.go.goban import Goban
from game.ui import containers
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.worlds.go.points import BLACK, EMPTY, POINTS, WHITE, no_stones, point
from learners.wording import N_

# X is Black, and O White. At * Black plays, at ! Black may not, and + and - are marked as Black's and White's.
PICTURES = (
    (N_("Liberties"), N_("Take turns to put a stone on a crossing. The empty points beside a chain are its liberties."),
     "..... .++.. +XX+. .++.. ....."),
    (N_("Capture"), N_("Fill a chain's last liberty, and it comes off the board. In Capture Go, that wins."),
     "..... .XX.. XOO*. .XX.. ....."),
    (N_("No suicide"), N_("You may not play where your own chain would have no liberty, unless you capture."),
     "..... ..O.. .O!O. ..O.. ....."),
    (N_("Ko"), N_("White has just captured here. Black must play elsewhere first: no position may ever repeat."),
     "..... .OX.. O!OX. .OX.. ....."),
    (N_("Two eyes live"), N_("Black can fill neither of these eyes, so these stones can never be captured."),
     "..... ..... XXXXX OOOOX !O!OX"),
    (N_("Counting"), N_("After two passes, count stones and the points they surround. White adds a bonus: komi."),
     "++XO- ++XO- +XXO- +XO-- +XO--"),
)  # fmt: skip


def read_picture(picture: str) -> tuple[NDArray[np.uint8], dict[int, str]]:
    """The stones, and each other sign."""
    signs = {
        point(row, column): sign for row, line in enumerate(picture.split()[::-1]) for column, sign in enumerate(line)
    }
    stones = no_stones()
    stones[[*signs]] = [{"X": BLACK, "O": WHITE}.get(sign, EMPTY) for sign in signs.values()]
    return stones, {at: sign for at, sign in signs.items() if sign not in "XO."}


def draw_primer(gui: Gui) -> bool:
    room = containers.dialog(gui, "primer", (900, 620), _("The rules of Go"))
    if room is None:
        return False
    rows = room.cut_top(room.h / 2 - 5, 10), room
    for (title, words, picture), cell in zip(
        PICTURES, (cell for row in rows for cell in row.columns([1] * 3, 24)), strict=True
    ):
        gui.canvas.text(_(title), cell.cut_top(22, 2), bold=True)
        gui.canvas.paragraph(_(words), cell.cut_bottom(56, 6), gui.colours.muted, SMALL)
        goban, (stones, signs) = Goban(gui.canvas, cell.cut_left(cell.h), 5), read_picture(picture)
        goban.draw(stones)
        goban.draw_owners(np.array([{"+": 0.8, "-": -0.8}.get(signs.get(at, ""), 0) for at in range(POINTS)]), stones)
        for at, sign in signs.items():
            if sign == "*":
                goban.number([at], BLACK)
            elif sign == "!":
                goban.cross(at)
    return True
