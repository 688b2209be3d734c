"""The Classroom lab's screen."""

from collections.abc import Callable
from dataclasses import replace as with_changes

import pygame
from msgspec.structs import replace

from game.folders import home
from game.labs.classroom import story
from game.labs.classroom.curves import draw_curves
from game.labs.classroom.editor import Draft, Editor
from game.labs.classroom.seeds import Seeds
from game.labs.classroom.stage import Stage
from game.labs.data.studio import Studio
from game.labs.frame import transport
from game.labs.frame.agent_menu import agent_menu, agents_on_offer, title_of
from game.labs.frame.controls import card_link, draw_knobs, restart_buttons
from game.labs.frame.desk import Notice
from game.labs.frame.game_lab import GameLab, lay_out
from game.labs.frame.settings import AgentKnobs
from game.labs.frame.trouble import draw_trouble
from game.runs import files
from game.runs.agents import AGENTS
from game.runs.bands import Enquiry
from game.runs.client import RunClient
from game.runs.messages import FLAT_OUT, TIME_LAPSE
from game.runs.presets import Entrant, Preset, Study, level_of, presets, presets_of
from game.runs.record import Recipe, Record, SavedLevel
from game.runs.school.scene import Scene
from game.ui import containers, menus, widgets
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.classroom.level import ACTION_NAMES, Level
from learners.wording import N_, InputError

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
NOBODY = "nobody"


class ClassroomLab(GameLab):
    keys = (*transport.KEYS, (N_("Arrows, L, W"), N_("Steer him: move, listen, whisper")), *GameLab.keys)

    def __init__(self, studio: Studio, seed: int) -> None:
        self.preset: Preset | None = presets()["lesson"]
        run = RunClient(Recipe("classroom", "q-learning", seed, level=level_of(presets()["lesson"])), exact=True)
        super().__init__(studio, run, "classroom")
        run.speed = TIME_LAPSE
        self.rival: RunClient | None = None
        self.stage, self.seeds = Stage(), Seeds()
        self.editor = Editor(self._go_to, lambda: self._carried().settings)
        self._tab, self._edits_rival, self._knobs = "agent", False, AgentKnobs(self.desk)
        self._own_level = home() / f"last-level{files.SUFFIX}"
        self._has_own_level, self._unkept = self._own_level.is_file(), False

    @property
    def runs(self) -> list[RunClient]:
        return [self.run, *filter(None, [self.rival])]

    @property
    def action_names(self) -> list[str]:
        level = self.run.record.recipe.level
        if level is None:
            return [str(arm + 1) for arm in range(int(self.run.settings.get("world.arms", 0)))]
        return [_(ACTION_NAMES.get(name, name)) for name in level.actions]

    @property
    def moving(self) -> bool:
        return super().moving or self.seeds.worker is not None

    def poll(self, visible: bool) -> None:
        notice = self.desk.notice
        super().poll(visible)
        if self.desk.notice is not notice and self.desk.notice and self.desk.notice.action:
            self.desk.notice = notice  # runs here take moments, and are replaced all the time
        self.seeds.poll()
        if self._unkept and not self.documents.busy and not self.run.starting:
            self.documents.keep(self._saved_level(), self._own_level)
            self._has_own_level, self._unkept = True, False

    def open(self, document: Record | SavedLevel, paused: bool = True) -> None:
        self._leave_preset()
        self.editor.note(self.run.record.recipe.level)
        if isinstance(document, SavedLevel):
            self._begin(
                self._agent_for("classroom"),
                world="classroom",
                level=document.level,
                settings=self._agent_settings() | document.settings,
            )
            return
        if document.recipe.world == "classroom" and document.recipe.level is None:
            document.recipe = replace(document.recipe, level=Level.named("classroom"))
        self._set_rival(NOBODY, document.recipe)
        super().open(document, paused)

    def set_scene(self, scene: Scene) -> None:
        self.run.set_pace(TIME_LAPSE, self.run.paused)
        super().set_scene(scene)

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        own = [(_("The level that you last painted"), lambda: self.documents.open(self._own_level))]
        return super().reopenable() + own * self._has_own_level

    def close(self, keep: bool) -> None:
        self.seeds.stop()
        if self._unkept:
            self.documents.keep(self._saved_level(), self._own_level)
        super().close(keep)

    def edit(self, level: Level) -> None:
        try:
            level.check()
        except InputError as error:
            self.desk.complain(error.phrase)
            return
        self._leave_preset()
        self._unkept = True
        for run in self.runs:
            run.edit(level)

    def _go_to(self, draft: Draft) -> None:
        if draft.settings is None:
            self.edit(draft.level)
        else:
            self._leave_preset()
            self._begin(self.run.record.recipe.agent, level=draft.level, settings=draft.settings)

    def start_preset(self, preset: Preset, seed: int) -> None:
        self.editor.note(self.run.record.recipe.level)
        recipe = Recipe(preset.world, preset.agent, seed, preset.settings, level_of(preset))
        self._set_rival(NOBODY, recipe)
        self.run.open(Record(recipe), preset.paused)
        self._set_rival(preset.rival or NOBODY, recipe)
        self._tab = "agent"
        self.preset, self.stage.look = preset, with_changes(self.stage.look, book=preset.book, pinned=None)
        self.seeds.ask(Enquiry(recipe, preset.study) if preset.study else None)

    def _leave_preset(self) -> None:
        """Its book no longer applies."""
        self.preset, self.stage.look = None, with_changes(self.stage.look, book=None)
        self.seeds.ask(None)

    def _saved_level(self) -> SavedLevel:
        level = self.run.record.recipe.level or Level.named("classroom")
        return SavedLevel(level, self.run.world_settings)

    def _agent_settings(self) -> dict[str, float]:
        """Those that have been moved from their defaults."""
        return {key: value for key, value in self.run.moved_settings.items() if "." not in key}

    def _agent_for(self, world: str) -> str:
        return agent if (agent := self.run.record.recipe.agent) in _agents(world) else next(iter(_agents(world)))

    def _carried(self, agent: str | None = None) -> Recipe:
        """The first run's recipe, with the settings that another agent should share. Those of a network are its own."""
        recipe, shared = self.run.record.recipe, dict[str, float]()
        agent, preset = agent or recipe.agent, self.preset or Preset()
        for owner, settings in ((preset.agent, preset.settings), (recipe.agent, self._agent_settings())):
            alike = agent == owner or not (_is_tableless(agent) or _is_tableless(owner))
            shared |= {key: value for key, value in settings.items() if alike or key == "gamma"}
        return replace(recipe, settings=shared | self.run.world_settings)

    def _begin(self, agent: str, **changes: object) -> None:
        recipe = replace(self._carried(agent), agent=agent, **changes)
        self.run.open(self.run.record.started_over(recipe), paused=False)
        rival = self.rival.record.recipe.agent if self.rival else NOBODY
        self._set_rival(rival if rival in _agents(recipe.world) else NOBODY, replace(self._carried(rival), **changes))

    def _set_rival(self, agent: str, recipe: Recipe) -> None:
        if agent == NOBODY and self.rival:
            self.rival.close()
            self.rival, self._edits_rival = None, False
        elif self.rival:
            self.rival.open(Record(replace(recipe, agent=agent)), paused=False)
        elif agent != NOBODY:
            self.rival = RunClient(replace(recipe, agent=agent), exact=True)
            self.rival.speed = self.run.speed

    def draw(self, gui: Gui, rest: Box) -> None:
        room, below = lay_out(
            gui, rest, self.side, curves_share=0.32 if _is_tableless(self.run.record.recipe.agent) else 0.27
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
        story.draw_story(gui, rest, self.run, frame, self.preset, self.seeds)
        row = rest.cut_top(26, 4)
        self.draw_rewound_buttons(gui, row)
        if _is_tableless(self.run.record.recipe.agent) and self.run.record.recipe.level:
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
        if stubborn := [agent for agent in agents if _is_tableless(agent) and not AGENTS[agent].steerable]:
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
        if _is_tableless(self.run.record.recipe.agent):
            self.draw_explain_button(gui, room.cut_bottom(widgets.ROW, 8))
        known = presets_of("classroom")
        titles, blurbs = ({name: _(getattr(one, part)) for name, one in known.items()} for part in ("title", "blurb"))
        label = _(self.preset.title) if self.preset and self.preset.title else _("Things to try…")
        if name := menus.dropdown(gui, "preset", room.cut_top(widgets.ROW, 8), label, titles, blurbs):
            self.start_preset(known[name], self.run.record.recipe.seed)
        tabs = {"agent": _("Agent"), "level": _("Level")}
        self._tab = widgets.segmented(gui, "tab", room.cut_top(widgets.ROW - 2, 8), tabs, self._tab) or self._tab
        with containers.scrolling(gui, f"classroom/{self._tab}", room) as rest:
            (self._draw_agents if self._tab == "agent" else self._draw_level)(gui, rest)

    def _draw_agents(self, gui: Gui, rest: Box) -> None:
        recipe, titles = self.run.record.recipe, _agents(self.run.record.recipe.world)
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


def _agents(world: str) -> dict[str, str]:
    return agents_on_offer({}, ("bandit",) if world == "bandit" else ("table", "planner", "search"))


def _is_tableless(agent: str | None) -> bool:
    return agent in AGENTS and AGENTS[agent].family in ("network", "search")
