"""Policy networks: a softmax over discrete actions, and a Gaussian over continuous ones."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from agents.protocol import Masks, Outputs
from learners.networks import MLP

BARRED = -1e9  # a logit that is never chosen. With −∞ the entropy would be NaN.


def masked(scores: Tensor, masks: Masks | Tensor, barred: float = BARRED) -> Tensor:
    return scores if masks is None else scores.masked_fill(~torch.as_tensor(masks), barred)


class SoftmaxPolicy(nn.Module):
    kind: Outputs = "chances"

    def __init__(self, network: MLP, count: int) -> None:
        super().__init__()
        self.network, self._count = network, count

    def noise(self, rng: np.random.Generator, rows: int) -> NDArray[Any]:
        """The largest of the logits plus Gumbel noise is a draw from their softmax."""
        return rng.gumbel(size=(rows, self._count))

    def choose(self, outputs: Tensor, noise: NDArray[Any] | float, masks: Masks | Tensor = None) -> NDArray[Any]:
        """An action for each row of the network's outputs: with no noise, the likeliest."""
        return np.argmax(masked(outputs, masks).numpy() + noise, axis=1)

    def judge(self, inputs: Tensor, actions: Tensor, masks: Masks | Tensor = None) -> tuple[Tensor, Tensor]:
        """The log-probability of each action, and the mean entropy."""
        # Actions go down the rows: torch is several times slower along a short last axis.
        log_probs = masked(self.network.forward(inputs), masks).T.contiguous().log_softmax(dim=0)
        entropy = -(log_probs.exp() * log_probs).sum() / len(inputs)
        return log_probs.gather(0, actions[None])[0], entropy

    def readable(self, outputs: Tensor, masks: Masks = None) -> Tensor:
        return masked(outputs, masks).softmax(dim=-1)


class GaussianPolicy(nn.Module):
    """Its spread is learned, and the same everywhere.

    If the actions are bounded, so is its mean: beyond a bound all are alike, and it would not find its way back.
    """

    kind: Outputs = "throttles"

    def __init__(self, network: MLP, count: int, bounded: bool) -> None:
        super().__init__()
        self.network, self._bounded = network, bounded
        self.log_spread = nn.Parameter(torch.zeros(count))

    def noise(self, rng: np.random.Generator, rows: int) -> NDArray[Any]:
        return rng.standard_normal((rows, len(self.log_spread)), np.float32)

    def choose(self, outputs: Tensor, noise: NDArray[Any] | float, masks: Masks | Tensor = None) -> NDArray[Any]:
        return self.readable(outputs).numpy() + self.log_spread.exp().numpy() * noise

    def judge(self, inputs: Tensor, actions: Tensor, masks: Masks | Tensor = None) -> tuple[Tensor, Tensor]:
        deviations = (actions - self.readable(self.network.forward(inputs))) / self.log_spread.exp()
        log_width = (self.log_spread + 0.5 * math.log(2 * math.pi)).sum()
        return -0.5 * deviations.square().sum(dim=1) - log_width, log_width + 0.5 * len(self.log_spread)

    def readable(self, outputs: Tensor, masks: Masks = None) -> Tensor:
        return outputs.tanh() if self._bounded else outputs


class HeldNoise:
    """Exploration whose dice are not rolled at every step.

    Fresh noise makes a dither that averages out. Held noise tries the same departure for long enough to see what it
    does. Each step's noise still has the usual distribution, but is no longer independent of the state that it led to.
    """

    def __init__(
        self, roll: Callable[[np.random.Generator, int], NDArray[Any]], rng: np.random.Generator, rows: int
    ) -> None:
        self._roll, self._rng = roll, rng
        self._noise = roll(rng, rows)

    def draw(self, hold: float) -> NDArray[Any]:
        """Each row is rolled again with probability 1 / `hold`."""
        stale = (self._rng.random(len(self._noise)) * hold < 1).nonzero()[0]
        self._noise[stale] = self._roll(self._rng, len(stale))
        return self._noise
