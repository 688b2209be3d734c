"""From actions to throttles, and from throttles to the force and torque on each hull."""

import numpy as np
from numpy.typing import NDArray

from game.worlds.lander.physics import CENTRE_OF_GRAVITY, DT

Floats = NDArray[np.float64]

MAIN_POWER, MAIN_NOZZLE = 13.0 / DT, 4 / 30
SIDE_POWER, SIDE_NOZZLE = 0.6 / DT, 12 / 30
SCATTER = 1 / 30
# A column for each of idle, left, main and right. The rows are the main throttle and the signed side throttle.
_THROTTLES = np.array([[0.0, 0.0, 1.0, 0.0], [0.0, -1.0, 0.0, 1.0]])


def discrete_throttles(actions: NDArray[np.integer]) -> Floats:
    if actions.dtype.kind not in "iu" or actions.min() < 0 or actions.max() > 3:
        raise ValueError(f"each action must be 0, 1, 2 or 3, not {actions}")
    return _THROTTLES.take(actions, axis=1)


def continuous_throttles(actions: NDArray[np.floating]) -> Floats:
    """An engine is either off or at half power and above."""
    main, side = actions.T.clip(-1, 1)
    return np.array([(main > 0) * (main + 1) / 2, (abs(side) > 0.5) * side], np.float64)


def thrust(
    throttles: Floats, heading: NDArray[np.complex128], rng: np.random.Generator | None
) -> tuple[NDArray[np.complex128], Floats]:
    """The force and the torque of each ship's engines, with LunarLander-v3's random scatter if there are dice."""
    main, side = throttles
    along, across = rng.uniform(-SCATTER, SCATTER, throttles.shape) if rng else (0, 0)
    main_push = MAIN_POWER * main * (across + 1j * (MAIN_NOZZLE + 2 * along))
    side_push = SIDE_POWER * (SIDE_NOZZLE * side + abs(side) * (3 * across + 1j * along)) * heading
    # The reference puts the side nozzles 17 pixels up in x and 14 in y, so their lever changes with the tilt.
    height = CENTRE_OF_GRAVITY.imag
    side_torque = (height - 17 / 30) * heading.imag * side_push.imag + (
        height - 14 / 30
    ) * heading.real * side_push.real
    return main_push * heading + side_push, height * main_push.real + side_torque
