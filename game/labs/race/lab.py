"""The Race lab's screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from game.colours import Colour
from game.labs.data.studio import Studio
from game.labs.frame.agent_menu import agent_menu, agents_on_offer, title_of
from game.labs.frame.controls import LEFT_WIDTH, card_link, draw_knobs, preset_menu, restart_buttons
from game.labs.frame.settings import AgentKnobs
from game.labs.race.chart import Lane, draw_chart
from game.labs.race.field import LETTERS, OWN_COURSE, Field
from game.labs.race.runner import Runner
from game.labs.race.tiles import draw_tile
from game.runs import marks
from game.runs.presets import presets_of
from game.runs.races import SECONDS, STEPS
from game.runs.school.scene import Scene
from game.runs.school.standing import Standing, last_values, with_defaults
from game.ui import containers, menus, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.pictures import LINE_TONES
from learners.settings import Knob
from learners.wording import N_

WORLDS = {
    "lander": N_("Lander"),
    "lander-continuous": N_("Lander, with throttles"),
    "classroom": N_("Classroom"),
    "go": N_("Go"),
}
UNITS = {STEPS: N_("Steps"), SECONDS: N_("CPU seconds")}
SEEDS = Knob(
    "seeds", N_("Seeds"), N_("Every runner plays the same ones, one after another."), 1, 10, 3, True, live=False
)
LENGTHS = {
    STEPS: Knob("length", N_("Steps for each seed"), N_("Each gets the same amount of experience."),
                1000, 10_000_000, 200_000, True, scale="log", live=False),
    SECONDS: Knob("length", N_("CPU seconds for each seed"), N_("Each gets the same amount of computing."),
                  1, 300, OWN_COURSE.length, True, scale="log", live=False),
}  # fmt: skip


class RaceLab:
    keys = ((N_("Space"), N_("Pause or go on")),)

    def __init__(self, studio: Studio, seed: int) -> None:
        self.desk, self.documents, self._seed = studio.desk, studio.documents, seed
        self.field, self._presets, self._knobs = Field(), presets_of("race"), AgentKnobs(studio.desk)
        self.paused, self.unit, self._chosen = False, STEPS, 0
        if self.desk.challenger is None:
            self.field.stage(next(iter(self._presets.values())), seed)
        self.poll(visible=True)

    @property
    def moving(self) -> bool:
        return not self.paused

    def poll(self, visible: bool) -> None:
        if self.desk.challenger:
            self.field.challenge(self.desk.challenger)
            self.desk.challenger, self.paused, self.unit = None, False, self.field.course.unit
        for runner in self.field.runners:
            runner.set_paused(self.paused or not visible)
            runner.poll()

    def open(self, document: Any) -> None:
        raise NotImplementedError("no file is a race")

    def scene(self) -> Scene:
        return Scene(preset=self.field.as_preset(), seed=self.field.runners[0].recipe.seed)

    def set_scene(self, scene: Scene) -> None:
        if scene.preset and scene.preset.race:
            self.field.stage(scene.preset, scene.seed)
            self.paused, self.unit = False, self.field.course.unit

    def standing(self) -> Standing | None:
        """That of the runner whose settings are on view, on its latest seed."""
        runner = self._runner
        if not (runner.started and runner.laps):
            return None
        lap, recipe, knobs = runner.laps[-1], runner.recipe, runner.started.knobs
        curves = {key: curve[:, [STEPS, -1]] for key, curve in lap.curves.items()}
        results = last_values(curves) | {"steps": lap.used[0], "solved": lap.solved_at is not None}
        about = recipe.agent, recipe.world, recipe.seed, knobs, with_defaults(knobs, recipe.settings)
        return Standing(*about, results, curves, runner.started.card, lap.diverged)

    @property
    def _runner(self) -> Runner:
        return self.field.runners[min(self._chosen, len(self.field.runners) - 1)]

    def retry(self, changes: dict[str, float]) -> None:
        self.field.change(self._runner, changes)

    def hold(self) -> None:
        self.paused = True

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        return []

    def exportable(self) -> list[tuple[str, Callable[[], None]]]:
        return [(_("The curves, as CSV…"), self.ask_to_save)]

    def ask_to_save(self) -> None:
        table = self.field.csv()
        self.documents.ask_to_export("race.csv", lambda: table)

    def close(self, keep: bool) -> None:
        for runner in self.field.runners:
            runner.close()

    def draw(self, gui: Gui, rest: Box) -> None:
        field = self.field
        self._draw_left(gui, containers.panel(gui, rest.cut_left(LEFT_WIDTH, GAP)))
        self._draw_curves(gui, containers.panel(gui, rest.cut_bottom(0.47 * rest.h, GAP)))
        room = containers.panel(gui, rest)
        title = _(field.preset.title) if field.preset else _("Your own race")
        blurb = (
            _(field.preset.blurb)
            if field.preset
            else _("Pick a runner on the left to change its agent or its settings.")
        )
        gui.canvas.text(title, room.cut_top(24), size=HEADING, bold=True)
        gui.canvas.paragraph(blurb, room, gui.colours.muted, gap=6)
        for index, (runner, cell) in enumerate(
            zip(field.runners, room.columns([1] * len(field.runners), 14), strict=True)
        ):
            heading = f"{LETTERS[index]}  {runner.label(field.runners)}", _colour(gui, index)
            draw_tile(gui, f"runner/{index}", cell, runner, heading, field.course, field.measure)

    def _measures(self) -> dict[str, str]:
        cards = [runner.started.card for runner in self.field.runners if runner.started]
        drawn = {key for runner in self.field.runners for lap in runner.laps for key in lap.curves} | {
            self.field.measure
        }
        gauges = [*marks.GAUGES.values(), *(gauge for card in cards for gauge in card.gauges)]
        return {"score": _("Score per episode")} | {gauge.key: _(gauge.title) for gauge in gauges if gauge.key in drawn}

    def _draw_curves(self, gui: Gui, rest: Box) -> None:
        field, row, measures = self.field, rest.cut_top(32, 6), self._measures()
        icon = "play" if self.paused else "pause"
        if widgets.button(gui, "pause", row.cut_left(32, 10), style="primary", icon=icon) or gui.key(pygame.K_SPACE):
            self.paused = not self.paused
        label = measures.get(field.measure, "")
        field.measure = (
            menus.dropdown(gui, "measure", row.cut_left(210, 10).inset(0, 1), label, measures) or field.measure
        )
        units = {STEPS: _("By steps"), SECONDS: _("By CPU seconds")}
        unit = widgets.segmented(gui, "axis", row.cut_left(220, 14).inset(0, 2), units, self.unit)
        self.unit = self.unit if unit is None else unit
        gui.canvas.text(
            _("Thick: the mean. Band: the finished seeds. Thin: the one running."),
            row,
            gui.colours.muted,
            SMALL,
            "right",
        )

        lanes = [Lane(LETTERS[index], _colour(gui, index), runner.laps) for index, runner in enumerate(field.runners)]
        started = field.runners[0].started
        goal = started.solved_score if started and field.measure == "score" else None
        state = (
            field.course,
            field.measure,
            self.unit,
            started,
            *(lane.laps for lane in lanes),
            *[None] * len(LETTERS),
        )
        draw = partial(draw_chart, gui.canvas, rest, lanes, field.course, field.measure, self.unit, goal)
        gui.kept("race/chart", rest, state[: 4 + len(LETTERS)], draw)

    def _draw_left(self, gui: Gui, room: Box) -> None:
        field, first = self.field, self.field.runners[0]
        self._chosen = min(self._chosen, len(field.runners) - 1)
        start_over, reset = restart_buttons(gui, room, self.desk)
        if start_over:
            field.restart(field.course)
        if reset:
            field.change_agent(self._runner, self._runner.recipe.agent)
        if name := preset_menu(gui, room, self._presets, field.preset):
            self.set_scene(Scene(preset=self._presets[name], seed=self._seed))
        foreign = (*first.started.own_worlds, *first.started.foreign_worlds) if first.started else ()
        worlds = {name: _(title) for name, title in WORLDS.items()} | {name: name for name in foreign}
        label = worlds.get(first.recipe.world, first.recipe.world)
        if world := menus.dropdown(gui, "world", room.cut_top(widgets.ROW, 8), label, worlds):
            field.change_world(world)
        with containers.scrolling(gui, "race/left", room) as rest:
            self._draw_course(gui, rest)
            gui.canvas.rect(rest.cut_top(13).centred(rest.w, 1), gui.colours.line)
            self._draw_runner(gui, rest)

    def _draw_course(self, gui: Gui, rest: Box) -> None:
        course, units = self.field.course, {unit: _(title) for unit, title in UNITS.items()}
        unit = widgets.segmented(gui, "limit", rest.cut_top(26, 6), units, course.unit)
        if unit is not None and unit != course.unit:
            self.field.restart(replace(course, unit=unit, length=LENGTHS[unit].default))
            self.unit = unit
        if changes := draw_knobs(gui, rest, self.desk, (LENGTHS[course.unit], SEEDS), vars(course)):
            self.field.restart(replace(course, **{key: int(value) for key, value in changes.items()}))

    def _draw_runner(self, gui: Gui, rest: Box) -> None:
        field, row = self.field, rest.cut_top(28, 8)
        runner = self._runner
        add, remove = row.cut_right(28), row.cut_right(28, 6)
        chosen = widgets.segmented(gui, "whose", row, dict(enumerate(LETTERS[: len(field.runners)])), self._chosen)
        self._chosen = self._chosen if chosen is None else chosen
        if len(field.runners) < len(LETTERS) and widgets.button(
            gui, "add", add, "", "flat", _("Add a runner like this one."), "plus"
        ):
            field.add(runner)
            self._chosen = len(field.runners) - 1
        if len(field.runners) > 2 and widgets.button(
            gui, "remove", remove, "", "flat", _("Remove this runner."), "minus"
        ):
            field.remove(runner)
            return
        about = next(
            (one.started for one in field.runners if one.started and one.started.recipe.world == runner.recipe.world),
            None,
        )
        objections, box = about.objections if about else {}, rest.cut_top(widgets.ROW, 6)
        if agent := agent_menu(
            gui, "agent", box, title_of(runner.recipe.agent), agents_on_offer(objections), objections
        ):
            field.change_agent(runner, agent)
        if (started := runner.started) and started.recipe.agent == runner.recipe.agent:
            card_link(gui, rest.cut_top(18, 4), self.desk, runner.recipe.agent, started.card)
            if changes := self._knobs.draw(gui, rest, started.knobs, runner.recipe.settings):
                field.change(runner, changes)


def _colour(gui: Gui, index: int) -> Colour:
    return gui.colours.tone(LINE_TONES[index])
