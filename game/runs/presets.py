"""Named sets of settings, from assets/presets.toml."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct, field

import assets
from game.worlds.classroom.level import Level
from learners.wording import N_, InputError

Measure = Literal["score", "length", "error", "detour", "reward", "best"]


class Book(Struct, frozen=True, forbid_unknown_fields=True):
    """A textbook's answers."""

    values: tuple[tuple[float, ...], ...] = ()  # by cell, with NaN for a wall
    q: tuple[tuple[float, ...], ...] = ()
    path: int | None = None  # the steps of the best path
    decimals: int = 1
    within: float = 0.0  # for sampled values, on top of the rounding


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    """A line of a study. The book's figure is its mean `after` an episode, its `peak`, or when it is first `below`."""

    agent: str
    settings: dict[str, float] = field(default_factory=dict)
    book: float | None = None
    within: float = 0.0
    after: int = 0
    peak: bool = False
    below: float | None = None
    judged: Measure | None = None  # if not by the study's own measure


class Study(Struct, frozen=True, forbid_unknown_fields=True):
    entrants: tuple[Entrant, ...]
    measure: Measure = "score"
    runs: int = 30
    episodes: int = 300  # or pulls
    floor: float | None = None  # of the chart
    ceiling: float | None = None


class Race(Struct, frozen=True, forbid_unknown_fields=True):
    """Its entrants are in the order in which they should end, by its measure: the highest first."""

    entrants: tuple[Entrant, ...]
    steps: int
    seeds: int = 5
    measure: str = "score"
    timed: bool = False  # `steps` is then in CPU seconds


class Preset(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    blurb: str = ""
    lab: str = ""
    settings: dict[str, float] = field(default_factory=dict)
    # For a learner:
    learner: str = ""
    data: str = ""
    features: tuple[int, ...] = ()
    # For an agent:
    world: str = "classroom"
    agent: str = ""
    rival: str = ""
    level: str = ""
    steps: int | None = None
    paused: bool = False
    book: Book | None = None
    study: Study | None = None
    # In the Race lab, with a world and perhaps a level, which a saved race has in full:
    painted: Level | None = None
    race: Race | None = None

    def is_sound(self) -> bool:
        """Only a race is ever saved as a preset."""
        race = self.race
        if race is None or not (2 <= len(race.entrants) <= 4 and 1 <= race.seeds <= 10 and race.steps >= 1):
            return False
        if self.painted:
            self.painted.check()
        return self.lab == "race" and not self.level


@cache
def presets() -> dict[str, Preset]:
    return msgspec.convert(assets.table("presets"), dict[str, Preset])


def presets_of(*labs: str) -> dict[str, Preset]:
    return {name: preset for name, preset in presets().items() if preset.lab in labs}


def preset(name: str, *labs: str) -> Preset:
    known = presets_of(*labs)
    if name not in known:
        template = N_("there is no preset '{name}' for this command; choose from: {known}")
        raise InputError(template, name=name, known=", ".join(known))
    return known[name]


def level_of(preset: Preset) -> Level | None:
    return Level.named(preset.level) if preset.level else preset.painted
