"""What the window says to the workers that fit and read tables, and what they answer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from learners.pictures import Panel, Picture, Scores, Why
from learners.protocol import Card
from learners.settings import Knob
from learners.tabular.question import Question
from learners.tabular.table import Table
from learners.wording import Phrase

Expected = Literal["table", "text"] | None  # for a file that could be either
TO_THE_END = 10**9  # steps


@dataclass(frozen=True)
class Job:
    question: Question
    steps: int
    fineness: int
    panels: bool = False
    probe: tuple[float, float] | None = None
    script: bool = False


@dataclass(frozen=True)
class Work:
    """Do a short stretch of a job. The window asks again until it is done, so it can change its mind in between."""

    slot: str
    table: Table | None  # None if it is the same as last time
    job: Job


@dataclass(frozen=True, eq=False)
class View:
    """A model as it stands."""

    picture: Picture
    panels: list[Panel]
    scores: Scores
    classes: list[tuple[str, int]]  # each one's name and colour
    notes: list[Phrase]
    skipped: int


@dataclass(frozen=True)
class Described:
    """Sent once for each learner, before any fit of it."""

    learner: str
    card: Card
    knobs: tuple[Knob, ...]
    pace: float


@dataclass
class Fitted:
    slot: str
    steps: int = 0
    finished: bool = True
    hint: Phrase | None = None  # why there is no model
    view: View | None = None  # None, with no hint, if it has not changed
    why: Why | None = None
    script: str | Phrase | None = None  # or why there is none


@dataclass(frozen=True)
class Read:
    source: Path | str  # a file, or pasted text
    expected: Expected = None
