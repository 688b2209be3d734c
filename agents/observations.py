"""From a batch of observations of any Gymnasium space to the rows that a network reads."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.vector.utils import batch_space, iterate

from learners.scaling import Floats, Standardiser
from learners.wording import N_, InputError

MAX_INPUTS = 10_000
LIMIT = 5.0  # in standard deviations


class Encoder:
    def __init__(self, space: spaces.Space[Any]) -> None:
        if not space.is_np_flattenable:
            raise InputError(N_("observations of type {kind} are not supported"), kind=type(space).__name__)
        self._space, self._batched = space, batch_space(space)
        self.size = spaces.flatdim(space)
        if self.size > MAX_INPUTS:
            raise InputError(
                N_("observations of {size} numbers are over the limit of {limit}"), size=self.size, limit=MAX_INPUTS
            )
        self.scale = Standardiser((self.size,), floor=0.01)

    def flatten(self, observations: Any) -> Floats:
        """A fresh row for each observation. Discrete parts become one-hot."""
        if isinstance(self._space, spaces.Box):
            return np.array(observations, np.float32).reshape(-1, self.size)
        if isinstance(self._space, spaces.Discrete):
            return (np.asarray(observations)[:, None] - self._space.start == np.arange(self.size)).astype(np.float32)
        rows = [spaces.flatten(self._space, one) for one in iterate(self._batched, observations)]
        return np.array(rows, np.float32)

    def inputs(self, rows: Floats) -> torch.Tensor:
        return torch.from_numpy(self.scale.standardise(rows)).clamp_(-LIMIT, LIMIT)
