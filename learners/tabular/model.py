"""What every model of a table can do. A fit is a function of its problem, settings, seed and number of steps."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler

from learners.pictures import Array, Panel, Picture, Scores, Why
from learners.protocol import Card
from learners.tabular.problem import Problem
from learners.wording import Phrase


@dataclass(frozen=True)
class Recipe:
    """How to get the same fit from scikit-learn alone. `code` may use `steps`, `x`, `y`, `test` and `np`."""

    steps: list[BaseEstimator]
    code: str


class Model(ABC):
    card: ClassVar[Card]
    pace: ClassVar[float] = 0  # steps a second that are good to watch; none if it fits at once

    def __init__(self, problem: Problem, settings: Any, seed: int) -> None:
        self.problem, self.settings, self.seed = problem, settings, seed
        self.steps, self.finished = 0, False
        self.notes: list[Phrase] = list(problem.notes)

    def step(self) -> None:
        self.learn()
        self.steps += 1
        if self.is_done():
            self.finish()

    def finish(self) -> None:
        """Settle on a result, when the work is done or the time is up."""
        self.finished = True

    @abstractmethod
    def learn(self) -> None:
        """One step's work. Every other method may count on the first having been done."""

    def is_done(self) -> bool:
        return True

    @abstractmethod
    def picture(self, fineness: int) -> Picture:
        """What is drawn on the plot, from a grid of `fineness` points a side."""

    @abstractmethod
    def panels(self) -> list[Panel]:
        """What is drawn beside it."""

    @abstractmethod
    def scores(self) -> Scores: ...

    @abstractmethod
    def why(self, place: Array) -> Why | None: ...

    @abstractmethod
    def recipe(self) -> Recipe: ...

    def findings(self) -> dict[str, Any]:
        """What it has learned that is worth printing, in the table's own units."""
        return {}

    def preparation(self, scaled: bool) -> list[Any]:
        fill = [SimpleImputer(keep_empty_features=True)] if self.problem.fill else []
        return fill + [StandardScaler()] * scaled
