"""Five missions, each with stars for a person's best flight and for an agent's best hundred."""

from collections.abc import Callable
from functools import cache

import msgspec
from msgspec import Struct

import assets
from game.labs.frame.desk import Desk, Notice
from game.labs.frame.trophies import Trophies
from game.runs.client import RunClient
from game.runs.messages import FLAT_OUT
from game.runs.record import WINDOW, Record
from game.ui import containers, numbers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.preferences import Preferences
from game.worlds.lander.snapshot import Outcome, Snapshot

STARS, MOST_ASSISTED, USUALLY = 3, 2, 0.8


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    settings: dict[str, float]
    marks: tuple[float, float]  # the scores for the second star and the third

    def stars(self, score: float | None) -> int:
        """For a landing."""
        return 0 if score is None else 1 + sum(score >= mark for mark in self.marks)


@cache
def missions() -> dict[str, Mission]:
    return msgspec.convert(assets.table("missions"), dict[str, Mission])


def draw_stars(gui: Gui, row: Box, count: int, size: float = 16) -> None:
    for index in range(STARS):
        colour = gui.colours.warm if index < count else gui.colours.faint
        gui.canvas.icon("star" if index < count else "no star", row.cut_left(size, 3).center, colour, size)


def draw_assist(gui: Gui, row: Box, preferences: Preferences, explained: bool = False) -> None:
    label, hint = _("Beginner's assist"), _("It keeps you upright and brakes. You steer left and right.")
    box = row.cut_left(gui.canvas.measure(label, SMALL) + 26, 10)
    if widgets.checkbox(gui, "assist", box, label, preferences.assist, hint):
        preferences.assist = not preferences.assist
        preferences.save()
    gui.canvas.text(hint * explained, row, gui.colours.muted, SMALL)


class Missions:
    def __init__(self, run: RunClient, desk: Desk, trophies: Trophies, fly: Callable[[Gui], None]) -> None:
        self._run, self._desk, self._trophies, self._fly = run, desk, trophies, fly
        self._counting: tuple[Record | None, str | None, int] = None, None, 0  # since which episode

    @property
    def current(self) -> str | None:
        """The one whose world this is. The reward is the person's own affair, since the score ignores it."""
        world = self._plain_world()
        now = {key: self._run.settings[key] for key in world}
        return next((name for name, one in missions().items() if world | one.settings == now), None)

    def _plain_world(self) -> dict[str, float]:
        return {knob.key: knob.default for knob in self._run.knobs if knob.group in ("world", "ship")}

    def stars(self, name: str, pilot: str) -> int:
        stars = missions()[name].stars(self._trophies.best(f"mission/{name}/{pilot}"))
        return max(stars, min(self.stars(name, "assisted"), MOST_ASSISTED)) if pilot == "person" else stars

    def judge_flight(self, flight: Snapshot, assisted: bool) -> int | None:
        """The stars of a person's flight, if it was a mission."""
        if (name := self.current) is None:
            return None
        if flight.outcome[0] != Outcome.LANDED:
            return 0
        score = round(float(flight.score[0]))
        self._trophies.note(f"mission/{name}/{'assisted' if assisted else 'person'}", score)
        return min(missions()[name].stars(score), MOST_ASSISTED if assisted else STARS)

    def judge_agent(self) -> None:
        """By its last hundred flights, once all of those were in this mission and most were landings."""
        run, name = self._run, self.current
        progress = run.record.progress
        if self._counting[0] is not run.record or self._counting[1] != name or run.rewound:
            self._counting = run.record, name, progress.episodes
        if name and progress.episodes >= self._counting[2] + WINDOW and (progress.mean("success") or 0) >= USUALLY:
            before = self.stars(name, "agent")
            self._trophies.note(f"mission/{name}/agent", round(progress.mean() or 0))
            if (stars := self.stars(name, "agent")) > before:
                words = _("{mission}: your agent has earned {stars} of 3 stars.")
                self._desk.notice = Notice(words.format(mission=_(missions()[name].title), stars=stars))
                self._desk.speaker.play("success")

    def draw(self, gui: Gui) -> bool:
        room = containers.dialog(gui, "mission list", (940, 180 + 62 * len(missions())), _("Missions"))
        if room is None:
            return False
        words = _(
            "Come to rest between the flags for a star, and score well for more. The assist earns up to two. An agent "
            "is judged on its last hundred flights, and must land in eighty of them."
        )
        gui.canvas.paragraph(words, room, gui.colours.muted, gap=8)
        draw_assist(gui, room.cut_top(24, 6), self._desk.preferences, explained=True)
        with containers.scrolling(gui, "mission list/scroll", room) as rest:
            chosen = [self._draw_one(gui, rest.cut_top(56, 6), name, one) for name, one in missions().items()]
        return not any(chosen)

    def _draw_one(self, gui: Gui, box: Box, name: str, mission: Mission) -> bool:
        canvas, colours, run, row = gui.canvas, gui.colours, self._run, box.inset(12, 7)
        canvas.rect(box, colours.control, 8, colours.accent if name == self.current else None)
        chosen = None
        for pilot, label in (("agent", _("Train the agent")), ("person", _("Fly it"))):
            style: widgets.Style = "primary" if pilot == "person" else "outline"
            button = row.cut_right(widgets.button_width(gui, label), 8).inset(0, 6)
            chosen = pilot if widgets.button(gui, f"mission/{name}/{pilot}", button, label, style) else chosen
            cell, keys = row.cut_right(104, 22), (pilot, "assisted") if pilot == "person" else (pilot,)
            draw_stars(gui, cell.cut_top(22), self.stars(name, pilot))
            bests = [best for key in keys if (best := self._trophies.best(f"mission/{name}/{key}")) is not None]
            words = _("best {score}").format(score=numbers.plain(max(bests), ".0f")) if bests else ""
            words = " · ".join(filter(None, (_("You") if pilot == "person" else _("Agent"), words)))
            canvas.text(words, cell, colours.muted, SMALL - 1)
        heading = row.cut_top(22)
        heading.cut_left(canvas.text(_(mission.title), heading, bold=True), 12)
        marks = _("stars at {second:.0f} and {third:.0f}").format(second=mission.marks[0], third=mission.marks[1])
        canvas.text(marks, heading, colours.muted, SMALL - 1)
        canvas.text(_(mission.blurb), row, colours.muted, SMALL)
        if chosen:
            run.rewind(None)
            run.change(self._plain_world() | mission.settings)
            if chosen == "person":
                self._fly(gui)
            else:
                run.set_pace(FLAT_OUT, paused=False)
        return chosen is not None
