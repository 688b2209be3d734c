"""Policy networks: a softmax over discrete actions, and a Gaussian over continuous ones."""

import math
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from torch import Tensor, nn

from learners.networks import MLP
from learners.wording import N_, InputError

MAX_ACTIONS = 10_000
OUTPUT_GAIN = 0.01  # a new policy has no preference


class SoftmaxPolicy(nn.Module):
    """Where an action is several choices at once, each combination counts as one action."""

    def __init__(self, sizes: list[int], choices: NDArray[Any], generator: torch.Generator) -> None:
        super().__init__()
        self._choices = choices
        self.network = MLP([*sizes, len(choices)], OUTPUT_GAIN, generator)

    def noise(self, rng: np.random.Generator, rows: int) -> NDArray[Any]:
        """The largest of the logits plus Gumbel noise is a draw from their softmax."""
        return rng.gumbel(size=(rows, len(self._choices)))

    def choose(self, inputs: Tensor, noise: NDArray[Any] | float) -> NDArray[Any]:
        """An action for each row: with no noise, the likeliest."""
        return np.argmax(self.network.forward(inputs).numpy() + noise, axis=1)

    def judge(self, inputs: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probability of each action, and the mean entropy."""
        # Actions go down the rows: torch is several times slower along a short last axis.
        log_probs = self.network.forward(inputs).T.contiguous().log_softmax(dim=0)
        entropy = -(log_probs.exp() * log_probs).sum() / len(inputs)
        return log_probs.gather(0, actions[None])[0], entropy

    def readable(self, outputs: Tensor) -> Tensor:
        return outputs.softmax(dim=-1)

    def for_world(self, actions: NDArray[Any]) -> NDArray[Any]:
        return self._choices[actions]


class GaussianPolicy(nn.Module):
    """It acts in units where a bounded action runs from −1 to 1. Its spread is learned, and the same everywhere."""

    def __init__(self, sizes: list[int], space: spaces.Box, generator: torch.Generator) -> None:
        super().__init__()
        self._space = space
        bounded = space.bounded_below & space.bounded_above
        low, high = np.where(bounded, space.low, -1), np.where(bounded, space.high, 1)
        self._middle, self._reach = (high + low) / 2, (high - low) / 2
        self.network = MLP([*sizes, low.size], OUTPUT_GAIN, generator)
        self.log_spread = nn.Parameter(torch.zeros(low.size))

    def noise(self, rng: np.random.Generator, rows: int) -> NDArray[Any]:
        return rng.standard_normal((rows, len(self.log_spread)), np.float32)

    def choose(self, inputs: Tensor, noise: NDArray[Any] | float) -> NDArray[Any]:
        return self.network.forward(inputs).numpy() + self.log_spread.exp().numpy() * noise

    def judge(self, inputs: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        deviations = (actions - self.network.forward(inputs)) / self.log_spread.exp()
        log_width = (self.log_spread + 0.5 * math.log(2 * math.pi)).sum()
        return -0.5 * deviations.square().sum(dim=1) - log_width, log_width + 0.5 * len(self.log_spread)

    def readable(self, outputs: Tensor) -> Tensor:
        return outputs.clamp(-1, 1)

    def for_world(self, actions: NDArray[Any]) -> NDArray[Any]:
        space = self._space
        scaled = self._middle + self._reach * actions.reshape(-1, *space.shape)
        return np.asarray(scaled.clip(space.low, space.high), space.dtype)


class HeldNoise:
    """Exploration whose dice are not rolled at every step.

    Fresh noise makes a dither that averages out. Held noise tries the same departure for long enough to see what it
    does. Each step's noise still has the usual distribution, but is no longer independent of the state that it led to.
    """

    def __init__(self, policy: SoftmaxPolicy | GaussianPolicy, rng: np.random.Generator, rows: int) -> None:
        self._policy, self._rng = policy, rng
        self._noise = policy.noise(rng, rows)

    def draw(self, hold: float) -> NDArray[Any]:
        """Each row is rolled again with probability 1 / `hold`."""
        stale = (self._rng.random(len(self._noise)) * hold < 1).nonzero()[0]
        self._noise[stale] = self._policy.noise(self._rng, len(stale))
        return self._noise


def policy_for(
    space: spaces.Space[Any], sizes: list[int], generator: torch.Generator
) -> SoftmaxPolicy | GaussianPolicy:
    """The policy that suits an action space. `sizes` are those of the inputs and the hidden layers."""
    if isinstance(space, spaces.Box) and space.dtype is not None and space.dtype.kind == "f":
        return GaussianPolicy(sizes, space, generator)
    if isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        counts = [int(space.n)] if isinstance(space, spaces.Discrete) else space.nvec.ravel().tolist()
        if math.prod(counts) <= MAX_ACTIONS:
            combinations = np.indices(counts).reshape(len(counts), -1).T.reshape(-1, *space.shape or ())
            return SoftmaxPolicy(sizes, (combinations + space.start).astype(space.dtype), generator)
    raise InputError(N_("actions of the form {space} are not supported"), space=space)
