"""The Classroom lab's screen."""

import pygame
from msgspec.structs import replace

from game.labs.classroom import story
from game.labs.classroom.curves import draw_curves
from game.labs.classroom.pupils import NOBODY, Pupils, agents_for, is_tableless
from game.labs.frame import transport
from game.labs.frame.agent_menu import agent_menu, title_of
from game.labs.frame.controls import card_link, draw_knobs, preset_menu, restart_buttons
from game.labs.frame.desk import Notice
from game.labs.frame.game_lab import GameLab, lay_out
from game.labs.frame.trouble import draw_trouble
from game.runs.agents import AGENTS
from game.runs.bands import Enquiry
from game.runs.messages import FLAT_OUT, TIME_LAPSE
from game.runs.presets import Entrant, Study, presets_of
from game.ui import containers, widgets
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.wording import N_

PACES = {1.0: "1×", 8.0: "8×", TIME_LAPSE: N_("Time-lapse"), FLAT_OUT: N_("Max")}
STEERING = {
    pygame.K_UP: "up",
    pygame.K_RIGHT: "right",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_l: "listen",
    pygame.K_w: "whisper",
}
MAZE_SETTINGS = {"gamma": 0.99, "alpha": 0.5, "initial": 0.0, "world.step": -0.1, "world.limit": 5000.0}
ROOM_FOR_STORY = 420


class ClassroomLab(Pupils):
    keys = (*transport.KEYS, (N_("Arrows, L, W"), N_("Steer him: move, listen, whisper")), *GameLab.keys)

    def draw(self, gui: Gui, rest: Box) -> None:
        room, below = lay_out(
            gui, rest, self.side, curves_share=0.32 if is_tableless(self.run.record.recipe.agent) else 0.27
        )
        for run in self.runs:
            run.playback.advance(gui.now)
        if self.run.ready:
            self._draw_left(gui, room)
        self._draw_stage(gui, containers.panel(gui, rest))
        if self.run.ready:
            transport.draw_transport(gui, below.cut_top(transport.HEIGHT, 6), self.runs, PACES)
            if self.gallery.figures(gui):
                self.gallery.draw(gui, below.cut_right(0.34 * below.w, 18), self.action_names)
            if draw_curves(gui, below, self.runs, self.seeds, 2 if self.gallery.figures(gui) else 3):
                self.desk.dialog = self.seeds.draw_dialog
        for run in self.runs:
            draw_trouble(gui, rest, run)

    def _draw_stage(self, gui: Gui, rest: Box) -> None:
        frame = self.run.playback.current
        if frame is None:
            gui.canvas.text(_("The bell is ringing…"), rest.cut_top(26), size=17, bold=True)
            return
        if not (self.desk.in_lesson and rest.h < ROOM_FOR_STORY):  # the lesson has words of its own
            story.draw_story(gui, rest, self.run, frame, self.preset, self.seeds)
        row = rest.cut_top(26, 4)
        self.draw_rewound_buttons(gui, row)
        if is_tableless(self.run.record.recipe.agent) and self.run.record.recipe.level:
            self.draw_race_button(gui, row)
        self.stage.draw_layers(gui, row, frame)
        editor, action = self.editor if self._tab == "level" else None, None
        level = self.run.record.recipe.level
        if self.rival and level and level.tiles and level.shape[1] > 2.5 * level.shape[0]:
            boxes = [rest.cut_top(rest.h / 2 - 3, 6), rest]
        else:
            boxes = rest.columns([1] * len(self.runs), 12)
        for name, run, box in zip(("first", "second"), self.runs, boxes, strict=False):
            clicked = self.stage.draw_agent(gui, name, box, run, self.rival is None, editor)
            action = action if clicked is None else clicked
        for key, name in STEERING.items() if level and not gui.focus else ():
            if level and name in level.actions and gui.key(key):
                action = level.actions.index(name)
        if action is not None:
            self._steer(action)

    def _steer(self, action: int) -> None:
        agents = [run.record.recipe.agent for run in self.runs]
        if stubborn := [agent for agent in agents if is_tableless(agent) and not AGENTS[agent].steerable]:
            words = _("{agent} can learn only from its own choices. To steer, pick a table, DQN or Cloning.")
            self.desk.notice = Notice(words.format(agent=title_of(stubborn[0])))
            return
        for run in self.runs:
            run.step(action=action)

    def _draw_left(self, gui: Gui, room: Box) -> None:
        start_over, reset = restart_buttons(gui, room, self.desk)
        for run in self.runs:
            if start_over:
                run.start_over(paused=bool(self.preset and self.preset.paused))
            if reset:
                run.change(
                    {
                        knob.key: (self.preset.settings if self.preset else {}).get(knob.key, knob.default)
                        for knob in run.knobs
                    }
                )
        if is_tableless(self.run.record.recipe.agent):
            self.draw_explain_button(gui, room.cut_bottom(widgets.ROW, 8))
        known = presets_of("classroom")
        if name := preset_menu(gui, room, known, self.preset):
            self.start_preset(known[name], self.run.record.recipe.seed)
        tabs = {"agent": _("Agent"), "level": _("Level")}
        self._tab = widgets.segmented(gui, "tab", room.cut_top(widgets.ROW - 2, 8), tabs, self._tab) or self._tab
        with containers.scrolling(gui, f"classroom/{self._tab}", room) as rest:
            (self._draw_agents if self._tab == "agent" else self._draw_level)(gui, rest)

    def _draw_agents(self, gui: Gui, rest: Box) -> None:
        recipe, titles = self.run.record.recipe, agents_for(self.run.record.recipe.world)
        objections = self.run.objections
        if agent := agent_menu(gui, "agent", rest.cut_top(widgets.ROW, 6), title_of(recipe.agent), titles, objections):
            self._begin(agent)
            if self.seeds.enquiry and agent not in (one.agent for one in self.seeds.enquiry.study.entrants):
                self.seeds.ask(None)
        rivals = {NOBODY: _("Nobody")} | titles
        label = _("Beside: {agent}").format(
            agent=rivals.get(self.rival.record.recipe.agent if self.rival else NOBODY, "")
        )
        if rival := agent_menu(gui, "rival", rest.cut_top(widgets.ROW, 8), label, rivals, objections):
            self._set_rival(rival, self._carried(rival))
            if rival != NOBODY:
                self.run.start_over()
        if self.rival:
            whose = {False: _("The first"), True: _("The second")}
            chosen = widgets.segmented(gui, "whose", rest.cut_top(26, 6), whose, self._edits_rival)
            self._edits_rival = self._edits_rival if chosen is None else chosen
        run = self.runs[-1 if self._edits_rival else 0]
        if run.card:
            heading = rest.cut_top(18, 2)
            card_link(gui, heading, self.desk, run.record.recipe.agent, run.card)
            widgets.caption(gui, heading, _("Agent"))
            gui.canvas.paragraph(_(run.card.summary), rest, gui.colours.muted, gap=8)
            if changes := self._knobs.draw(gui, rest, run.knobs, run.settings):
                run.change(changes)
        if all(AGENTS[one.record.recipe.agent].family in ("table", "bandit") for one in self.runs) and widgets.button(
            gui,
            "many seeds",
            rest.cut_top(widgets.ROW),
            _("Many seeds…"),
            hint=_("Run these settings many times over, and see the spread."),
        ):
            self._ask_for_seeds()

    def _ask_for_seeds(self) -> None:
        recipe = replace(self.run.record.recipe, settings=self.run.settings)
        entrants = tuple(Entrant(run.record.recipe.agent, run.settings) for run in self.runs)
        study = Study(entrants, "reward", 500, 1000) if recipe.world == "bandit" else Study(entrants, "score", 30, 600)
        self.seeds.ask(Enquiry(recipe, study))
        self.desk.dialog = self.seeds.draw_dialog

    def _draw_level(self, gui: Gui, rest: Box) -> None:
        level = self.run.record.recipe.level
        if level and level.tiles:
            if maze := self.editor.draw_tools(gui, rest, level):
                self.editor.note(level)
                self._leave_preset()
                self._begin(self.run.record.recipe.agent, level=maze, settings=MAZE_SETTINGS)
            if widgets.button(gui, "save level", rest.cut_top(widgets.ROW, 10), _("Save the level…")):
                saved = self._saved_level()
                self.documents.ask_to_save("level", lambda: saved)
        elif level:
            gui.canvas.paragraph(_("This level is a plan, which cannot be painted."), rest, gui.colours.muted, gap=8)
        groups = ("lesson", "grid") if level and level.is_lesson else ("grid",)
        knobs = [
            knob
            for knob in self.run.knobs
            if knob.group in groups and (not (level and level.places) or knob.key == "world.limit")
        ]
        if changes := draw_knobs(gui, rest, self.desk, knobs, self.run.settings):
            self._leave_preset()
            for run in self.runs:
                run.change(changes)
