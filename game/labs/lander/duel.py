"""Flying by hand against the agent, from the same start and with the same four actions."""

import math
import random

import pygame

from game.colours import faded
from game.labs.frame.desk import Desk
from game.labs.lander.missions import Missions, draw_assist, draw_stars, missions
from game.labs.lander.stage import ENDINGS, outcome_colour
from game.runs.client import RunClient
from game.runs.messages import PAUSED
from game.runs.record import MAX_SEED
from game.ui import containers, menus, numbers, widgets
from game.ui.canvas import HEADING, SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.lander.geometry import WIDTH
from game.worlds.lander.snapshot import Outcome, Snapshot
from learners.wording import N_

FIRST_COUNT, RETRY_COUNT = 3.0, 1.2  # seconds for "3, 2, 1"
RESULT_WIDTH = 270
CONTROLS = (
    ("left", N_("Tilt left"), {pygame.K_LEFT, pygame.K_a}),
    ("up", N_("Main engine"), {pygame.K_UP, pygame.K_w}),
    ("right", N_("Tilt right"), {pygame.K_RIGHT, pygame.K_d}),
)


def actions_for(left: bool, main: bool, right: bool, continuous: bool) -> tuple[object, ...]:
    """With on-off engines only one fires at a time, so two keys take turns."""
    side = right - left
    if continuous:
        return ((1.0 if main else -1.0, float(side)),)
    return ((2,) * main + (2 + side,) * bool(side)) or (0,)


class Duel:
    def __init__(self, run: RunClient, desk: Desk, missions: Missions) -> None:
        self._run, self._desk, self._missions = run, desk, missions
        self._stars: int | None = None  # once the person's flight in a mission has ended
        self._helped = self._down = False
        self._seed, self._speed = 0, 1.0
        self._count, self._left, self._counted_at = FIRST_COUNT, FIRST_COUNT, 0.0
        self._wins = [0, 0]  # the agent's and the person's
        self._judged = False

    @property
    def on(self) -> bool:
        return self._run.duel_speed is not None

    def start(self, gui: Gui, same_start: bool = False) -> None:
        self._seed = self._seed if same_start else random.randint(0, MAX_SEED)
        self._count = self._left = RETRY_COUNT if self.on else FIRST_COUNT
        self._judged, self._helped, self._down, self._stars, gui.focus = False, False, False, None, ""
        self._run.set_pace(self._run.speed, paused=False)
        self._run.start_duel(self._seed)

    def draw(self, gui: Gui, stage: Box, continuous: bool, held_up: bool) -> None:
        run, rest = self._run, stage.inset(14)
        frame = run.playback.current if run.staged else None
        elapsed, self._counted_at = min(gui.now - self._counted_at, 0.1), gui.now
        waiting = frame is None or held_up or run.paused
        self._left -= 0 if waiting else elapsed
        pressed = [bool(keys & gui.keys_down) for *_about, keys in CONTROLS]
        run.steer(actions_for(pressed[0], pressed[1], pressed[2], continuous), self._desk.preferences.assist)
        run.pace_duel(PAUSED if waiting or self._left > 0 else self._speed)

        footer = rest.cut_bottom(44)
        self._draw_controls(gui, footer, pressed)
        if frame:
            self._follow(frame.snapshots[-1], flying=run.duel_speed != PAUSED)
            self._draw_scores(gui, Box(rest).cut_top(84).cut_left(230), frame.snapshots)
        self._draw_options(gui, rest.cut_top(3 * widgets.ROW + 16, 6).cut_right(220))
        if run.paused:
            gui.canvas.label(_("Paused. Press Space to go on."), stage.center, gui.colours.text, HEADING)
        elif self._left > 0:
            gui.canvas.label(
                str(math.ceil(3 * self._left / self._count)), stage.center, gui.colours.text, 72, bold=True
            )
            advice = _("Land gently and level, between the flags.")
            gui.canvas.label(advice, (stage.centerx, stage.centery + 54), gui.colours.text, HEADING)
        choice = self._draw_result(gui, rest, frame.snapshots) if frame else None
        self._draw_buttons(gui, footer.inset(0, 7), choice)

    def _follow(self, flight: Snapshot, flying: bool) -> None:
        """Sounds, and a mission's stars."""
        speaker, outcome = self._desk.speaker, flight.outcome[0]
        if flying and not outcome:
            self._helped |= self._desk.preferences.assist
            for name, throttle in zip(("main engine", "side engine"), flight.throttles[0], strict=True):
                if throttle:
                    speaker.hum(name)
        elif outcome and not self._down:
            self._down, self._stars = True, self._missions.judge_flight(flight, self._helped)
            speaker.play({Outcome.LANDED: "touchdown", Outcome.CRASHED: "crash"}.get(outcome, "pass"))

    def _draw_options(self, gui: Gui, box: Box) -> None:
        run, rest, speeds = self._run, box.inset(6), {0.5: _("Slow"), 1.0: _("Real time")}
        gui.canvas.rect(box, gui.colours.panel, 8)
        switch = rest.cut_top(widgets.ROW, 4)
        self._speed = widgets.segmented(gui, "duel/speed", switch, speeds, self._speed) or self._speed
        checkpoints, words = run.record.checkpoints, _("Rival: after {steps} steps")
        rivals = {at: words.format(steps=numbers.count(one.progress.steps)) for at, one in enumerate(checkpoints)}
        label = words.format(steps=numbers.count((run.rewound or checkpoints[-1]).progress.steps))
        at = menus.dropdown(gui, "duel/rival", rest.cut_top(widgets.ROW, 4), label, rivals)
        if at is not None:
            run.rewind(checkpoints[at] if at < len(checkpoints) - 1 else None)
            self.start(gui, same_start=True)
        draw_assist(gui, rest.inset(6, 0), self._desk.preferences)

    def _draw_buttons(self, gui: Gui, rest: Box, choice: str | None) -> None:
        def pressed(name: str, label: str) -> bool:
            return widgets.button(gui, f"duel/{name}", rest.cut_right(widgets.button_width(gui, label), 6), label)

        if pressed("leave", _("Leave (Esc)")) or gui.key(pygame.K_ESCAPE):
            self._run.end_duel()
        elif pressed("retry", _("Retry (R)")) or gui.key(pygame.K_r) or choice == "retry":
            self.start(gui, same_start=True)
        elif gui.key(pygame.K_n) or choice == "new":
            self.start(gui)

    @staticmethod
    def _draw_controls(gui: Gui, rest: Box, pressed: list[bool]) -> None:
        canvas, colours = gui.canvas, gui.colours
        for (icon, label, _keys), down in zip(CONTROLS, pressed, strict=True):
            cap = rest.cut_left(max(58, canvas.measure(_(label), TINY) + 12), 4)
            canvas.rect(cap, colours.accent if down else colours.control, 7, colours.line)
            canvas.icon(icon, (cap.centerx, cap.y + 15), colours.on_accent if down else colours.text)
            canvas.label(_(label), (cap.centerx, cap.bottom - 11), colours.on_accent if down else colours.muted, TINY)

    def _draw_scores(self, gui: Gui, box: Box, snapshots: tuple[Snapshot, ...]) -> None:
        canvas, colours, rest = gui.canvas, gui.colours, box.inset(12, 8)
        canvas.rect(box, faded(colours.panel, 0.85), 8)
        for name, snapshot in zip((_("You"), _("Agent")), reversed(snapshots), strict=True):
            row, outcome = rest.cut_top(24), Outcome(snapshot.outcome[0])
            canvas.text(name, row.cut_left(60), bold=True)
            canvas.text(
                numbers.plain(snapshot.score[0], ".0f"), row.cut_right(50), size=HEADING, align="right", bold=True
            )
            if outcome:
                canvas.text(_(ENDINGS[outcome]), row, outcome_colour(gui, outcome), SMALL)
            else:
                canvas.text(f"{abs(snapshot.velocity[0]):.1f} m/s", row, colours.muted, SMALL)
        tally = _("Wins: you {you}, the agent {agent}").format(you=self._wins[1], agent=self._wins[0])
        if mission := self._missions.current:
            tally = _("Mission: {title}").format(title=_(missions()[mission].title))
        canvas.text(tally, rest, colours.muted, SMALL)

    def _draw_stars(self, gui: Gui, room: Box, stars: int, flight: Snapshot) -> str | None:
        title = _("Mission accomplished") if stars else _("Mission failed")
        body = _("{ending}, with a score of {score}.").format(
            ending=_(ENDINGS[Outcome(flight.outcome[0])]), score=numbers.plain(flight.score[0], ".0f")
        )
        if not (stars or self._helped):
            body += " " + _("The beginner's assist, above, makes it much easier.")
        choice = _draw_card(gui, room, (title, body), good=bool(stars))
        draw_stars(gui, Box(room.right - 74, room.y + 10, 60, 24), stars, 18)
        return choice

    def _draw_result(self, gui: Gui, stage: Box, snapshots: tuple[Snapshot, ...]) -> str | None:
        places = [snapshot.position[0].real for snapshot in snapshots]
        room = (stage.cut_left if min(places) > WIDTH - max(places) else stage.cut_right)(RESULT_WIDTH)  # clear of both
        if self._stars is not None:
            return self._draw_stars(gui, room, self._stars, snapshots[-1])
        if not all(snapshot.outcome[0] for snapshot in snapshots):
            return None
        agent, you = (round(float(snapshot.score[0])) for snapshot in snapshots)
        decided = you != agent and any(snapshot.outcome[0] == Outcome.LANDED for snapshot in snapshots)
        if decided and not self._judged:
            self._wins[you > agent] += 1
        self._judged = True
        title = (_("You win!") if you > agent else _("The agent wins")) if decided else _("No winner this time")
        body = _("You scored {you}, and the agent {agent}.").format(you=numbers.plain(you), agent=numbers.plain(agent))
        return _draw_card(gui, room, (title, body), good=decided and you > agent)


def _draw_card(gui: Gui, room: Box, words: tuple[str, str], good: bool) -> str | None:
    actions = [("retry", _("Same start (R)")), ("new", _("New start (N)"))]
    colour = gui.colours.good if good else gui.colours.accent
    return containers.callout(gui, "result", room, words, actions, colour, room.w, (0, 0), closable=False)
