"""The Data lab's grid of ratings."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from game.labs.data.studio import Studio
from game.labs.workshop.lab import WorkshopLab
from game.labs.workshop.writing import draw_matrix
from game.ui import widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.material import Ratings
from learners.tiles import Matrix

NO_RATINGS = Ratings((), np.zeros((0, 0), np.uint8))


class RatingsTab(WorkshopLab):
    input_share = 0.47

    def __init__(self, studio: Studio, seed: int) -> None:
        super().__init__(studio, seed, "ratings", {"rated": NO_RATINGS})
        self._stars = 5

    def draw_input(self, gui: Gui, rest: Box) -> None:
        ratings, heading, label = self.material, rest.cut_top(24, 4), _("Clear all")
        if not (isinstance(ratings, Ratings) and ratings.stars.size):
            return
        if widgets.button(gui, "clear", heading.cut_right(widgets.button_width(gui, label), 2), label):
            self.edit("rated", replace(ratings, stars=np.zeros_like(ratings.stars)))
        if widgets.button(gui, "undo", heading.cut_right(26), "", "flat", _("Undo"), "undo"):
            self.undo(back=True)
        gui.canvas.text(_("What it is told"), heading, size=SMALL, bold=True)
        words = _("Pick some stars, and click a square. The ringed column is yours: rate three or four dishes.")
        gui.canvas.paragraph(words, rest.cut_bottom(36, 4), gui.colours.muted, SMALL - 1)
        choices = {stars: f"{stars} ★" for stars in range(1, 6)} | {0: _("Erase")}
        if (stars := widgets.segmented(gui, "stars", rest.cut_bottom(28, 8), choices, self._stars)) is not None:
            self._stars = stars

        people = [_("You"), *map(str, range(1, len(ratings.stars)))]
        grid = Matrix(
            np.where(ratings.stars, ratings.stars, np.nan).T,
            [*map(_, ratings.items)],
            people,
            ".0f",
            scale=2,
            middle=3,
            lined=True,
        )
        spots = gui.kept("ratings", rest, (ratings,), partial(draw_matrix, gui.canvas, rest, grid))
        gui.canvas.outline(Box(spots[0].box.union(spots[-len(people)].box)).inset(-1), gui.colours.good, 2)
        touch = gui.touch("ratings", rest, focusable=False)
        if spot := next((spot for spot in spots if touch.hovered and spot.box.collidepoint(gui.mouse)), None):
            gui.canvas.outline(spot.box, gui.colours.text, 2)
            if touch.clicked:
                given = ratings.stars.copy()
                given[int(spot.place[0]), int(spot.place[1])] = self._stars
                self.edit("rated", replace(ratings, stars=given))
