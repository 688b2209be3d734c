"""What an agent adds to a learner: it can act outside its training, and show what it is thinking."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from learners.protocol import Learner

NEURONS_SHOWN = 10


@dataclass(frozen=True)
class Insight:
    """An agent's view of one observation. The network is cut to the first NEURONS_SHOWN of each layer."""

    outputs: NDArray[np.float32]  # each action's probability, or the mean of each continuous action
    value: float  # the discounted reward that it expects from here
    activations: list[NDArray[np.float32]]
    weights: list[NDArray[np.float32]]


@dataclass(frozen=True, eq=False)
class Survey:
    """An agent's view of many observations, a row for each."""

    values: NDArray[Any]
    policy: NDArray[Any]  # each action's chance, leaving exploration aside where that is a separate thing
    q: NDArray[Any] | None = None  # −∞ for an action that is barred
    visits: NDArray[Any] | None = None
    model: NDArray[Any] | None = None  # the observation that each action last led to, or −1
    pulls: NDArray[Any] | None = None  # of each arm
    doubt: NDArray[Any] | None = None  # about each arm


class Agent(Learner, Protocol):
    """Built as `Agent(envs, settings, seed)`, on a Gymnasium vector environment with next-step autoreset.

    One with a network also has `inspect(observations, row)`, which gives an Insight. One whose table changes at every
    step says so with `learns_each_step`, and one that learns separately in each copy with `independent_copies`.
    """

    def act(self, observations: Any, best: bool) -> NDArray[Any]:
        """The best actions for any batch of observations, or else, for one from `envs`, a sample as in training."""

    def survey(self, observations: Any) -> Survey: ...
