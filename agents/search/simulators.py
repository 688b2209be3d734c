"""What a search asks of a world, besides Gymnasium's API."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FIRST_PLAYER = 5  # the plane that says whether the mover is
Judge = Callable[[Array], tuple[Array, Array]]  # from a batch of planes to each action's logit, and the mover's chance


class Simulator(Protocol):
    """Of one player's world, from the state that its first copy is in. A world gives one as `simulator()`."""

    batch: int  # how many plans it plays at once
    hold: int  # the steps for which each action of a plan is held

    def begin(self, observation: Any, horizon: int, gamma: float, seed: int) -> None:
        """Until the next call, every plan meets the same luck."""

    def imagine(self, plans: Array) -> tuple[Array, Array]:
        """The return of each plan, whose row ends in −1s where a rollout takes over, and the places that it went by."""


class Found(NamedTuple):
    """By game and action."""

    visits: Array
    win_rates: Array  # for the mover
    priors: Array

    @property
    def best(self) -> Array:
        return (self.visits + 0.5 * self.win_rates).argmax(axis=1)


class Table(Protocol):
    """Several games between two players. A world gives its own as `table`. The last action is to pass."""

    count: int

    def like(self, count: int, seed: int) -> "Table":
        """New games, under the same rules."""

    def copy_of(self, game: int) -> "Table": ...

    @property
    def movers(self) -> Array:
        """0 where the first player is to move, and 1 for the second."""

    @property
    def masks(self) -> Array: ...

    def planes(self) -> Array:
        """By game, plane, row and column, as the mover sees them."""

    def search(self, simulations: Any, rave: bool = True, informed: bool = True) -> Found:
        """With playouts."""

    def search_with(self, judge: Judge, simulations: int, noise: Array | None = None, rollouts: float = 0) -> Found:
        """With a network, whose value is mixed with that share of a playout's."""

    def play(self, actions: Array) -> Array:
        """The first player's result in each game that this ends, and otherwise NaN. An action of −1 waits."""

    def restart(self, games: NDArray[np.bool_]) -> None: ...
