"""The map of the field: every lesson and every method, with a box to find one by typing."""

import re
from collections.abc import Sequence

import pygame

from game.labs.frame.card import CardDialog
from game.labs.frame.desk import Desk
from game.labs.frame.trophies import Trophies
from game.runs.messages import Died
from game.runs.process import Worker
from game.runs.school.field import Branch, start_for, the_field
from game.runs.school.lessons import Lesson, lessons
from game.runs.school.methods import class_of, methods, title_of
from game.runs.school.scene import Scene
from game.ui import containers, widgets
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _, in_every_language
from game.ui.layout import Box
from game.ui.text_field import text_field
from learners.protocol import Card

CHIP, LESSON_ROW, TONES = 23, 22, ("accent", "good", "warm")


def _plain(words: str) -> str:
    return re.sub(r"[\W_]+", "", words.casefold())


def find(typed: str) -> list[str]:
    """Methods with these letters in a name of theirs, in either language. Whole names come first, then beginnings."""
    wanted, ranks = _plain(typed), dict[str, int]()
    for method in methods():
        aliases = the_field().aliases.get(method, "").split(",")
        names = [_plain(name) for name in (method, *in_every_language(title_of(method)), *aliases)]
        if found := [(name != wanted) + (not name.startswith(wanted)) for name in names if wanted in name]:
            ranks[method] = min(found)
    return sorted(ranks, key=ranks.__getitem__)


class Atlas:
    def __init__(self, desk: Desk, trophies: Trophies) -> None:
        self._desk, self._trophies = desk, trophies
        self.cards: dict[str, Card] = {}
        self.hovered: Lesson | None = None
        self._librarian: Worker | None = None
        self._typed, self._found, self._awaited, self._just_opened = "", methods(), "", False

    @property
    def next_lesson(self) -> str | None:
        return next((name for name in lessons() if not self._trophies.best(f"lesson/{name}")), None)

    def open(self) -> None:
        self._typed, self._found, self._awaited, self._just_opened = "", methods(), "", True
        self._desk.dialog = self.draw

    def poll(self) -> None:
        for answer in self._librarian.answers() if self._librarian else ():
            if isinstance(answer, Died):  # as it does once it has sent them all
                self._awaited *= self._awaited in self.cards
                self.close()
                return
            self.cards[answer[0]] = answer[1]

    def close(self) -> None:
        if self._librarian:
            self._librarian.stop()
        self._librarian = None

    def draw(self, gui: Gui) -> bool:
        self.hovered, escaped = None, any(key.key == pygame.K_ESCAPE for key in gui.editing_keys)
        room = containers.dialog(gui, "atlas", (1340, 760), "")
        if room is None or (escaped and not gui.composing):
            return False
        self._draw_heading(gui, Box(room.x, room.y - widgets.ROW - 8, room.w - 44, widgets.ROW))
        with containers.scrolling(gui, "atlas/scroll", room) as rest:
            columns = rest.columns((1, 0.8, 1.25), 22)
            for branch, column, tone in zip(the_field().branches, columns, TONES, strict=True):
                self._draw_branch(gui, column, branch, tone)
            rest.cut_top(max(column.y for column in columns) - rest.y)
        if card := self.cards.get(self._awaited):
            start = start_for(self._awaited)
            self._desk.dialog = CardDialog(self._desk, self._awaited, card, Scene(start.lab, start))
        return self._desk.wish is None

    def _draw_heading(self, gui: Gui, row: Box) -> None:
        row.cut_left(gui.canvas.text(_("A map of machine learning"), row, size=17, bold=True), 24)
        if name := self.next_lesson:
            label = (
                _("Go on with lesson {number}") if name != next(iter(lessons())) else _("Begin with lesson {number}")
            )
            if widgets.button_from_right(
                gui, "atlas/next", row, label.format(number=[*lessons()].index(name) + 1), "primary"
            ):
                self._desk.wish = lessons()[name]
        if self._just_opened:
            gui.editing, self._just_opened = "atlas/find", False
        entered = not gui.composing and any(key.key in (pygame.K_RETURN, pygame.K_KP_ENTER) for key in gui.editing_keys)
        typed = text_field(
            gui, "atlas/find", row.cut_left(min(320, row.w - 12), 12), self._typed, _("Type to find a method…")
        )
        if typed != self._typed:
            self._typed, self._found = typed, find(typed)
        if entered and typed and self._found:
            self._ask_for(self._found[0])
        note = (
            _("Enter opens {method}.").format(method=_(title_of(self._found[0])))
            if self._found
            else _("Nothing has that name.")
        )
        gui.canvas.text(_("Fetching its card…") if self._awaited else note * bool(typed), row, gui.colours.muted, SMALL)

    def _ask_for(self, method: str) -> None:
        self._awaited = method
        if not isinstance(kind := class_of(method), str):
            self.cards[method] = kind.card  # type: ignore[attr-defined]
        elif method not in self.cards:
            self._librarian = self._librarian or Worker("game.runs.school.methods:Librarian")
            self._librarian.send(method)

    def _draw_branch(self, gui: Gui, rest: Box, branch: Branch, tone: str) -> None:
        canvas, colour = gui.canvas, gui.colours.tone(tone)
        canvas.rect(rest.cut_top(3, 5), colour, 1)
        canvas.text(_(branch.title), rest.cut_top(22), colour, 15, bold=True)
        canvas.paragraph(_(branch.blurb), rest, gui.colours.muted, gap=6)
        for name in () if self._typed else branch.lessons:
            self._draw_lesson(gui, rest.cut_top(LESSON_ROW), name, tone)
        for twig in branch.twigs:
            if found := [method for method in twig.methods if method in self._found]:
                rest.cut_top(5)
                canvas.text(_(twig.title), rest.cut_top(17, 1), gui.colours.muted, TINY + 1, bold=True)
                self._draw_chips(gui, rest, found)

    def _draw_lesson(self, gui: Gui, row: Box, name: str, tone: str) -> None:
        canvas, colours, lesson = gui.canvas, gui.colours, lessons()[name]
        touch, done = gui.touch(f"lesson/{name}", row), self._trophies.best(f"lesson/{name}")
        if touch.hovered:
            self.hovered = lesson
            canvas.rect(row, colours.hover, 6)
        badge = row.cut_left(24, 4).center
        canvas.circle(badge, 9.5, colours.tone(tone) if done else colours.chosen)
        if done:
            canvas.icon("tick", badge, colours.on_accent, 12)
        else:
            canvas.label(str([*lessons()].index(name) + 1), badge, colours.text, TINY, bold=True)
        canvas.text(_(lesson.title), row, size=SMALL, bold=name == self.next_lesson)
        if touch.clicked:
            self._desk.wish = lesson

    def _draw_chips(self, gui: Gui, rest: Box, shown: Sequence[str]) -> None:
        row = Box(0, 0, 0, 0)
        for method in shown:
            label = _(title_of(method))
            width = gui.canvas.measure(label, SMALL) + 14
            row = row if width <= row.w else rest.cut_top(CHIP, 3)
            style: widgets.Style = "chosen" if self._typed and method == self._found[0] else "outline"
            if widgets.button(gui, f"method/{method}", row.cut_left(width, 3), label, style):
                self._ask_for(method)
