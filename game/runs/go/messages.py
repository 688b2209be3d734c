"""What the Go lab and its thinker say to each other. Answers echo the revision of the Ponder that they follow from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.runs.record import Recipe
from game.worlds.go.analysis import Analysis, Simulation
from game.worlds.go.game import Game
from learners.protocol import Arrays

RESIGN = -1


@dataclass(frozen=True, eq=False)
class Trained:
    recipe: Recipe
    state: Arrays


@dataclass(frozen=True)
class Brain:
    simulations: int
    rave: bool = True
    informed: bool = True
    network: Trained | str | None = None  # or the name of one that ships with the app


@dataclass(frozen=True)
class Ponder:
    revision: int
    game: Game
    cursor: int  # the number of its moves that are on the board
    brain: Brain
    seconds: float | None  # over which to spread the search, and then to choose a move; None only to look
    unrated: tuple[int, ...]  # the positions that the graph still lacks
    dead: frozenset[int] | None  # after the end, if a person has changed them


@dataclass(frozen=True)
class Hold:
    on: bool


@dataclass(frozen=True)
class Walk:
    """Do just one simulation."""


@dataclass(frozen=True)
class Compiling:
    share: float


@dataclass(frozen=True, eq=False)
class Ending:
    dead: frozenset[int]
    owners: NDArray[np.int8]
    result: str  # as SGF writes it


@dataclass(frozen=True, eq=False)
class Seen:
    """A position, with its arrays by point."""

    revision: int
    colours: NDArray[np.uint8]
    chains: NDArray[np.uint16]  # the same number for the stones of one
    faults: NDArray[np.uint8]
    prisoners: tuple[int, int]  # taken by Black, and by White
    ending: Ending | None


@dataclass(frozen=True)
class Thought:
    revision: int
    analysis: Analysis
    move: int | None = None  # or RESIGN


@dataclass(frozen=True, eq=False)
class Walked:
    revision: int
    simulation: Simulation
    boards: NDArray[np.uint8]  # before its first move, and after each
    analysis: Analysis


@dataclass(frozen=True)
class Rated:
    revision: int
    cursor: int
    win_rate: float  # for Black
