"""A replay memory of bounded size, with multi-step targets and priorities (Schaul et al., 2016)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.parts.rollout import Rollout
from agents.protocol import Masks
from learners.scaling import Floats

MAX_BYTES = 256 * 2**20
PRIORITY_POWER, CORRECTION, LEAST_ERROR = 0.5, 0.5, 1e-3  # the paper's α, β and ε

Places = NDArray[np.int64]


class Transitions(NamedTuple):
    """The target of each is `returns` + `discounts` × the value of its next state."""

    states: NDArray[Any]
    actions: NDArray[Any]
    returns: Floats
    discounts: Floats  # zero after a real end
    next_states: NDArray[Any]
    next_masks: Masks


class Replay:
    """A ring of steps in the order in which they came, so a step's successor is `copies` places further on."""

    def __init__(self, capacity: int, copies: int, rng: np.random.Generator) -> None:
        self._wanted, self._copies, self._rng = capacity, copies, rng
        self._columns: dict[str, NDArray[Any]] = {}
        self.capacity = self.written = 0

    def add(self, rollout: Rollout, decisions: NDArray[np.bool_]) -> None:
        """Only the steps that were `decisions` are ever drawn."""
        given = {name: rows for name, rows in rollout._asdict().items() if rows is not None} | {"drawn": decisions}
        given = {name: rows.reshape(-1, *rows.shape[2:]) for name, rows in given.items()}
        given["priorities"] = np.float32((self.written and self.priorities.max()) or 1) * given["drawn"]
        if not self.written:
            affordable = MAX_BYTES // sum(rows[:1].nbytes for rows in given.values())
            self.capacity = max(2, min(self._wanted, affordable) // self._copies) * self._copies
        for name, rows in given.items():
            if name not in self._columns:
                fill = np.ones if name == "masks" else np.zeros
                self._columns[name] = fill((self.capacity, *rows.shape[1:]), rows.dtype)
            places = (self.written + np.arange(len(rows))) % self.capacity
            self._columns[name][places[-self.capacity :]] = rows[-self.capacity :]
        self.written += rollout.real.size
        waiting = (self.written + np.arange(self._copies)) % self.capacity  # states whose step is yet to come
        for name in ("real", "drawn", "priorities"):
            self._columns[name][waiting] = 0

    @property
    def priorities(self) -> Floats:
        return self._columns["priorities"]

    @property
    def rewards(self) -> Floats:
        return self._columns["rewards"]

    @property
    def can_be_drawn_from(self) -> bool:
        """A tiny memory may hold no decision."""
        return bool(self._columns["drawn"].any())

    def filled(self) -> Places:
        return self._columns["drawn"].nonzero()[0]

    def ages(self, places: Places) -> Places:
        return (self.written - 1 - places) % self.capacity

    def newest(self, steps: int) -> Places:
        """Those among the last so many steps, the oldest first."""
        places = np.arange(max(0, self.written - min(steps, self.capacity)), self.written) % self.capacity
        return places[self._columns["drawn"][places]]

    def at_random(self, count: int) -> Places:
        filled = self.filled()
        return filled[self._rng.integers(len(filled), size=count)]

    def by_priority(self, count: int) -> tuple[Places, Floats]:
        """Places drawn in proportion to their priority, and the weights that partly undo that bias."""
        totals = self.priorities[: self.written].cumsum(dtype=np.float64)
        places = totals.searchsorted((np.arange(count) + self._rng.random(count)) * (totals[-1] / count), "right")
        places = self._rng.permutation(places.clip(max=len(totals) - 1))
        weights = self.priorities[places] ** -CORRECTION
        return places, weights / weights.mean()

    def reprioritise(self, places: Places, errors: Floats) -> None:
        self.priorities[places] = (abs(errors) + LEAST_ERROR) ** PRIORITY_POWER

    def transitions(self, places: Places, gamma: float, steps: int) -> Transitions:
        """Each adds up to `steps` rewards, but stops where its episode or the memory does."""
        columns, last = self._columns, places
        returns, discounts = self.rewards[places], np.full(len(places), gamma, np.float32)
        for _ in range(steps - 1):
            following = (last + self._copies) % self.capacity
            goes_on = columns["real"].take(following)
            returns += goes_on * discounts * self.rewards.take(following)
            discounts, last = np.where(goes_on, gamma * discounts, discounts), np.where(goes_on, following, last)
        discounts, following = discounts * ~columns["terminated"][last], (last + self._copies) % self.capacity
        states, next_states = columns["states"].take(places, 0), columns["states"].take(following, 0)
        masks = columns["masks"][following] if "masks" in columns else None
        return Transitions(states, columns["actions"][places], returns, discounts, next_states, masks)
