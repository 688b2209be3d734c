"""The Lander lab's screen."""

import pygame

from game.labs.frame import transport
from game.labs.frame.curves import draw_curves
from game.labs.frame.desk import Desk
from game.labs.frame.pointers import Pointer, Pointers
from game.labs.frame.ppo_picture import draw_ratios
from game.labs.frame.settings import SettingsPanel
from game.labs.frame.teaching import UpdateDialog
from game.labs.frame.trouble import draw_trouble
from game.labs.lander import story, world_panels
from game.labs.lander.duel import Duel
from game.labs.lander.inside import draw_inside
from game.labs.lander.stage import Stage
from game.runs.client import RunClient
from game.runs.messages import Died
from game.runs.presets import preset
from game.ui import containers, numbers, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_

LEFT_WIDTH, SIDE_WIDTH, WORLD_HEIGHT = 244, 280, 198
ROOM_FOR_SIDE = 1180  # in a narrower window the side panels become tabs on the left
USUAL_SCORES = (-250, 280)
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


class LanderLab:
    keys = (
        *transport.KEYS,
        ("F", N_("Fly it yourself")),
        (N_("← ↑ → or A W D"), N_("Fire the engines")),
        ("R, N, Esc", N_("Retry, take a new start, leave")),
        ("E", N_("Explain the last update")),
        ("S", N_("Follow the next ship")),
    )

    def __init__(self, run: RunClient, desk: Desk) -> None:
        self._run, self._desk = run, desk
        self._settings = SettingsPanel(run, desk, "lander")
        self._pointers = Pointers(POINTERS, desk.preferences)
        self.stage, self._duel = Stage(run), Duel(run)
        self._tab = "agent"
        self._offer_closed = False

    def draw(self, gui: Gui, rest: Box) -> None:
        left = containers.panel(gui, rest.cut_left(LEFT_WIDTH, GAP))
        side = rest.cut_right(SIDE_WIDTH, GAP) if gui.canvas.box.w >= ROOM_FOR_SIDE else None
        below = containers.panel(gui, rest.cut_bottom(min(max(0.32 * rest.h, 165), 300), GAP))
        self.stage.draw(gui, rest)
        if self._run.ready:
            self._draw_left(gui, left, tabbed=side is None)
            transport.draw_transport(gui, below.cut_top(transport.HEIGHT, 8), self._run)
            draw_curves(gui, below, self._run, _("Score per flight"), USUAL_SCORES)
        if side:
            self._draw_side(gui, side)
        self._draw_over_stage(gui, rest)

    def _draw_left(self, gui: Gui, room: Box, tabbed: bool) -> None:
        run, settings = self._run, self._settings
        settings.draw_restarts(gui, room.cut_bottom(widgets.ROW, 6))
        if widgets.button(gui, "explain", room.cut_bottom(widgets.ROW, 8), _("Explain the last update")) or gui.key(
            pygame.K_e
        ):
            self._desk.dialog = UpdateDialog(run, draw_ratios)
        if tabbed:
            tabs = {"agent": _("Agent"), "world": _("World"), "reward": _("Reward")}
            self._tab = widgets.segmented(gui, "tab", room.cut_top(widgets.ROW, 8), tabs, self._tab) or self._tab
        tab = self._tab if tabbed else "agent"
        with containers.scrolling(gui, f"left/{tab}", room) as rest:
            if tab == "world":
                world_panels.draw_world(gui, rest, run, settings)
            elif tab == "reward":
                world_panels.draw_reward(gui, rest, run, settings, self.stage, rest.y + room.h)
            else:
                bottom = rest.y + room.h
                settings.draw_method(gui, rest)
                settings.draw_agent_settings(gui, rest)
                gui.canvas.rect(rest.cut_top(15).centred(rest.w, 1), gui.colours.line)
                if run.playback.current:
                    draw_inside(gui, rest, run.playback.current.insight, bottom)

    def _draw_side(self, gui: Gui, side: Box) -> None:
        world, reward = containers.panel(gui, side.cut_top(WORLD_HEIGHT, GAP)), containers.panel(gui, side)
        gui.canvas.text(_("World"), world.cut_top(22, 4), size=15, bold=True)
        if not self._run.ready:
            return
        world_panels.draw_world(gui, world, self._run, self._settings)
        with containers.scrolling(gui, "side/reward", reward) as rest:
            gui.canvas.text(_("Reward"), Box(rest).cut_top(20), size=15, bold=True)
            rest.cut_top(4)
            world_panels.draw_reward(gui, rest, self._run, self._settings, self.stage, rest.y + reward.h - 4)

    def _draw_over_stage(self, gui: Gui, stage: Box) -> None:
        run = self._run
        if self._duel.on:
            continuous = run.record.recipe.world == "lander-continuous"
            self._duel.draw(gui, stage, continuous, held_up=self._desk.dialog is not None)
            return
        self._draw_headlines(gui, stage.inset(18, 12))
        if isinstance(run.trouble, Died) or (run.trouble and not run.rewound):
            draw_trouble(gui, stage, run)
        elif run.ready:
            self._draw_stage_buttons(gui, stage.inset(12).cut_bottom(widgets.ROW + 2))
            if not self._draw_offer(gui, stage.inset(12)) and not run.rewound:
                self._pointers.draw(gui, stage.inset(12))

    def _draw_headlines(self, gui: Gui, rest: Box) -> None:
        title, *lines = story.headlines(self._run)
        gui.canvas.text(title, rest.cut_top(22), size=HEADING, bold=True)
        for line in lines:
            gui.canvas.text(line, rest.cut_top(19), gui.colours.muted, SMALL)
        name = self._settings.preset_in_use()
        if name and preset(name).settings:
            gui.canvas.paragraph(_(preset(name).blurb), rest.cut_left(250).inset(0, 6), gui.colours.warm)

    def _draw_stage_buttons(self, gui: Gui, row: Box) -> None:
        run, label = self._run, _("Fly it yourself")
        if widgets.button(gui, "fly", row.cut_right(widgets.button_width(gui, label) + 8), label) or gui.key(
            pygame.K_f
        ):
            self._duel.start(gui)
        if gui.key(pygame.K_s):
            self.stage.pick(self.stage.focus + 1)
        if run.rewound:
            label, hint = (
                _("Go on from here"),
                _("Train this agent with the settings as they are now. The old curve stays."),
            )
            if widgets.button(gui, "branch", row.cut_left(widgets.button_width(gui, label), 6), label, "primary", hint):
                run.go_on_from(run.rewound, {})
            label = _("Back to now")
            if widgets.button(gui, "present", row.cut_left(widgets.button_width(gui, label)), label) or gui.key(
                pygame.K_ESCAPE
            ):
                run.rewind(None)

    def _draw_offer(self, gui: Gui, stage: Box) -> bool:
        """Once solved, what to try next. Says whether it is showing."""
        run, solved_at = self._run, self._run.record.progress.solved_at
        self._offer_closed &= solved_at is not None
        if solved_at is None or self._offer_closed or run.rewound:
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
        choice = containers.callout(gui, "offer", stage, words, actions, gui.colours.good, 310, (1, 0))
        self._offer_closed = choice is not None
        if choice == "fly":
            self._duel.start(gui)
        elif choice == "storm":
            run.change(preset("storm").settings)
        elif choice == "rewind":
            run.rewind(run.record.checkpoints[0])
        elif choice == "spoil":
            self._settings.start_preset("hover-for-ever")
        return True
