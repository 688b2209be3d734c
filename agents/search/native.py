"""The inner loops of a search are compiled by numba, which keeps the result on disk."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

compiled: Callable[[Callable[..., Any]], Any] = njit(cache=True, error_model="numpy", fastmath=True)
# numba compiles a function again for each width of integer, and for each constant, that it is called with.
whole: Callable[[Any], int] = np.int64  # type: ignore[assignment]
