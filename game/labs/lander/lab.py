"""The Lander lab's screen."""

from collections.abc import Callable

import pygame

from game.colours import faded
from game.labs.data.side_panels import SidePanels
from game.labs.data.studio import Studio
from game.labs.frame import transport
from game.labs.frame.controls import LEFT_WIDTH
from game.labs.frame.curves import draw_curves
from game.labs.frame.desk import Notice
from game.labs.frame.pointers import Pointer, Pointers
from game.labs.frame.ppo_picture import draw_ratios
from game.labs.frame.settings import SettingsPanel
from game.labs.frame.teaching import UpdateDialog
from game.labs.frame.trouble import draw_trouble
from game.labs.lander import story, world_panels
from game.labs.lander.duel import Duel
from game.labs.lander.inside import draw_inside
from game.labs.lander.stage import Stage
from game.runs import files
from game.runs.client import RunClient
from game.runs.messages import Died
from game.runs.presets import presets
from game.runs.record import Recipe, Record
from game.ui import containers, numbers, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.preferences import home
from learners.wording import N_

ROOM_FOR_SUMMARY = 540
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

    def __init__(self, studio: Studio, seed: int) -> None:
        self.run = run = RunClient(Recipe("lander", "ppo", seed))
        self._desk, self._documents = studio.desk, studio.documents
        self._settings = SettingsPanel(run, self._desk, "lander")
        self._pointers = Pointers(POINTERS, self._desk.preferences)
        self.stage, self._duel, self.side = Stage(run), Duel(run), SidePanels(studio)
        self._last_run = home() / f"last-run{files.SUFFIX}"
        self._has_last_run = self._last_run.is_file()
        self._tab = "agent"
        self._offer_closed = self._paused_by_leaving = False

    @property
    def moving(self) -> bool:
        return self.run.starting or not self.run.paused or self.side.moving

    def poll(self, visible: bool) -> None:
        run = self.run
        replaced = run.replaced
        run.poll()
        if run.replaced is not replaced and (earlier := run.replaced):
            way_back = _("Bring it back"), lambda: self.open(earlier)
            self._desk.notice = Notice(_("This replaces the run that you had."), action=way_back)
        while run.refusals:
            self._desk.complain(run.refusals.pop())
        # Another lab has the processor to itself.
        if visible and self._paused_by_leaving:
            run.set_pace(run.speed, paused=False)
            self._paused_by_leaving = False
        elif not visible and not run.paused:
            run.set_pace(run.speed, paused=True)
            self._paused_by_leaving = True

    def open(self, record: Record) -> None:
        self.run.open(record, paused=True)

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        replaced, sources = self.run.replaced, []
        if replaced:
            sources.append((_("The run before this one"), lambda: self.open(replaced)))
        if self._has_last_run:
            sources.append((_("The run from last time"), lambda: self._documents.open(self._last_run)))
        return sources

    def ask_to_save(self) -> None:
        if self.run.ready:
            recipe = self.run.record.recipe
            self._documents.ask_to_save(f"{recipe.world}-{recipe.agent}", lambda: self.run.record.frozen())

    def close(self, keep: bool) -> None:
        self.run.close()
        if keep and self.run.record.progress.updates:
            self._documents.keep(self.run.record, self._last_run)

    def draw(self, gui: Gui, rest: Box) -> None:
        left = containers.panel(gui, rest.cut_left(LEFT_WIDTH, GAP))
        side = rest.cut_right(self.side.width(gui), GAP)
        below = containers.panel(gui, rest.cut_bottom(min(max(0.32 * rest.h, 165), 300), GAP))
        self.side.draw(gui, side)
        self.stage.draw(gui, rest)
        if self.run.ready:
            self._draw_left(gui, left)
            transport.draw_transport(gui, below.cut_top(transport.HEIGHT, 8), self.run)
            draw_curves(gui, below, self.run, _("Score per flight"), USUAL_SCORES)
        self._draw_over_stage(gui, rest)

    def _draw_left(self, gui: Gui, room: Box) -> None:
        run, settings = self.run, self._settings
        settings.draw_restarts(gui, room.cut_bottom(widgets.ROW, 6))
        if widgets.button(gui, "explain", room.cut_bottom(widgets.ROW, 8), _("Explain the last update")) or gui.key(
            pygame.K_e
        ):
            self._desk.dialog = UpdateDialog(run, draw_ratios)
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
                settings.draw_method(gui, rest, brief=room.h < ROOM_FOR_SUMMARY)
                settings.draw_agent_settings(gui, rest)
            gui.canvas.rect(rest.cut_top(13).centred(rest.w, 1), gui.colours.line)
            if run.playback.current:
                draw_inside(gui, rest, run.playback.current.insight, bottom)

    def _draw_over_stage(self, gui: Gui, stage: Box) -> None:
        run = self.run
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
        title, *lines = story.headlines(self.run)
        canvas, name = gui.canvas, self._settings.preset_in_use()
        blurb = _(presets()[name].blurb) if name and presets()[name].settings else ""
        width = max(
            canvas.measure(title, HEADING, bold=True),
            *(canvas.measure(line, SMALL) for line in lines),
            250 * bool(blurb),
        )
        rest = rest.cut_left(width + 1).cut_top(
            22 + 19 * len(lines) + (canvas.height_of(blurb, width) + 4 if blurb else 0)
        )
        canvas.rect(rest.inset(-8, -5), faded(gui.colours.sky_top, 0.8), 8)  # or stars would read as punctuation
        canvas.text(title, rest.cut_top(22), size=HEADING, bold=True)
        for line in lines:
            canvas.text(line, rest.cut_top(19), gui.colours.muted, SMALL)
        canvas.paragraph(blurb, rest.inset(0, 4), gui.colours.warm)

    def _draw_stage_buttons(self, gui: Gui, row: Box) -> None:
        run, label = self.run, _("Fly it yourself")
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
        run, solved_at = self.run, self.run.record.progress.solved_at
        self._offer_closed &= solved_at is not None
        if solved_at is None or self._offer_closed or run.rewound or (run.record.progress.mean("success") or 0) < 0.5:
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
            run.change(presets()["storm"].settings)
            self._tab = "world"
        elif choice == "rewind":
            run.rewind(run.record.checkpoints[0])
        elif choice == "spoil":
            self._settings.start_preset("hover-for-ever")
            self._tab = "reward"
        return True
