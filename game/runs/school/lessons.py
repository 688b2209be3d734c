"""Lessons: those of assets/lessons.toml, and those that a teacher makes and hands out."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

import assets
from game.runs.school.scene import Scene

MAX_WORDS, MAX_OPTIONS = 400, 4  # characters, and answers to choose from
Words = Annotated[str, Meta(max_length=MAX_WORDS)]
ChosenOption = Annotated[int, Meta(ge=0, lt=MAX_OPTIONS)]
METHOD = "method"  # among a lesson's locks, it stands for the method and what it learns from


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    """Its goal is met when each reading that it names is within its bounds. One that is missing is not."""

    words: Words
    least: dict[str, float] = field(default_factory=dict)
    most: dict[str, float] = field(default_factory=dict)
    ring: tuple[str, ...] = ()  # regions of the screen; the first that is in view is ringed

    @property
    def watched(self) -> list[str]:
        return [*self.least | self.most]

    def holds(self, key: str, value: float | None) -> bool:
        return value is not None and self.least.get(key, value) <= value <= self.most.get(key, value)

    def is_met(self, readings: Mapping[str, float]) -> bool:
        return bool(self.watched) and all(self.holds(key, readings.get(key)) for key in self.watched)


class Lesson(Struct, frozen=True, tag="lesson", tag_field="kind", forbid_unknown_fields=True):
    title: Words
    scene: Scene
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1)]
    question: Words = ""
    options: Annotated[tuple[Words, ...], Meta(max_length=MAX_OPTIONS)] = ()
    right: ChosenOption | None = None
    moral: Words = ""
    locks: tuple[str, ...] = ()  # the keys of settings, and perhaps METHOD

    @property
    def texts(self) -> list[str]:
        return [self.title, self.question, *self.options, *(task.words for task in self.tasks), self.moral]

    def is_sound(self) -> bool:
        return self.scene.is_sound() and (self.right is None or self.right < len(self.options))


class Attempt(Struct):
    """How far a student has got."""

    lesson: Lesson
    name: str = ""  # of one of the app's own, whose words are translated
    prediction: ChosenOption | None = None
    tasks_done: Annotated[int, Meta(ge=0)] = 0
    answer: str = ""
    began_with: dict[str, float] = field(default_factory=dict)  # the readings of what is locked

    @property
    def predicting(self) -> bool:
        return bool(self.lesson.options) and self.prediction is None

    @property
    def finished(self) -> bool:
        return self.tasks_done >= len(self.lesson.tasks)


class Place(Struct, frozen=True, tag="place", tag_field="kind"):
    """Where the app was when it closed."""

    scene: Scene
    attempt: Attempt | None = None

    def is_sound(self) -> bool:
        attempt = self.resumed()
        if attempt and (attempt.prediction or 0) >= max(len(attempt.lesson.options), 1):
            return False
        return self.scene.is_sound() and (not attempt or attempt.name in lessons() or attempt.lesson.is_sound())

    def resumed(self) -> Attempt | None:
        """One of the app's own lessons goes on as this version has it."""
        attempt = self.attempt
        return replace(attempt, lesson=lessons()[attempt.name]) if attempt and attempt.name in lessons() else attempt


@cache
def lessons() -> dict[str, Lesson]:
    """In their order."""
    return msgspec.convert(assets.table("lessons"), dict[str, Lesson])
