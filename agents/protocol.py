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


class Agent(Learner, Protocol):
    """Built as `Agent(envs, settings, seed)`, on a Gymnasium vector environment with next-step autoreset."""

    def act(self, observations: Any, best: bool) -> NDArray[Any]:
        """The best actions for any batch of observations, or else, for one from `envs`, a sample as in training."""

    def inspect(self, observations: Any, row: int) -> Insight: ...
