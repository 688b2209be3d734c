"""A pilot made of three rules, to stand in as a teacher until a person has flown."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_TILT, LOOK_AHEAD = 0.35, 0.8


def autopilot(observations: NDArray[np.float32], continuous: bool) -> NDArray[Any]:
    """Lean toward the pad; sink more slowly when low or off to the side; and once down, do nothing."""
    x, y, vx, vy, angle, spin, right_leg, left_leg = observations.T
    turn = angle + LOOK_AHEAD * spin - (0.6 * x + 0.9 * vx).clip(-MOST_TILT, MOST_TILT)
    lift = -0.06 - 0.55 * (y - 0.6 * abs(x)) - vy
    flying = right_leg + left_leg == 0
    if continuous:
        return np.column_stack((np.where(flying, 6 * lift, -1), 9 * turn * flying)).clip(-1, 1).astype(np.float32)
    return flying * np.select([lift > abs(turn), turn > 0.05, turn < -0.05], [2, 3, 1])
