"""The sizes of LunarLander-v3, in metres. Points in the plane are complex numbers: x + yi, with y up."""

import numpy as np

STEPS_PER_SECOND = 50
WIDTH, HEIGHT = 20.0, 40 / 3
GROUND_X = np.linspace(0, WIDTH, 11)
PAD_LEVEL = HEIGHT / 4

HULL = np.array([-14 + 17j, -17, -17 - 10j, 17 - 10j, 17, 14 + 17j]) / 30
LEG_SIZE = (4 / 30, 16 / 30)
# Each leg swings about the hull's origin. This is that pivot, seen from the middle of the right and the left leg.
LEG_PIVOTS = np.array([-20 + 18j, 20 + 18j]) / 30
LEG_ANGLES = np.array([0.4, -0.4])  # unloaded; a landing spreads the legs by up to LEG_TRAVEL
LEG_TRAVEL = 0.5


def xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
