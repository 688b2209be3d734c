"""DQN's network, with its three optional changes: dueling heads, noisy weights, and quantiles for outputs."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.networks import MLP

NOISE_AT_FIRST = 0.5  # the paper's σ₀


class NoisyLinear(nn.Module):
    """A layer whose weights are μ + σ · ε, with factorised noise ε (Fortunato et al., 2018). It learns both μ and σ."""

    def __init__(self, plain: nn.Module, generator: torch.Generator) -> None:
        super().__init__()
        self.weight, self.bias, self._generator = plain.get_parameter("weight"), plain.get_parameter("bias"), generator
        spread = NOISE_AT_FIRST / math.sqrt(self.weight.shape[1])
        self.weight_spread = nn.Parameter(torch.full_like(self.weight, spread))
        self.bias_spread = nn.Parameter(torch.full_like(self.bias, spread))
        self.noise: tuple[Tensor, Tensor] | None = None

    def shake(self) -> None:
        noise = torch.randn(sum(self.weight.shape), generator=self._generator)
        outputs, inputs = noise.abs().sqrt_().copysign_(noise).split_with_sizes(list(self.weight.shape))
        self.noise = outputs.outer(inputs), outputs

    def forward(self, inputs: Tensor) -> Tensor:
        if self.noise is None:
            return functional.linear(inputs, self.weight, self.bias)
        weight = self.weight.addcmul(self.weight_spread, self.noise[0])
        return functional.linear(inputs, weight, self.bias.addcmul(self.bias_spread, self.noise[1]))


class QNetwork(nn.Module):
    """It gives each action's value as some quantiles of its return, or as one number, which is the mean."""

    def __init__(self, body: MLP, quantiles: int, dueling: bool) -> None:
        super().__init__()
        self.body, self._quantiles, self._dueling = body, quantiles, dueling
        self._noisy = [layer for layer in body.layers if isinstance(layer, NoisyLinear)]

    def heads(self, inputs: Tensor) -> Tensor:
        """By row, head and quantile. If it is dueling, the first head is V and the others are the advantages."""
        return torch.unflatten(self.body.forward(inputs), -1, (-1, self._quantiles))

    def forward(self, inputs: Tensor, noisy: bool = False) -> Tensor:
        """By row, action and quantile."""
        for layer in self._noisy * noisy:
            layer.shake()
        heads = self.heads(inputs)
        for layer in self._noisy:
            layer.noise = None
        if not self._dueling:
            return heads
        value, advantages = heads[..., :1, :], heads[..., 1:, :]
        return value + advantages - advantages.mean(dim=-2, keepdim=True)
