"""One moment of a fleet as plain arrays: all that a scene needs to draw it."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


class Outcome(IntEnum):
    FLYING = 0
    LANDED = 1
    CRASHED = 2
    LOST = 3  # off the side of the world
    TIMED_OUT = 4
    MISSED = 5  # at rest beside a narrow pad


@dataclass(frozen=True)
class Snapshot:
    """The first axis of every array is the ship."""

    position: NDArray[np.complex128]
    velocity: NDArray[np.complex128]
    angles: NDArray[np.float64]  # hull, right leg, left leg
    throttles: NDArray[np.float64]  # main, and side with left negative
    ground: NDArray[np.float32]  # heights at geometry.GROUND_X
    age: NDArray[np.int64]  # steps since launch
    outcome: NDArray[np.int8]
    points: NDArray[np.float32]  # what each of settings.REWARD_TERMS has paid in this flight
    score: NDArray[np.float32]  # this flight's total under the standard reward
    wind: NDArray[np.float64]
    pad: NDArray[np.float64]  # its width
    fuel: NDArray[np.float64]  # the share that is left

    def joined(self, others: list["Snapshot"]) -> "Snapshot":
        """Several fleets as one."""
        return Snapshot(*(np.concatenate([vars(one)[name] for one in (self, *others)]) for name in vars(self)))

    def toward(self, later: "Snapshot", fraction: float) -> "Snapshot":
        """The poses part of the way to a later snapshot. A ship that is relaunched between them stays put."""
        share = fraction * (later.age > self.age)
        return replace(
            self,
            position=self.position + share * (later.position - self.position),
            angles=self.angles + share[:, None] * (later.angles - self.angles),
        )
