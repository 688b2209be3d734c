"""From a batch of observations of any Gymnasium space to what a network reads, and the layer that reads it."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import NDArray
from torch import Tensor, nn

from learners.networks import Convolutions, Lookup, dense
from learners.scaling import Standardiser
from learners.wording import N_, InputError

MAX_INPUTS, MAX_PIXELS = 10_000, 210 * 160
LIMIT = 5.0  # in standard deviations


def is_picture(space: spaces.Space[Any]) -> bool:
    return isinstance(space, spaces.Box) and space.dtype == np.uint8 and len(space.shape) == 3 and space.shape[2] <= 4


class Encoder:
    """A numbered state stays a number, and a picture a picture. Anything else becomes a row of numbers."""

    def __init__(self, space: spaces.Space[Any]) -> None:
        if not space.is_np_flattenable:
            raise InputError(N_("observations of type {kind} are not supported"), kind=type(space).__name__)
        self.space, self._batched = space, batch_space(space)
        self.numbered, self.pictured = isinstance(space, spaces.Discrete), is_picture(space)
        self.size = spaces.flatdim(space)
        self.shape: tuple[int, ...] = (space.shape or ()) if self.pictured else (self.size,)
        if self.size > (limit := MAX_PIXELS * self.shape[-1] if self.pictured else MAX_INPUTS):
            raise InputError(
                N_("observations of {size} numbers are over the limit of {limit}"), size=self.size, limit=limit
            )
        self.scale = Standardiser(() if self.numbered else self.shape, floor=40**2 if self.pictured else 0.01)
        if self.pictured:
            self.scale.spread[...] = 128

    def states(self, observations: Any) -> NDArray[Any]:
        """A fresh copy of a batch, in the form in which it is kept."""
        if isinstance(self.space, spaces.Discrete):
            return np.asarray(observations, np.int64) - self.space.start
        if isinstance(self.space, spaces.Box):
            return np.array(observations, np.uint8 if self.pictured else np.float32).reshape(-1, *self.shape)
        return np.array([spaces.flatten(self.space, one) for one in iterate(self._batched, observations)], np.float32)

    def absorb(self, states: NDArray[Any]) -> None:
        """Learn the usual size of each number."""
        if not self.numbered:
            self.scale.absorb(states)

    def inputs(self, states: NDArray[Any]) -> Tensor:
        if self.numbered:
            return torch.from_numpy(np.array(states))
        return torch.from_numpy(self.scale.standardise(states)).clamp_(-LIMIT, LIMIT)

    def first_layer(self, width: int, generator: torch.Generator) -> nn.Module:
        if self.pictured:
            return Convolutions(self.shape, width, generator)
        return (Lookup if self.numbered else dense)(self.size, width, generator)
