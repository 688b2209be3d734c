"""What the window and its workers say to each other. All of it is plain data and arrays."""

import math
from dataclasses import dataclass
from typing import Any

from agents.protocol import Insight
from game.runs.record import Checkpoint, Demonstration, Recipe, Report
from game.worlds.classroom.level import Level
from learners.protocol import Arrays, Card, Explanation
from learners.settings import Knob
from learners.tiles import Tile
from learners.wording import Phrase, Words

PAUSED, FLAT_OUT = 0.0, math.inf
TIME_LAPSE = -1.0  # stretches at real time, with ever more steps left out between them

# Commands, from the window. Answers echo the revision of the Start or Watch that they follow from.


@dataclass(frozen=True)
class Start:
    """Train, from nothing or from a checkpoint. If that cannot be done, the run before goes on."""

    revision: int
    recipe: Recipe
    checkpoint: Checkpoint | None
    lenient: bool = False  # leave out the settings that are for some other agent


@dataclass(frozen=True)
class Watch:
    """Play an agent without training it. In a duel, a person plays a copy of its episode."""

    revision: int
    recipe: Recipe
    state: Arrays
    duel: bool


@dataclass(frozen=True)
class Swap:
    """Put newer weights into the agent that is being watched."""

    state: Arrays


@dataclass(frozen=True)
class Tune:
    settings: dict[str, float]
    level: Level | None = None


@dataclass(frozen=True)
class Teach:
    shown: tuple[Demonstration, ...]


@dataclass(frozen=True)
class Pace:
    speed: float  # times real time, PAUSED or FLAT_OUT


@dataclass(frozen=True)
class Step:
    to_update: bool = False
    action: int | None = None  # a person's, in place of the agent's


@dataclass(frozen=True)
class Focus:
    copy: int


@dataclass(frozen=True)
class Shove:
    copy: int
    velocity: complex


@dataclass(frozen=True)
class Steer:
    """The person's actions in a duel. Several take turns."""

    actions: tuple[Any, ...]
    assisted: bool = False


@dataclass(frozen=True)
class ChoosePath:
    title: str
    folder: str
    suffixes: tuple[str, ...]  # the first is the default; with none, it asks for a folder
    save_as: str | None  # a suggested name, or None to open a file


Command = Start | Watch | Swap | Tune | Teach | Pace | Step | Focus | Shove | Steer

# Answers, from a worker.


@dataclass(frozen=True)
class Started:
    revision: int
    recipe: Recipe  # with every setting filled in
    knobs: tuple[Knob, ...]
    card: Card
    solved_score: float | None
    report: Report
    objections: dict[str, Phrase]  # why each agent that cannot learn this world cannot
    own_worlds: list[str]  # those of plugins
    foreign_worlds: list[str]


@dataclass(frozen=True)
class Refused:
    revision: int
    cause: Phrase


@dataclass(frozen=True)
class Learned:
    report: Report
    explanation: Explanation | None  # only if there has been an update


@dataclass(frozen=True)
class Frame:
    revision: int
    tick: int
    due: float  # when to show it, by time.perf_counter, which all processes share
    snapshots: tuple[Any, ...]  # the agent's world, and in a duel then the person's
    insight: Insight | None  # into one copy
    sheet: Any  # a Marksheet, in one of the app's own worlds that is solved exactly


@dataclass(frozen=True)
class Shown:
    """A network's pictures. None for those that have not changed."""

    answer: list[Tile] | None
    overview: list[Tile] | None
    hint: Phrase | None = None
    overview_first: bool = False


@dataclass(frozen=True)
class Diverged:
    suspect: Knob | None


@dataclass(frozen=True)
class Died:
    cause: Words  # a phrase if the fault is known to be a world's or a plugin's


Answer = Started | Refused | Learned | Frame | Shown | Demonstration | Diverged | Died
