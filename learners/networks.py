"""Layers that several methods share."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

HIDDEN_GAIN = 1.0


class MLP(nn.Module):
    """Fully connected layers with orthogonal weights. A small `output_gain` starts the outputs near zero."""

    def __init__(self, sizes: Sequence[int], output_gain: float, generator: torch.Generator) -> None:
        super().__init__()
        self.layers = tuple(nn.Linear(*shape) for shape in pairwise(sizes))
        for index, layer in enumerate(self.layers):
            gain = output_gain if layer is self.layers[-1] else HIDDEN_GAIN
            nn.init.orthogonal_(layer.weight, gain, generator)
            nn.init.zeros_(layer.bias)
            self.add_module(str(index), layer)

    def activations(self, inputs: Tensor) -> list[Tensor]:
        """The inputs, then what each layer makes of them."""
        values = [inputs]
        for layer in self.layers:
            summed = functional.linear(values[-1], layer.weight, layer.bias)
            values.append(summed if layer is self.layers[-1] else functional.silu(summed))
        return values

    def forward(self, inputs: Tensor) -> Tensor:
        return self.activations(inputs)[-1]
