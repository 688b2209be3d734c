"""One runner of a race, as the window holds it."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.labs.frame.agent_menu import title_of
from game.runs import messages as say
from game.runs.playback import Playback
from game.runs.process import Worker
from game.runs.races import Course, Enter, Lap
from game.runs.record import Recipe
from game.runs.reserve import reserve
from game.ui.knobs import value_in_words
from game.ui.language import _
from learners.wording import Words


class Runner:
    def __init__(self, recipe: Recipe, course: Course) -> None:
        self._worker: Worker | None = None
        self._revision, self._speed = 0, 1.0
        self.started: say.Started | None = None
        self.enter(recipe, course)

    def enter(self, recipe: Recipe, course: Course) -> None:
        """Run again from the first seed."""
        self.recipe, self._course, self._revision = recipe, course, self._revision + 1
        self.laps: list[Lap] = []
        self.playback = Playback()
        self.trouble: Words | None = None
        self._worker = self._worker or reserve.hire("game.runs.racer:Racer")
        self._worker.send(say.Pace(self._speed))
        self._worker.send(Enter(self._revision, recipe, course))

    def set_paused(self, paused: bool) -> None:
        speed = say.PAUSED if paused else 1.0
        if speed != self._speed and self._worker:
            self._worker.send(say.Pace(speed))
        self._speed = speed

    @property
    def finished(self) -> list[Lap]:
        return [lap for lap in self.laps if lap.finished]

    def poll(self) -> None:
        for answer in self._worker.answers() if self._worker else ():
            match answer:
                case say.Died(cause):
                    self.trouble = cause
                    self.close()
                    return
                case _ if answer.revision != self._revision:
                    pass
                case say.Frame():
                    self.playback.add(answer)
                case Lap():
                    self.laps = [*self.laps[: answer.number], answer]
                case say.Started():
                    self.started, self.recipe = answer, replace(self.recipe, settings=answer.recipe.settings)
                case say.Refused(_revision, cause):
                    self.trouble = cause

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def label(self, field: Sequence["Runner"]) -> str:
        """Its agent, and the settings in which it differs from others of the same."""
        settings = self.recipe.settings
        twins = [other.recipe.settings for other in field if other.recipe.agent == self.recipe.agent]
        parts = [
            f"{_(knob.title)}: {value_in_words(knob, settings[knob.key])}"
            for knob in (self.started.knobs if self.started else ())
            if knob.key in settings and any(twin.get(knob.key, knob.default) != settings[knob.key] for twin in twins)
        ]
        return " · ".join((title_of(self.recipe.agent), *parts))
