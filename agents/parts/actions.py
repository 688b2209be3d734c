"""From what a network chooses to an action of a Gymnasium space."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from learners.wording import N_, InputError

MAX_ACTIONS = 10_000


class Choices:
    """One of several, by its index. Where an action is several choices at once, each combination counts as one."""

    def __init__(self, table: NDArray[Any]) -> None:
        self.table, self.count = table, len(table)

    def for_world(self, actions: NDArray[Any]) -> NDArray[Any]:
        return self.table[actions]


class Throttles:
    """Some numbers, in units where a bounded one runs from −1 to 1."""

    def __init__(self, space: spaces.Box) -> None:
        bounded = space.bounded_below & space.bounded_above
        low, high = np.where(bounded, space.low, -1), np.where(bounded, space.high, 1)
        self.space, self.count, self.bounded = space, low.size, bool(bounded.all())
        self.middle, self.reach = (high + low) / 2, (high - low) / 2

    def for_world(self, actions: NDArray[Any]) -> NDArray[Any]:
        space = self.space
        scaled = self.middle + self.reach * actions.reshape(-1, *space.shape)
        return np.asarray(scaled.clip(space.low, space.high), space.dtype)


def choices_of(space: spaces.Space[Any]) -> Choices:
    if not isinstance(actions := actions_of(space), Choices):
        raise InputError(N_("it needs a list of actions to choose from, and these are continuous"))
    return actions


def throttles_of(space: spaces.Space[Any]) -> Throttles:
    if not (isinstance(actions := actions_of(space), Throttles) and actions.bounded):
        raise InputError(N_("it needs continuous actions with bounds, such as throttles"))
    return actions


def actions_of(space: spaces.Space[Any]) -> Choices | Throttles:
    if isinstance(space, spaces.Box) and space.dtype is not None and space.dtype.kind == "f":
        return Throttles(space)
    if isinstance(space, spaces.MultiBinary):
        space = spaces.MultiDiscrete(np.full(space.shape, 2), np.int8)
    if isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        counts = [int(space.n)] if isinstance(space, spaces.Discrete) else space.nvec.ravel().tolist()
        if math.prod(counts) <= MAX_ACTIONS:
            combinations = np.indices(counts).reshape(len(counts), -1).T.reshape(-1, *space.shape or ())
            return Choices((combinations + space.start).astype(space.dtype))
    raise InputError(N_("actions of the form {space} are not supported"), space=space)
