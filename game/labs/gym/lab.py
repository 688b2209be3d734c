"""The Gym lab's screen: any Gymnasium environment, drawn by itself."""

from game.labs.data.studio import Studio
from game.labs.frame import transport
from game.labs.frame.curves import draw_curves
from game.labs.frame.film import draw_picture
from game.labs.frame.game_lab import GameLab, lay_out
from game.labs.frame.inside import draw_inside
from game.labs.frame.settings import SettingsPanel
from game.labs.frame.trouble import draw_trouble
from game.runs.client import RunClient
from game.runs.messages import FLAT_OUT
from game.runs.record import Recipe
from game.runs.school.scene import Scene
from game.ui import containers, menus, numbers, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_

PACES = {0.25: "¼×", 1.0: "1×", 4.0: "4×", FLAT_OUT: N_("Max")}
FIRST_WORLD, ALL_ROUNDER = "CartPole-v1", "ppo"

ACTION_NAMES = {"CartPole-v1": (N_("Left"), N_("Right")), "MountainCar-v0": (N_("Left"), N_("Idle"), N_("Right"))}


class GymLab(GameLab):
    keys = (*transport.KEYS, *GameLab.keys)

    def __init__(self, studio: Studio, seed: int) -> None:
        super().__init__(studio, RunClient(Recipe(FIRST_WORLD, ALL_ROUNDER, seed)), "gym")
        self._settings = SettingsPanel(self.run, self.desk, "gym")
        self._wanted: str | None = None  # a world that was asked for with an agent that may not fit it
        self._own_world_offered = False

    @property
    def action_names(self) -> list[str]:
        if known := ACTION_NAMES.get(self.run.record.recipe.world):
            return [*map(_, known)]
        frame = self.run.playback.current
        return [_("Action {name}").format(name=name) for name in (frame.snapshots[0].actions if frame else ())]

    def poll(self, visible: bool) -> None:
        super().poll(visible)
        run = self.run
        if run.starting or not run.ready:
            return
        if self._wanted not in (None, run.record.recipe.world):
            run.start_over(world=self._wanted, agent=ALL_ROUNDER, settings={})
        elif not self._own_world_offered and run.own_worlds and not run.record.progress.updates:
            run.start_over(world=run.own_worlds[0], settings={})
        self._wanted, self._own_world_offered = None, True

    def set_scene(self, scene: Scene) -> None:
        self._wanted, self._own_world_offered = None, True
        self.run.set_pace(1.0, self.run.paused)
        super().set_scene(scene)

    def draw(self, gui: Gui, rest: Box) -> None:
        run = self.run
        left, below = lay_out(gui, rest, self.side, curves_share=0.32)
        run.playback.advance(gui.now)
        self._draw_stage(gui, containers.panel(gui, rest))
        if run.ready:
            self._draw_left(gui, left)
            transport.draw_transport(gui, below.cut_top(transport.HEIGHT, 8), self.runs, PACES)
            draw_curves(
                gui, below, run, _("Score per episode"), () if run.solved_score is None else (run.solved_score,)
            )
        draw_trouble(gui, rest, run)

    def _draw_left(self, gui: Gui, room: Box) -> None:
        run, settings, recipe = self.run, self._settings, self.run.record.recipe
        settings.draw_restarts(gui, room)
        self.draw_explain_button(gui, room.cut_bottom(widgets.ROW, 8))
        worlds = {name: name for name in (*run.own_worlds, *run.foreign_worlds)}
        if world := menus.dropdown(gui, "world", room.cut_top(widgets.ROW, 8), recipe.world, worlds):
            run.start_over(world=world, settings={})
            self._wanted = None if recipe.agent == ALL_ROUNDER else world
        with containers.scrolling(gui, "gym/left", room) as rest:
            bottom = rest.y + room.h
            settings.draw_method(gui, rest, brief=False)
            settings.draw_agent_settings(gui, rest)
            if (frame := run.playback.current) and frame.insight:
                draw_inside(gui, rest, frame.insight, bottom, self.action_names)

    def _draw_stage(self, gui: Gui, rest: Box) -> None:
        run, canvas, frame = self.run, gui.canvas, self.run.playback.current
        heading = rest.cut_top(widgets.ROW)
        if frame is None:
            canvas.text(_("Opening the gym…"), heading, size=HEADING, bold=True)
            return
        self.draw_race_button(gui, heading)
        heading.cut_left(canvas.text(run.record.recipe.world, heading, size=HEADING, bold=True), 14)
        self.draw_rewound_buttons(gui, heading)
        canvas.paragraph(self._story(), rest, gui.colours.muted, SMALL, gap=8)
        if self.gallery.figures(gui) and rest.w > 480:
            side = rest.cut_right(0.36 * rest.w, 14)
            self.gallery.draw(gui, side.centred(side.w, side.w + 20), self.action_names)
        draw_picture(gui, "gym/picture", rest, frame.snapshots[0])

    def _story(self) -> str:
        run = self.run
        solved_at = (run.rewound or run.record).progress.solved_at
        if run.paused:
            return _("Paused. Press Space to go on.")
        if solved_at is not None:
            return _("Solved in {steps} steps").format(steps=numbers.count(solved_at))
        if run.watching:
            return _("This copy only plays the policy, and does not learn.")
        return _("One of the copies that it is learning from. Press Max to learn flat out.")
