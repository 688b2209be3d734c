"""A folder of hand-ins as a table, with the whole of the chosen one beside it."""

import io
from functools import lru_cache, partial

import pygame

from game.labs.frame.documents import Documents
from game.runs.school.hand_ins import HandIn, Pile
from game.runs.school.marking import pile_csv
from game.runs.school.standing import TITLES, worded
from game.ui import containers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners.wording import figure

ROW, SHARES, LONGEST_CELL = 25, (2.6, 3, 2, 3.8, 3, 3.6), 80


@lru_cache(4)
def _decoded(picture: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    try:
        whole = pygame.image.load(io.BytesIO(picture), "jpg")
    except pygame.error:
        return None
    sheet = pygame.Surface(whole.size, depth=32)
    sheet.blit(whole)
    return pygame.transform.smoothscale(sheet, whole.get_rect().fit((0, 0), size).size)


def _verdict(work: HandIn) -> str:
    if not work.locks_kept:
        return _("Lock broken")
    return {True: _("Met"), False: _("Not met"), None: "–"}[work.goal_met]


class Gradebook:
    """A dialog."""

    def __init__(self, documents: Documents, pile: Pile) -> None:
        self._documents, self.pile, self._chosen = documents, pile, 0
        works = [work for _name, work in pile.hand_ins]
        measures = (*(work.measure for work in works if work.measure), *TITLES)
        self._measure = next((key for key in measures if any(key in work.results for work in works)), "")

    def __call__(self, gui: Gui) -> bool:
        pile = self.pile
        title = (
            _("Hand-ins: {count}. Files that could not be read: {unread}.") if pile.unread else _("Hand-ins: {count}")
        )
        room = containers.dialog(
            gui, "gradebook", (1300, 740), title.format(count=len(pile.hand_ins), unread=len(pile.unread))
        )
        if room is None:
            return False
        if widgets.button_from_right(
            gui, "gradebook/csv", room.cut_bottom(widgets.ROW, 8), _("The table, as CSV…"), "primary"
        ):
            self._documents.ask_to_export("hand-ins.csv", partial(pile_csv, pile))
        if pile.hand_ins:
            self._chosen = (self._chosen + gui.key(pygame.K_DOWN) - gui.key(pygame.K_UP)) % len(pile.hand_ins)
            self._draw_work(gui, room.cut_right(0.36 * room.w, 24), *pile.hand_ins[self._chosen])
        measure = _(TITLES.get(self._measure, self._measure))
        self._draw_cells(
            gui,
            room.cut_top(ROW),
            (_("Student"), _("Lesson"), _("Outcome"), measure, _("Prediction"), _("Answer")),
            True,
        )
        with containers.scrolling(gui, "gradebook/rows", room) as rest:
            for _name, cause in pile.unread:
                gui.canvas.text(said(cause), rest.cut_top(ROW).inset(6, 0), gui.colours.bad, SMALL)
            for index, (_name, work) in enumerate(pile.hand_ins):
                if (row := rest.cut_top(ROW)).colliderect(room):
                    self._draw_row(gui, row, index, work)
        return True

    def _draw_row(self, gui: Gui, row: Box, index: int, work: HandIn) -> None:
        touch, result = gui.touch(f"gradebook/{index}", row), work.results.get(self._measure)
        self._chosen = index if touch.clicked else self._chosen
        if touch.hovered or index == self._chosen:
            gui.canvas.rect(row, gui.colours.chosen if index == self._chosen else gui.colours.hover, 5)
        cells = (
            work.student,
            work.lesson,
            _verdict(work),
            worded(self._measure, result),
            work.prediction,
            work.answer,
        )
        self._draw_cells(gui, row, cells)

    @staticmethod
    def _draw_cells(gui: Gui, row: Box, cells: tuple[str, ...], heading: bool = False) -> None:
        for words, cell in zip(cells, row.inset(6, 0).columns(SHARES, 10), strict=True):
            line = " ".join(words[:LONGEST_CELL].split())
            gui.canvas.text(line, cell, gui.colours.muted if heading else None, SMALL, bold=heading)

    @staticmethod
    def _draw_work(gui: Gui, room: Box, name: str, work: HandIn) -> None:
        canvas, muted = gui.canvas, gui.colours.muted
        canvas.text(work.student, room.cut_top(ROW), size=15, bold=True)
        with containers.scrolling(gui, "gradebook/work", room) as rest:
            about = f"{name} · {work.when} · {work.method} · {work.source} · " + _("seed {seed}").format(seed=work.seed)
            canvas.paragraph(about, rest, muted, gap=6)
            canvas.paragraph(work.answer, rest, gap=8)
            for picture in work.pictures:
                rect = canvas.pixels(Box(rest).cut_top(0.6 * rest.w))
                if sprite := _decoded(picture.tobytes(), rect.size):
                    canvas.surface.blit(sprite, rect)
                    rest.cut_top(sprite.height / canvas.scale, 8)
            by_key = ((key, figure(value)) for key, value in (work.results | work.settings).items())
            for title, value in work.summary or by_key:
                if (row := rest.cut_top(20)).colliderect(room):
                    row.cut_right(canvas.text(value[:LONGEST_CELL], row, size=SMALL, align="right"), 8)
                    canvas.text(title[:LONGEST_CELL], row, muted, SMALL)
