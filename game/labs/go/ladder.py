"""A ladder of opponents. Beating one opens the next."""

from collections.abc import Callable
from typing import NamedTuple

from game.labs.frame.desk import Desk, Notice
from game.labs.frame.trophies import Trophies
from game.labs.go.match import Match
from game.labs.go.seats import PERSON, SEATS
from game.ui import containers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.worlds.go.points import BLACK, WHITE


class Rung(NamedTuple):
    seat: str
    size: int
    komi: float
    capture: bool = False

    @property
    def key(self) -> str:
        return f"ladder/{self.seat}/{self.size}{'/capture' * self.capture}"


RUNGS = (
    Rung("beginner", 7, 0.5, capture=True),
    Rung("novice", 7, 0.5, capture=True),
    Rung("beginner", 7, 0.5),
    Rung("novice", 9, 0.5),
    Rung("club", 9, 7.5),
    Rung("strong", 9, 7.5),
    Rung("strongest", 9, 7.5),
)


class Ladder:
    def __init__(self, desk: Desk, trophies: Trophies, match: Match, set_up: Callable[[Rung], None]) -> None:
        self._desk, self._trophies, self._match, self._set_up = desk, trophies, match, set_up
        self._playing: int | None = None

    @property
    def climbed(self) -> int:
        return next((index for index, rung in enumerate(RUNGS) if not self._trophies.best(rung.key)), len(RUNGS))

    @property
    def label(self) -> str:
        if self._playing is not None:
            return _("The ladder: playing rung {number}").format(number=self._playing + 1)
        return _("The ladder: {climbed} of {count} beaten").format(climbed=self.climbed, count=len(RUNGS))

    def begin(self, index: int) -> None:
        self._set_up(RUNGS[index])
        self._playing = index

    def judge(self) -> None:
        """A game counts only if its players, its rules and the search stay as they were set."""
        if self._playing is None:
            return
        match, index, rung = self._match, self._playing, RUNGS[self._playing]
        game = match.game
        fair = match.seats == {BLACK: PERSON, WHITE: rung.seat} and match.rave and match.informed and not game.setup
        if not fair or Rung(rung.seat, game.size, game.komi, game.first_capture_wins) != rung:
            self._playing = None
        elif match.own_work and match.over and game.result.startswith("B+"):
            self._playing = None
            self._trophies.note(rung.key)
            self._desk.speaker.play("success")
            onward = (_("Play the next"), lambda: self.begin(index + 1)) if rung != RUNGS[-1] else None
            words = _("You have beaten rung {number} of the ladder.").format(number=index + 1)
            self._desk.notice = Notice(words, action=onward)

    def draw(self, gui: Gui) -> bool:
        room = containers.dialog(gui, "go ladder", (620, 80 + 46 * len(RUNGS)), self.label)
        if room is None:
            return False
        canvas, colours, climbed = gui.canvas, gui.colours, self.climbed
        for index, rung in enumerate(RUNGS):
            row, seat = room.cut_bottom(42, 4), SEATS[rung.seat]
            badge, ink = row.cut_left(30, 10).center, colours.text if index <= climbed else colours.muted
            canvas.circle(badge, 13, colours.good if index < climbed else colours.chosen)
            if index < climbed:
                canvas.icon("tick", badge, colours.on_accent, 14)
            else:
                canvas.label(str(index + 1), badge, ink, SMALL, bold=True)
            style: widgets.Style = "primary" if index == climbed else "outline"
            if index <= climbed and widgets.button(
                gui, f"rung/{index}", row.cut_right(80).inset(0, 6), _("Play"), style
            ):
                self.begin(index)
                return False
            if index > climbed:
                lock = row.cut_right(80)
                gui.touch(f"rung/{index}/lock", lock, _("Beat the one below first."), focusable=False)
                canvas.icon("lock", lock.center, colours.muted, 14)
            rules = f"{_('Capture Go') if rung.capture else _('Go')}, {rung.size} × {rung.size}"
            canvas.text(f"{_(seat.title)} · {rules}", row.cut_top(22), ink, bold=True)
            canvas.text(_(seat.hint), row, colours.muted, SMALL)
        return True
