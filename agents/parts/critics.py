"""Networks that guess the discounted reward still to come. They work in standardised units, whatever a world pays."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from agents.parts.rollout import Rollout
from learners.networks import MLP, dense
from learners.protocol import Arrays
from learners.scaling import Floats, Standardiser

CRITIC_GAIN = 0.1


class StateCritic:
    """V(s)."""

    def __init__(self, network: MLP) -> None:
        self.network, self.scale = network, Standardiser((), floor=1e-8)

    @torch.no_grad()
    def values(self, inputs: Tensor) -> Floats:
        return self.scale.restore(self.network.forward(inputs).squeeze(-1).numpy())

    def targets(self, returns: Floats) -> Tensor:
        """Returns in the network's units, which they also update."""
        self.scale.absorb(returns)
        return torch.from_numpy(self.scale.standardise(returns))

    def loss(self, inputs: Tensor, targets: Tensor) -> Tensor:
        return functional.mse_loss(self.network.forward(inputs).squeeze(1), targets)


class ActionCritic(nn.Module):
    """Q(s, a). The action joins in at the first hidden layer, as throttles or else as the index of a choice."""

    def __init__(self, network: MLP, actions: int, width: int, generator: torch.Generator) -> None:
        super().__init__()
        self.eye, self.rest, self._actions = network.layers[0], MLP(network.layers[1:]), actions
        self.hand = dense(actions, width, generator)

    def forward(self, inputs: Tensor, actions: Tensor) -> Tensor:
        if not actions.is_floating_point():
            actions = functional.one_hot(actions, self._actions).float()
        return self.rest.forward(functional.silu(self.eye.forward(inputs) + self.hand.forward(actions))).squeeze(-1)


class RewardUnit:
    """The usual size of a discounted sum of rewards. Values that are learned from a memory are measured in it."""

    def __init__(self, copies: int) -> None:
        self._sums, self.scale = np.zeros(copies, np.float32), Standardiser((), floor=0)
        self._largest = np.zeros((), np.float32)

    @property
    def size(self) -> float:
        """A rare reward is not blown up to more than a few units."""
        return max(float(np.hypot(self.scale.mean, self.scale.spread)), float(self._largest) / 4) or 1.0

    @torch.no_grad()
    def absorb(self, rollout: Rollout, gamma: float, *networks: MLP) -> None:
        """The networks' last layers are rescaled, so that a change of unit changes none of their guesses."""
        sums, old_size = rollout.rewards.copy(), self.size if self._largest else None
        for row, kept in zip(sums, np.float32(gamma) * ~rollout.ended, strict=True):
            row += self._sums
            self._sums = kept * row
        self.scale.absorb(sums[rollout.real])
        self._largest[...] = max(self._largest, abs(rollout.rewards).max())
        for parameter in (parameter for network in networks for parameter in network.layers[-1].parameters()):
            parameter.mul_(old_size / self.size if old_size else 1)

    def arrays(self) -> Arrays:
        return self.scale.arrays("rewards") | {"rewards.largest": self._largest}
