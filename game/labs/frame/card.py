"""A method's card: its idea, its formulas, and the mistakes that people make about it."""

from itertools import zip_longest

from game.labs.frame.desk import Desk
from game.labs.frame.source import show_source
from game.runs.school.field import Myth, the_field
from game.runs.school.lessons import lessons
from game.runs.school.scene import Scene
from game.ui import containers, widgets
from game.ui.canvas import BODY, SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.protocol import Card

WIDTH, INNER = 720, 676


class CardDialog:
    def __init__(self, desk: Desk, method: str, card: Card, trial: Scene | None = None) -> None:
        """`trial` is where to try it, for one that is not on view."""
        self._desk, self._method, self._card, self._trial = desk, method, card, trial
        self._myths = [myth for myth in the_field().myths if method in myth.methods]

    def __call__(self, gui: Gui) -> bool:
        card, canvas = self._card, gui.canvas
        idea = _(card.idea or card.summary)
        height = 160 + canvas.height_of(idea, INNER, BODY) + 28 * len(card.formulas) + 24 * len(card.symbols)
        height += sum(30 + canvas.height_of(_(myth.truth), INNER) for myth in self._myths)
        room = containers.dialog(gui, "method card", (WIDTH, height), _(card.name))
        if room is None:
            return False
        self._draw_buttons(gui, room.cut_bottom(widgets.ROW, 8))
        with containers.scrolling(gui, "method card/scroll", room, keys=True) as rest:
            canvas.paragraph(idea, rest, size=BODY, gap=12)
            self._draw_formulas(gui, rest)
            for myth in self._myths:
                self._draw_myth(gui, rest, myth)
        return self._desk.wish is None

    def _draw_buttons(self, gui: Gui, row: Box) -> None:
        if self._trial and widgets.button_from_right(gui, "method card/try", row, _("Watch it learn"), "primary"):
            self._desk.wish = self._trial
        if widgets.button_from_right(gui, "method card/source", row, _("Read its source code")):
            show_source(self._desk, self._method)

    def _draw_formulas(self, gui: Gui, rest: Box) -> None:
        canvas, card = gui.canvas, self._card
        board = rest.cut_top(28 * len(card.formulas) + 20, 12)
        if card.formulas:
            canvas.rect(board, gui.colours.control, 8)
        lines = board.inset(18, 10)
        for formula, name in zip_longest(card.formulas, card.formula_names):
            row = lines.cut_top(28)
            canvas.formula(formula, row, size=16)
            if name:
                canvas.text(_(name), row, gui.colours.muted, SMALL, "right")
        for symbol, meaning in card.symbols:
            row = rest.cut_top(24)
            canvas.formula(symbol, row.cut_left(100), gui.colours.accent)
            canvas.text(_(meaning), row, gui.colours.muted, SMALL)

    def _draw_myth(self, gui: Gui, rest: Box, myth: Myth) -> None:
        rest.cut_top(10)
        row, label = rest.cut_top(20), _("See for yourself")
        if widgets.link(gui, f"myth/{myth.lesson}", row.cut_right(gui.canvas.measure(label, SMALL), 10), label):
            self._desk.wish = lessons()[myth.lesson]
        claim = _("A common mistake: “{claim}”").format(claim=_(myth.claim))
        gui.canvas.text(claim, row, gui.colours.warm, SMALL, bold=True)
        gui.canvas.paragraph(_(myth.truth), rest, gui.colours.muted)
