"""What everything that learns has in common. Pace, curves, rewinding and saving are written once against it."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from numpy.typing import NDArray

from learners.pictures import Figure
from learners.wording import N_, InputError, Words

Arrays = dict[str, NDArray[Any]]
Metrics = dict[str, float]


@dataclass(frozen=True)
class Gauge:
    """One metric, as its chart introduces it."""

    key: str
    title: str
    hint: str
    lines: tuple[tuple[str, str], ...] = ()  # the keys and names of several that share the chart, in place of `key`
    share: bool = False  # it runs from 0 to 1
    rare: bool = False  # only some material has it, so its chart waits for a value


@dataclass(frozen=True)
class Card:
    """A method in brief. Formulas write a subscript as _{…} and a superscript as ^{…}."""

    name: str
    summary: str
    idea: str = ""
    formulas: tuple[str, ...] = ()
    symbols: tuple[tuple[str, str], ...] = ()
    gauges: tuple[Gauge, ...] = ()
    formula_names: tuple[str, ...] = ()  # where there are too many to tell apart without


@dataclass(frozen=True)
class Working:
    """One line of an update: its formula, the same with the run's numbers, and what that means."""

    title: str
    formula: str
    numbers: Words
    meaning: str


@dataclass(frozen=True, eq=False)
class Explanation:
    workings: tuple[Working, ...]
    picture: Arrays = field(default_factory=dict)  # for a lab that draws it in a way of its own
    figures: tuple[Figure, ...] = ()


class Learner(Protocol):
    card: ClassVar[Card]
    settings: Any  # may be replaced between steps

    def step(self) -> Metrics | None:
        """Do a little work. A step that changed the model returns a value for each of the card's gauges."""

    def state(self) -> Arrays:
        """A copy of all that has been learned."""

    def load(self, state: Arrays) -> None: ...

    def explain(self) -> Explanation | None:
        """The last update, worked through. None before the first."""


def restore(live: Arrays, saved: Arrays) -> None:
    """Copy saved arrays into a learner's own, once all are known to fit."""
    for name in sorted(live.keys() | saved.keys()):
        if name not in live or name not in saved or live[name].shape != saved[name].shape:
            raise InputError(N_("the saved array '{name}' does not fit these settings"), name=name)
    for name, array in live.items():
        array[...] = saved[name]
