"""The classroom's one or two runs: the level that they share, their preset, and the settings that carry over."""

from collections.abc import Callable
from dataclasses import replace as with_changes

from msgspec.structs import replace

from game.folders import home
from game.labs.classroom.editor import Draft, Editor
from game.labs.classroom.seeds import Seeds
from game.labs.classroom.stage import Stage
from game.labs.data.studio import Studio
from game.labs.frame.agent_menu import agents_on_offer
from game.labs.frame.game_lab import GameLab
from game.labs.frame.settings import AgentKnobs
from game.runs import files
from game.runs.agents import AGENTS
from game.runs.bands import Enquiry
from game.runs.client import RunClient
from game.runs.messages import TIME_LAPSE
from game.runs.presets import Preset, level_of, presets
from game.runs.record import Recipe, Record, SavedLevel
from game.runs.school.scene import Scene
from game.ui.language import _
from game.worlds.classroom.level import ACTION_NAMES, Level
from learners.wording import InputError

NOBODY = "nobody"


class Pupils(GameLab):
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
        return agent if (agent := self.run.record.recipe.agent) in agents_for(world) else next(iter(agents_for(world)))

    def _carried(self, agent: str | None = None) -> Recipe:
        """The first run's recipe, with the settings that another agent should share. Those of a network are its own."""
        recipe, shared = self.run.record.recipe, dict[str, float]()
        agent, preset = agent or recipe.agent, self.preset or Preset()
        for owner, settings in ((preset.agent, preset.settings), (recipe.agent, self._agent_settings())):
            alike = agent == owner or not (is_tableless(agent) or is_tableless(owner))
            shared |= {key: value for key, value in settings.items() if alike or key == "gamma"}
        return replace(recipe, settings=shared | self.run.world_settings)

    def _begin(self, agent: str, **changes: object) -> None:
        recipe = replace(self._carried(agent), agent=agent, **changes)
        self.run.open(self.run.record.started_over(recipe), paused=False)
        rival = self.rival.record.recipe.agent if self.rival else NOBODY
        self._set_rival(
            rival if rival in agents_for(recipe.world) else NOBODY, replace(self._carried(rival), **changes)
        )

    def _set_rival(self, agent: str, recipe: Recipe) -> None:
        if agent == NOBODY and self.rival:
            self.rival.close()
            self.rival, self._edits_rival = None, False
        elif self.rival:
            self.rival.open(Record(replace(recipe, agent=agent)), paused=False)
        elif agent != NOBODY:
            self.rival = RunClient(replace(recipe, agent=agent), exact=True)
            self.rival.speed = self.run.speed


def agents_for(world: str) -> dict[str, str]:
    return agents_on_offer({}, ("bandit",) if world == "bandit" else ("table", "planner", "search"))


def is_tableless(agent: str | None) -> bool:
    return agent in AGENTS and AGENTS[agent].family in ("network", "search")
