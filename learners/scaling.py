"""Running standardisation, so that a network sees numbers near one whatever units they come in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.protocol import Arrays

Floats = NDArray[np.float32]


class Standardiser:
    """`floor` is added to the variance, so that a number that has hardly varied yet is not blown up."""

    def __init__(self, shape: tuple[int, ...], floor: float) -> None:
        self._floor = floor
        self.count = np.zeros((), np.int64)
        self.mean, self.spread = np.zeros(shape, np.float32), np.ones(shape, np.float32)
        self._variance = np.zeros(shape)

    def absorb(self, rows: NDArray[Any]) -> None:
        """Take more rows into the mean and variance (Chan's rule for merging two groups)."""
        self.count += len(rows)
        share = len(rows) / self.count
        columns = np.ascontiguousarray(
            np.moveaxis(rows, 0, -1), np.float64
        )  # numpy sums along a row several times faster
        shift = columns.mean(axis=-1) - self.mean
        self._variance += share * (columns.var(axis=-1) - self._variance + (1 - share) * shift**2)
        self.mean += share * shift
        self.spread[...] = np.sqrt(self._variance + self._floor)

    def standardise(self, rows: NDArray[Any]) -> Floats:
        return ((rows - self.mean) / self.spread).astype(np.float32, copy=False)

    def restore(self, rows: Floats) -> Floats:
        return rows * self.spread + self.mean

    def arrays(self, prefix: str) -> Arrays:
        parts: Arrays = {"count": self.count, "mean": self.mean, "variance": self._variance, "spread": self.spread}
        return {f"{prefix}.{name}": array for name, array in parts.items()}
