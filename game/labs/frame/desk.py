"""Which lab is open, and what lies over it: a passing notice, and at most one dialog."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from game.runs.record import Recipe
from game.runs.school.lessons import Lesson, Place
from game.runs.school.scene import Scene
from game.ui import widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import said
from game.ui.layout import Box
from game.ui.preferences import Preferences
from game.ui.sound import Speaker
from learners.wording import N_, Phrase

NOTICE_SECONDS, NOTICE_WIDTH = 7, 560
NOT_STARTED = N_("The lab has nothing to show yet. Try again once it has started.")


@dataclass
class Notice:
    words: str
    bad: bool = False  # bad news stays until the person does something else
    action: tuple[str, Callable[[], None]] | None = None
    since: float = field(default_factory=time.perf_counter)


class Desk:
    def __init__(self, preferences: Preferences, lab: str) -> None:
        self.preferences, self.lab = preferences, lab
        self.notice: Notice | None = None
        self.dialog: Callable[[Gui], bool] | None = None  # draws itself, and says whether it is still open
        self.challenger: Recipe | None = None  # on its way to the Race lab
        self.wish: Lesson | Scene | Place | None = None  # on its way to the app, which can set any lab
        self.asks_why = self.in_lesson = False
        self.featured: list[str] = []  # settings that a lesson wants in view
        self.speaker = Speaker(preferences)

    def complain(self, cause: Phrase) -> None:
        self.notice = Notice(said(cause), bad=True)

    def draw(self, gui: Gui) -> None:
        if (dialog := self.dialog) and not dialog(gui) and self.dialog is dialog:  # it may have opened another
            self.dialog = None
        if self.notice and not self._draw_notice(gui, self.notice):
            self.notice = None

    @staticmethod
    def _draw_notice(gui: Gui, notice: Notice) -> bool:
        canvas = gui.canvas
        width = min(canvas.measure(notice.words, SMALL) + 2, NOTICE_WIDTH)
        button = widgets.button_width(gui, notice.action[0]) if notice.action else 0
        box = Box(0, 0, width + button + 60, canvas.height_of(notice.words, width) + 18)
        box.midbottom = canvas.box.centerx, canvas.box.bottom - 22
        gui.block("notice", box)
        canvas.rect(box, gui.colours.control, 9, gui.colours.bad if notice.bad else gui.colours.accent)
        rest = box.inset(6, 0)
        closed = widgets.button(gui, "notice/close", rest.cut_right(26, 4).centred(26, 26), style="flat", icon="close")
        if notice.action and widgets.button(
            gui, "notice/action", rest.cut_right(button).centred(button, 26), notice.action[0]
        ):
            notice.action[1]()
            closed = True
        canvas.paragraph(notice.words, Box(box.x + 14, box.y + 9, width, box.h))
        age = gui.now - notice.since
        moved_on = gui.pressed and age > 1 and not box.collidepoint(gui.mouse)
        return not (closed or moved_on) and (notice.bad or age < NOTICE_SECONDS)
