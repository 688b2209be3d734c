"""Layers that several methods share."""

import math
from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

CHANNELS, FINEST_SIDE = 8, 12


def dense(inputs: int, outputs: int, generator: torch.Generator, gain: float = 1.0) -> nn.Linear:
    """A layer with orthogonal weights. A small `gain` starts its outputs near zero."""
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain, generator)
    nn.init.zeros_(layer.bias)
    return layer


class Lookup(nn.Module):
    """A dense layer on a one-hot input, which is the same as looking up a row, and much slower than it."""

    def __init__(self, inputs: int, outputs: int, generator: torch.Generator) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs, generator=generator))

    def forward(self, indices: Tensor) -> Tensor:
        return self.weight.index_select(0, indices.reshape(-1)).view(*indices.shape, -1)


class Convolutions(nn.Module):
    """Two or more 3 × 3 convolutions and a dense layer, for pictures that are laid out as rows, columns and colours."""

    def __init__(self, shape: tuple[int, ...], outputs: int, generator: torch.Generator) -> None:
        super().__init__()
        rows, columns, channels = shape
        self.kernels = nn.ModuleList()
        while len(self.kernels) < 2 or max(rows, columns) > FINEST_SIDE:
            stride = 2 if max(rows, columns) > FINEST_SIDE else 1
            kernel = nn.Conv2d(channels, CHANNELS, 3, stride, padding=1, bias=False)
            nn.init.orthogonal_(kernel.weight, math.sqrt(2), generator)
            self.kernels.append(kernel)
            rows, columns, channels = math.ceil(rows / stride), math.ceil(columns / stride), CHANNELS
        self.summary = dense(rows * columns * channels, outputs, generator)

    def feature_maps(self, pictures: Tensor) -> list[Tensor]:
        maps = [pictures.movedim(-1, -3)]
        for kernel in self.kernels:
            maps.append(functional.silu(kernel(maps[-1])))
        return maps[1:]

    def forward(self, pictures: Tensor) -> Tensor:
        features = self.feature_maps(pictures.reshape(-1, *pictures.shape[-3:]))[-1]
        return self.summary(features.movedim(-3, -1).reshape(*pictures.shape[:-3], -1))


class MLP(nn.Module):
    """Layers with SiLU between them, which torch computes far faster than tanh on a CPU."""

    def __init__(self, layers: Sequence[nn.Module]) -> None:
        super().__init__()
        self.layers = tuple(layers)
        for index, layer in enumerate(self.layers):
            self.add_module(str(index), layer)

    def activations(self, inputs: Tensor) -> list[Tensor]:
        """The inputs, then what each layer makes of them."""
        values = [inputs]
        for layer in self.layers:
            summed = layer.forward(values[-1])
            values.append(summed if layer is self.layers[-1] else functional.silu(summed))
        return values

    def forward(self, inputs: Tensor) -> Tensor:
        return self.activations(inputs)[-1]


def perceptron(*sizes: int, bend: type[nn.Module] = nn.SiLU) -> nn.Sequential:
    """Dense layers with torch's own initial weights."""
    return nn.Sequential(*[part for pair in pairwise(sizes) for part in (nn.Linear(*pair), bend())][:-1])


def gather_weights(network: nn.Module) -> Tensor:
    """One vector that holds all of a network's parameters. Changing it changes them."""
    vector = nn.utils.parameters_to_vector(network.parameters()).detach()
    nn.utils.vector_to_parameters(vector, network.parameters())
    return vector
