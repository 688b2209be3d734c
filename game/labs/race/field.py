"""A race as it stands: its world, its course, and two to four runners."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.labs.race.runner import Runner
from game.runs.curves_csv import table_bytes
from game.runs.presets import Entrant, Preset, Race, level_of
from game.runs.races import SECONDS, STEPS, Course
from game.runs.record import MAX_SEED, Recipe, world_part

LETTERS = "ABCD"
OWN_COURSE = Course(seeds=3, length=5, unit=SECONDS)


class Field:
    def __init__(self) -> None:
        self.runners: list[Runner] = []
        self.course, self.measure = OWN_COURSE, "score"
        self.preset: Preset | None = None

    def stage(self, preset: Preset, seed: int) -> None:
        assert preset.race
        self.course = Course(preset.race.seeds, preset.race.steps, SECONDS if preset.race.timed else STEPS)
        self.measure = preset.race.measure
        self._line_up(Recipe(preset.world, "", seed, preset.settings, level_of(preset)), preset.race.entrants)
        self.preset = preset if preset.title else None

    def as_preset(self) -> Preset:
        first, course = self.runners[0].recipe, self.course
        entrants = tuple(Entrant(runner.recipe.agent, runner.recipe.settings) for runner in self.runners)
        race = Race(entrants, int(course.length), course.seeds, self.measure, course.unit == SECONDS)
        title, blurb = (self.preset.title, self.preset.blurb) if self.preset else ("", "")
        return Preset(title, blurb, "race", world=first.world, painted=first.level, race=race)

    def challenge(self, recipe: Recipe) -> None:
        """A run from another lab, against its own defaults or, if it is at them, against another agent."""
        world = world_part(recipe.settings)
        rival = recipe.agent if world != recipe.settings else "a3c" if recipe.agent == "ppo" else "ppo"
        self.course, self.measure = OWN_COURSE, "score"
        self._line_up(replace(recipe, settings=world), [Entrant(recipe.agent, recipe.settings), Entrant(rival)])

    def change_world(self, world: str) -> None:
        entrants = [Entrant(runner.recipe.agent) for runner in self.runners]
        self.measure = "score"
        self._line_up(Recipe(world, "", self.runners[0].recipe.seed), entrants)

    def restart(self, course: Course, seed: int | None = None) -> None:
        self.course = course
        for runner in self.runners:
            runner.enter(runner.recipe if seed is None else replace(runner.recipe, seed=seed), course)

    def change(self, runner: Runner, changes: Mapping[str, float]) -> None:
        self.preset = None
        runner.enter(replace(runner.recipe, settings={**runner.recipe.settings, **changes}), self.course)

    def change_agent(self, runner: Runner, agent: str) -> None:
        world = world_part(runner.recipe.settings)
        self.preset = None
        runner.enter(replace(runner.recipe, agent=agent, settings=world), self.course)

    def add(self, like: Runner) -> None:
        self.runners.append(Runner(like.recipe, self.course))

    def remove(self, runner: Runner) -> None:
        self.runners.remove(runner)
        self.preset = None
        runner.close()

    def csv(self) -> bytes:
        rows = [
            (
                letter,
                runner.label(self.runners),
                (runner.recipe.seed + lap.number) % (MAX_SEED + 1),
                key,
                int(steps),
                *rest,
            )
            for letter, runner in zip(LETTERS, self.runners, strict=False)
            for lap in runner.laps
            for key, curve in sorted(lap.curves.items())
            for steps, *rest in curve.tolist()
        ]
        return table_bytes(("runner", "name", "seed", "curve", "steps", "cpu_seconds", "value"), rows)

    def _line_up(self, shared: Recipe, entrants: Sequence[Entrant]) -> None:
        """Workers that are already warm are kept."""
        self.preset = None
        while len(self.runners) > len(entrants):
            self.runners.pop().close()
        for index, entrant in enumerate(entrants):
            recipe = replace(shared, agent=entrant.agent, settings=shared.settings | entrant.settings)
            if index < len(self.runners):
                self.runners[index].enter(recipe, self.course)
            else:
                self.runners.append(Runner(recipe, self.course))
