"""A pilot made of three rules. It stands in as a teacher until a person has flown, and it assists a beginner."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_TILT, LOOK_AHEAD, DRIFT = 0.35, 0.8, 0.32


def autopilot(observations: NDArray[np.float32], continuous: bool) -> NDArray[Any]:
    """Lean toward the pad; sink more slowly when low or off to the side; and once down, do nothing."""
    x, y, vx, vy, *_ = observations.T
    return _fly(observations, 0.6 * x + 0.9 * vx, -0.06 - 0.55 * (y - 0.6 * abs(x)) - vy, continuous)


def assisted(observation: NDArray[np.float32], action: Any, continuous: bool, short_of_fuel: bool) -> Any:
    """A beginner says only which way to go, and when to climb. It keeps the ship upright, and brakes for them."""
    main, side = (action[0] > 0, action[1]) if continuous else (action == 2, (action == 3) - (action == 1))
    _x, y, vx, vy, *_ = observation
    sinking = -0.1 if main else 0.04 + y * (0.45 if short_of_fuel else 0.18)
    drift = DRIFT * side * min(max(y / 0.45, 0), 1)  # less near the ground
    return _fly(observation[None], 0.36 * (vx - drift), np.array([-3 * (sinking + vy)]), continuous)[0]


def _fly(observations: NDArray[np.float32], lean: Any, lift: Any, continuous: bool) -> NDArray[Any]:
    *_, angle, spin, right_leg, left_leg = observations.T
    turn, flying = angle + LOOK_AHEAD * spin - np.clip(lean, -MOST_TILT, MOST_TILT), right_leg + left_leg == 0
    if continuous:
        return np.column_stack((np.where(flying, 6 * lift, -1), 9 * turn * flying)).clip(-1, 1).astype(np.float32)
    return flying * np.select([lift > abs(turn), turn > 0.05, turn < -0.05], [2, 3, 1])
