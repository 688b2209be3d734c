"""The Lander lab's screen."""

import pygame

from game.labs.data.studio import Studio
from game.labs.frame import transport
from game.labs.frame.curves import draw_curves
from game.labs.frame.game_lab import GameLab, lay_out
from game.labs.frame.inside import draw_inside
from game.labs.frame.pointers import Pointer, Pointers
from game.labs.frame.settings import SettingsPanel
from game.labs.frame.trouble import draw_trouble
from game.labs.lander import story, world_panels
from game.labs.lander.duel import Duel
from game.labs.lander.missions import Missions, missions
from game.labs.lander.stage import Stage
from game.runs.client import RunClient
from game.runs.messages import FLAT_OUT, Died
from game.runs.presets import presets
from game.runs.record import Recipe
from game.runs.school.scene import Scene
from game.ui import containers, numbers, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_

ROOM_FOR_SUMMARY = 540
PACES = {0.25: "¼×", 1.0: "1×", 4.0: "4×", FLAT_OUT: N_("Max")}
USUAL_SCORES = (-250, 280)
ACTIONS, THROTTLES = (N_("Idle"), N_("Left"), N_("Main"), N_("Right")), (N_("Main"), N_("Side"))
INPUTS = ("x", "y", "vx", "vy", "θ", "ω", "R", "L")
POINTERS = (
    Pointer(
        N_("It starts from nothing"),
        N_(
            "One network flies every ship, and learns from all of them. Click a ship to follow it, or drag to shove it."
        ),
        "",
        (1, 0),
    ),
    Pointer(
        N_("Time is yours"),
        N_("Press Max to learn flat out. Then drag the timeline back to see how it used to fly."),
        "pace/inf",
        (0, 1),
    ),
    Pointer(
        N_("Can you do better?"), N_("Take the controls, and race the agent from the same start."), "fly", (1, 0.8)
    ),
)


class LanderLab(GameLab):
    keys = (
        *transport.KEYS,
        ("F", N_("Fly it yourself")),
        (N_("← ↑ → or A W D"), N_("Fire the engines")),
        ("R, N, Esc", N_("Retry, take a new start, leave")),
        *GameLab.keys,
        ("S", N_("Follow the next ship")),
    )

    def __init__(self, studio: Studio, seed: int) -> None:
        run = RunClient(Recipe("lander", "ppo", seed))
        super().__init__(studio, run, "lander")
        self._settings = SettingsPanel(run, self.desk, "lander")
        self._pointers = Pointers(POINTERS, self.desk.preferences)
        self.missions = Missions(run, self.desk, studio.trophies, lambda gui: self._duel.start(gui))
        self.stage, self._duel = Stage(run), Duel(run, self.desk, self.missions)
        self._tab, self._offer_closed = "agent", False

    @property
    def action_names(self) -> list[str]:
        return [_(name) for name in (ACTIONS if self.run.record.recipe.world == "lander" else THROTTLES)]

    def set_scene(self, scene: Scene) -> None:
        super().set_scene(scene)
        self._tab = "agent"
        self.run.set_pace(1.0, self.run.paused)

    def draw(self, gui: Gui, rest: Box) -> None:
        left, below = lay_out(gui, rest, self.side, curves_share=0.32)
        self.stage.draw(gui, rest)
        if self.run.ready:
            self.missions.judge_agent()
            self._draw_left(gui, left)
            transport.draw_transport(gui, below.cut_top(transport.HEIGHT, 8), self.runs, PACES)
            draw_curves(gui, below, self.run, _("Score per flight"), USUAL_SCORES)
        self._draw_over_stage(gui, rest)

    def _draw_left(self, gui: Gui, room: Box) -> None:
        run, settings = self.run, self._settings
        settings.draw_restarts(gui, room)
        self.draw_explain_button(gui, room.cut_bottom(widgets.ROW, 8))
        tabs = {"agent": _("Agent"), "world": _("World"), "reward": _("Reward")}
        self._tab = widgets.segmented(gui, "tab", room.cut_top(widgets.ROW - 2, 8), tabs, self._tab) or self._tab
        with containers.scrolling(gui, f"left/{self._tab}", room) as rest:
            bottom = rest.y + room.h
            if self._tab == "reward":
                settings.draw_presets(gui, rest)
                world_panels.draw_reward(gui, rest, run, settings, self.stage, bottom)
                return
            if self._tab == "world":
                world_panels.draw_world(gui, rest, run, settings)
            else:
                settings.draw_method(gui, rest, room.h < ROOM_FOR_SUMMARY, _("Change the engines on the World tab."))
                settings.draw_agent_settings(gui, rest)
            if (frame := run.playback.current) and frame.insight:
                draw_inside(gui, rest, frame.insight, bottom, self.action_names, INPUTS)

    def _draw_over_stage(self, gui: Gui, stage: Box) -> None:
        run = self.run
        if self._duel.on:
            self.stage.behind_words = None
            continuous = run.record.recipe.world == "lander-continuous"
            self._duel.draw(gui, stage, continuous, held_up=self.desk.dialog is not None)
            return
        self._draw_headlines(gui, stage.inset(18, 12))
        if isinstance(run.trouble, Died) or (run.trouble and not run.rewound):
            draw_trouble(gui, stage, run)
        elif run.ready:
            self._draw_stage_buttons(gui, stage.inset(12).cut_bottom(widgets.ROW + 2))
            corner = stage.inset(12)
            learns = (
                not (run.rewound or self.desk.in_lesson or self.missions.current) and run.record.recipe.agent != "mcts"
            )  # as the pointers say that it does
            if not (self._draw_offer(gui, corner) or (learns and self._pointers.draw(gui, corner))):
                self.gallery.draw_over(gui, corner, self.action_names)

    def _draw_headlines(self, gui: Gui, rest: Box) -> None:
        title, *lines = story.headlines(self.run)
        canvas, name = gui.canvas, self._settings.preset_in_use()
        blurb = _(presets()[name].blurb) if name and presets()[name].settings else ""
        if mission := self.missions.current:
            blurb = _("Mission: {title}").format(title=_(missions()[mission].title))
        width = max(
            canvas.measure(title, HEADING, bold=True),
            *(canvas.measure(line, SMALL) for line in lines),
            250 * bool(blurb),
        )
        rest = rest.cut_left(width + 1).cut_top(
            22 + 19 * len(lines) + (canvas.height_of(blurb, width) + 4 if blurb else 0)
        )
        self.stage.behind_words = rest.inset(-8, -5)
        canvas.text(title, rest.cut_top(22), size=HEADING, bold=True)
        for line in lines:
            canvas.text(line, rest.cut_top(19), gui.colours.muted, SMALL)
        canvas.paragraph(blurb, rest.inset(0, 4), gui.colours.warm)

    def _draw_stage_buttons(self, gui: Gui, row: Box) -> None:
        if widgets.button_from_right(gui, "fly", row, _("Fly it yourself")) or gui.key(pygame.K_f):
            self._duel.start(gui)
        if not self.run.rewound and widgets.button_from_right(gui, "missions", row, _("Missions")):
            self.desk.dialog = self.missions.draw
        self.draw_race_button(gui, row)
        if gui.key(pygame.K_s):
            self.stage.pick(self.stage.focus + 1)
        self.draw_rewound_buttons(gui, row)

    def _draw_offer(self, gui: Gui, stage: Box) -> bool:
        """Once solved, what to try next. Says whether it is showing."""
        run, solved_at = self.run, self.run.record.progress.solved_at
        self._offer_closed &= solved_at is not None
        if (
            solved_at is None
            or self._offer_closed
            or self.desk.in_lesson
            or self.missions.current
            or run.rewound
            or (run.record.progress.mean("success") or 0) < 0.5
        ):
            return False
        words = (
            _("Solved in {steps} steps").format(steps=numbers.count(solved_at)),
            _("What would you like to try next?"),
        )
        actions = [
            ("fly", _("Fly against it")),
            ("storm", _("Send a storm")),
            ("rewind", _("See its first tries")),
            ("spoil", _("Spoil the reward")),
        ]
        choice = containers.callout(gui, "offer", stage, words, actions, gui.colours.good, 204, (1, 0))
        self._offer_closed = choice is not None
        if choice == "fly":
            self._duel.start(gui)
        elif choice == "storm":
            run.change(presets()["storm"].settings)
            self._tab = "world"
        elif choice == "rewind":
            run.rewind(run.record.checkpoints[0])
        elif choice == "spoil":
            self._settings.start_preset("hover-for-ever")
            self._tab = "reward"
        return True
