"""What an agent adds to a learner: it can act outside its training, and show what it is thinking."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from learners.pictures import Figure
from learners.protocol import Learner

NEURONS_SHOWN = 10
Masks = NDArray[np.bool_] | None  # which actions are allowed, in a world that bars some
Outputs = Literal["chances", "values", "throttles"]


class Cues(NamedTuple):
    """What comes with a batch of observations."""

    masks: Masks = None
    rewards: NDArray[Any] | None = None  # of the step that led here
    fresh: NDArray[np.bool_] | None = None  # an episode begins here; None if all do

    @classmethod
    def of(cls, info: dict[str, Any], rewards: Any = None, fresh: NDArray[np.bool_] | None = None) -> "Cues":
        if "action_mask" not in info:
            return cls(None, rewards, fresh)
        masks = np.array(list(info["action_mask"]), bool)
        return cls(masks | ~masks.any(axis=-1, keepdims=True), rewards, fresh)  # an ending may allow nothing


NO_CUES = Cues()


class Futures(NamedTuple):
    """Some that a search imagined."""

    trails: NDArray[Any]  # a row of the world's own places for each
    returns: NDArray[Any]


@dataclass(frozen=True)
class Insight:
    """An agent's view of one observation. The network is cut to the first NEURONS_SHOWN of each layer."""

    kind: Outputs
    outputs: NDArray[np.float32]  # for each action; a barred one has no chance, and a value of −∞
    value: float  # the discounted reward that it expects from here, or NaN if it has no such guess
    activations: list[NDArray[np.float32]]
    weights: list[NDArray[np.float32]]
    figures: tuple[Figure, ...] = ()
    prior: NDArray[Any] | None = None  # its chances before it searched
    futures: Futures | None = None


@dataclass(frozen=True, eq=False)
class Survey:
    """An agent's view of many observations, a row for each."""

    values: NDArray[Any]  # NaN if it makes no such guess
    policy: NDArray[Any]  # each action's chance, leaving exploration aside where that is a separate thing
    q: NDArray[Any] | None = None  # −∞ for an action that is barred
    visits: NDArray[Any] | None = None
    model: NDArray[Any] | None = None  # the observation that each action last led to, or −1
    pulls: NDArray[Any] | None = None  # of each arm
    doubt: NDArray[Any] | None = None  # about each arm
    local: bool = False  # it has a view of one observation only


class Agent(Learner, Protocol):
    """Built as `Agent(envs, settings, seed)`, on a Gymnasium vector environment with next-step autoreset.

    One with a network also has `inspect(observations, row, cues)`, which gives an Insight. One whose table changes at
    every step says so with `learns_each_step`, and one that learns separately in each copy with `independent_copies`.
    """

    def act(self, observations: Any, best: bool, cues: Cues = NO_CUES) -> NDArray[Any]:
        """The best actions for any batch of observations, or else, for one from `envs`, a sample as in training."""

    def survey(self, observations: Any, cues: Cues = NO_CUES) -> Survey:
        """The masks are those of the observations. The other cues are those of `envs`, as it stands."""
