"""The fleet in motion, and picking and shoving its ships."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.protocol import Futures
from game.colours import Colour, faded, mix
from game.labs.lander.effects import Effects
from game.runs.client import RunClient
from game.runs.messages import Frame
from game.ui import containers, numbers
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.lander import geometry
from game.worlds.lander.scene import HIGHEST, Scene
from game.worlds.lander.snapshot import Outcome, Snapshot
from learners.pictures import LINE_TONES
from learners.wording import N_

ENDINGS = {
    Outcome.LANDED: N_("Landed"),
    Outcome.CRASHED: N_("Crashed"),
    Outcome.LOST: N_("Flew away"),
    Outcome.TIMED_OUT: N_("Out of time"),
    Outcome.MISSED: N_("Missed the pad"),
}
MARK_STEPS, VERDICT_STEPS = 60, 100
WRECK_STEPS = 14  # the old hills stay this long after a flight, under its debris
PICK_METRES, CLICK_METRES = 1.2, 0.25
SHOVE_PER_METRE, MAX_SHOVE = 1.6, 9.0


@dataclass(frozen=True)
class Ending:
    tick: int
    place: complex
    outcome: Outcome
    score: float
    points: NDArray[np.float32]


class Stage:
    def __init__(self, run: RunClient) -> None:
        self._run = run
        self._scene: Scene | None = None
        self._box, self._scale = Box(0, 0, 1, 1), 1.0
        self._ground: NDArray[Any] | None = None
        self._grabbed: tuple[int, complex] | None = None
        self._drawn_at = 0.0
        self.behind_words: Box | None = None
        self._begin_film(0)

    def _begin_film(self, revision: int) -> None:
        self._revision, self._tick, self._clock = revision, -1, 0.0
        self._marks: deque[Ending] = deque(maxlen=24)
        self._change_focus()

    def _change_focus(self) -> None:
        self._effects = [Effects(), Effects()]
        self.last_flight: Ending | None = None

    @property
    def focus(self) -> int:
        frame = self._run.playback.current
        return self._run.focus % len(frame.snapshots[0].age) if frame else 0

    def pick(self, ship: int) -> None:
        if ship != self.focus:
            self._run.set_focus(ship)
            self._change_focus()

    def draw(self, gui: Gui, box: Box) -> None:
        canvas, playback = gui.canvas, self._run.playback
        rect = canvas.pixels(box)
        if self._scene is None or (self._scene.size, self._scene.colours) != (rect.size, gui.colours):
            self._scene = Scene(rect.size, gui.colours)
        self._box, self._scale = box, canvas.scale
        gui.panels.append(Box(box))
        for frame in playback.advance(gui.now):
            self._take_in(frame)
        surface = canvas.surface.subsurface(rect)
        self._scene.draw_sky(surface)
        if self.behind_words:  # or stars would read as punctuation
            canvas.rect(self.behind_words, faded(gui.colours.sky_top, 0.8), 8)
        with canvas.clipped(box):
            if playback.current:
                self._draw_flights(gui, self._scene, self._moment(gui.now, playback.current))
            else:
                self._scene.draw_ground(surface, np.full(len(geometry.GROUND_X), geometry.PAD_LEVEL), 0)
        canvas.round_off(box, containers.PANEL_RADIUS, gui.colours.backdrop)

    def to_screen(self, places: Any) -> NDArray[Any]:
        assert self._scene
        pixels = self._scene.to_pixels(np.asarray(places)) / self._scale
        points: NDArray[Any] = np.stack((pixels.real, pixels.imag), axis=-1) + self._box.topleft
        return points

    def _take_in(self, frame: Frame) -> None:
        if frame.revision != self._revision:
            self._begin_film(frame.revision)
            self._clock = frame.tick
        if frame.tick == self._tick:
            return
        self._tick, duel = frame.tick, len(frame.snapshots) > 1
        focus = self._run.focus % len(frame.snapshots[0].age)
        for snapshot, effects in zip(frame.snapshots, self._effects, strict=False):
            effects.follow(snapshot, focus)
        fleet = frame.snapshots[0]
        for ship in () if duel else fleet.outcome.nonzero()[0].tolist():
            ending = Ending(
                frame.tick, fleet.position[ship], Outcome(fleet.outcome[ship]), fleet.score[ship], fleet.points[ship]
            )
            if ship == focus:
                self.last_flight = ending
            else:
                self._marks.append(ending)

    def _moment(self, now: float, frame: Frame) -> list[Snapshot]:
        """The snapshots between two frames. Also moves the ground and the effects on to that moment."""
        following, fraction = self._run.playback.upcoming(now) or (frame, 0.0)
        snapshots = [old.toward(new, fraction) for old, new in zip(frame.snapshots, following.snapshots, strict=True)]
        clock = max(self._clock, frame.tick + fraction * (following.tick - frame.tick))
        flown = (clock - self._clock) / geometry.STEPS_PER_SECOND

        ground = snapshots[0].ground[self.focus]
        if self._ground is None or abs(ground - self._ground).max() < 0.02:
            self._ground = ground
        elif not (self.last_flight and clock - self.last_flight.tick < WRECK_STEPS):
            self._ground = self._ground + (ground - self._ground) * min(1, 14 * max(flown, now - self._drawn_at))
        for effects in self._effects:
            effects.advance(min(flown, 0.1), self._ground)
        self._clock, self._drawn_at = clock, now
        return snapshots

    def _draw_flights(self, gui: Gui, scene: Scene, snapshots: list[Snapshot]) -> None:
        assert self._ground is not None
        canvas, colours, focus, fleet = gui.canvas, gui.colours, self.focus, snapshots[0]
        surface, duel = canvas.surface.subsurface(canvas.pixels(self._box)), len(snapshots) > 1
        self._draw_wind(gui, float(fleet.wind[focus]))
        tints = self._worker_tints(gui, len(fleet.age))
        scene.draw_ghosts(surface, fleet, focus, tints)
        scene.draw_ground(surface, self._ground, float(fleet.wind[focus]), float(fleet.pad[focus]))
        self._draw_marks(gui, self._ground)
        if (frame := self._run.playback.current) and frame.insight and frame.insight.futures:
            self._draw_futures(gui, frame.insight.futures)
        pilots = (
            ((colours.rival, _("Agent")), (colours.trim, _("You")))
            if duel
            else ((tints[focus] if tints else colours.trim, ""),)
        )
        for snapshot, effects, (trim, name) in zip(snapshots, self._effects, pilots, strict=False):
            place = snapshot.position[focus]
            effects.draw_trail(canvas, self.to_screen, place, trim if duel else colours.accent)
            effects.draw_particles(canvas, self.to_screen, scene.scale / canvas.scale)
            if not (duel and snapshot.outcome[focus] == Outcome.CRASHED):
                scene.draw_ship(surface, snapshot, focus, trim)
            if (fuel := snapshot.fuel[focus]) < 1:
                tank = Box(self.to_screen(place + 1.1j).tolist(), (0, 0)).inset(-16, -2.5)
                canvas.rect(tank, colours.line, 2)
                canvas.rect(tank.cut_left(fuel * tank.w), colours.good if fuel > 0.25 else colours.bad, 2)
            if place.imag > HIGHEST + 0.5:
                canvas.icon("up", (self.to_screen(place)[0], self._box.y + 14), trim)
            if name:
                side = 1.5 if trim == colours.trim else -1.7
                tag = Box(self.to_screen(place + side + 0.7j).tolist(), (0, 0)).inset(-24, -9).clamp(self._box)
                canvas.rect(tag, faded(colours.panel, 0.85), 9)
                canvas.label(
                    name, tag.center, colours.warm if trim == colours.trim else colours.accent, SMALL, bold=True
                )
        if self.last_flight and self._clock < self.last_flight.tick + VERDICT_STEPS:
            self._draw_verdict(gui, self.last_flight)
        if not duel:
            self._handle_mouse(gui, scene, fleet)

    def _worker_tints(self, gui: Gui, ships: int) -> list[Colour]:
        """For each ship, the colour of its worker, if there are several."""
        workers = int(self._run.settings.get("workers", 1))
        if workers == 1 or self._run.watching:
            return []
        return [gui.colours.tone(LINE_TONES[ship * workers // ships]) for ship in range(ships)]

    def _draw_futures(self, gui: Gui, futures: Futures) -> None:
        """The better, the brighter. The best is the one that it follows."""
        colours, order = gui.colours, futures.returns.argsort()
        for rank, trail in enumerate(self.to_screen(futures.trails[order]), 1):
            tone = mix(colours.sky_low, colours.good, 0.25 + 0.6 * rank / len(order))
            gui.canvas.line(trail, colours.warm if rank == len(order) else tone, 2.5 if rank == len(order) else 1)

    def _draw_wind(self, gui: Gui, wind: float) -> None:
        if abs(wind) > 0.05:
            rows = np.arange(18)
            drift = np.sign(wind) * self._clock * (0.12 + rows % 3 * 0.04)
            starts = (rows * 7.3 + drift) % 26 - 3 + 1j * (4.5 + rows * 0.53)
            colour = mix(gui.colours.sky_low, gui.colours.ghost, 0.35)
            gui.canvas.links(
                self.to_screen(starts), self.to_screen(starts + 0.45 * wind), np.tile(colour, (len(rows), 1))
            )

    def _draw_marks(self, gui: Gui, ground: NDArray[Any]) -> None:
        for mark in self._marks:
            left = 1 - (self._clock - mark.tick) / MARK_STEPS
            if left > 0 and mark.outcome in (Outcome.LANDED, Outcome.CRASHED):
                place = complex(mark.place.real, np.interp(mark.place.real, geometry.GROUND_X, ground) - 0.35)
                icon = "tick" if mark.outcome == Outcome.LANDED else "close"
                gui.canvas.icon(
                    icon, tuple(self.to_screen(place)), outcome_colour(gui, mark.outcome), round(6 + 10 * left**0.4)
                )

    def _draw_verdict(self, gui: Gui, ending: Ending) -> None:
        words = _("Last flight: {ending}, {score}").format(
            ending=_(ENDINGS[ending.outcome]), score=numbers.plain(ending.score, "+.0f")
        )
        box = Box(0, 0, gui.canvas.measure(words, SMALL, bold=True) + 20, 24)
        box.bottomleft = self._box.inset(12, 54 if self._run.rewound else 16).bottomleft  # clear of the buttons
        gui.canvas.rect(box, gui.colours.panel, 12)
        gui.canvas.text(words, box, outcome_colour(gui, ending.outcome), SMALL, "centre", bold=True)

    def _handle_mouse(self, gui: Gui, scene: Scene, fleet: Snapshot) -> None:
        """A click picks the nearest ship. A drag shoves it, or the one in focus if none is near."""
        touch = gui.touch("stage", self._box, focusable=False)
        mouse = scene.to_world(complex(gui.mouse[0] - self._box.x, gui.mouse[1] - self._box.y) * self._scale)
        distances = abs(fleet.position - mouse)
        distances[self.focus] *= 0.6
        nearest = int(distances.argmin()) if distances.min() < PICK_METRES else self.focus
        if touch.pressed:
            self.pick(nearest)
            self._grabbed = nearest, mouse
        if not touch.held or self._grabbed is None or self._grabbed[0] >= len(distances):
            if touch.hovered and nearest != self.focus:
                reach = 0.9 * scene.scale / self._scale
                ring = Box(self.to_screen(fleet.position[nearest]).round().tolist(), (0, 0)).inset(-round(reach))
                gui.canvas.outline(ring, gui.colours.accent, reach)
            return
        ship, pull = self._grabbed[0], mouse - self._grabbed[1]
        if abs(pull) > CLICK_METRES:
            pull *= min(1, MAX_SHOVE / SHOVE_PER_METRE / abs(pull))
            tip, back = fleet.position[ship] + pull, -0.45 * pull / abs(pull)
            gui.canvas.line(self.to_screen([fleet.position[ship], tip + back]), gui.colours.warm, 3)
            gui.canvas.polygon(
                self.to_screen([tip, tip + back * (1 + 0.5j), tip + back * (1 - 0.5j)]), gui.colours.warm
            )
            if touch.released:
                self._run.shove(ship, complex(SHOVE_PER_METRE * pull))


def outcome_colour(gui: Gui, outcome: Outcome) -> Colour:
    return gui.colours.good if outcome == Outcome.LANDED else gui.colours.bad
