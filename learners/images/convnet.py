"""The convolutional network that the CNN and transfer learning both use."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.images.batches import SIDE

POOLS = (lambda maps: functional.max_pool2d(maps, 2), lambda maps: functional.avg_pool2d(maps, 2), lambda maps: maps)
FEATURES = 128


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Conv2d:
    """With He's initial weights, which keep the signal's size through a ReLU."""
    layer = nn.Conv2d(inputs, outputs, size, stride, padding=(size - 1) // 2)
    nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
    return layer


def interleaved(maps: Tensor) -> Tensor:
    """With the channels last in memory, where torch convolves and pools several times faster on a CPU."""
    return maps.contiguous(memory_format=torch.channels_last)


class Layers(nn.Module):
    """Three convolutions, and a dense layer that sums them up as features."""

    def __init__(self, kernels: int = 12, stride: int = 1, pooling: int = 0) -> None:
        super().__init__()
        self.first, self.second, self.third = (
            convolution(1, kernels, 3, stride),
            convolution(kernels, 32),
            convolution(32, 48),
        )
        self.pool = POOLS[pooling]
        self.summary = nn.Linear(self.maps(torch.zeros(1, 1, SIDE, SIDE))[-1].numel(), FEATURES)

    def maps(self, pictures: Tensor, first_kernels: Tensor | None = None) -> list[Tensor]:
        """The first layer's sums, those pooled, and what the other two layers make of them."""
        kernels = self.first.weight if first_kernels is None else first_kernels
        sums = functional.conv2d(pictures, kernels, self.first.bias, self.first.stride, padding=1)
        pooled = self.pool(interleaved(sums).relu())
        second = self.second(pooled).relu()
        return [sums, pooled, second, self.third(self.pool(second)).relu()]

    def forward(self, pictures: Tensor, first_kernels: Tensor | None = None) -> Tensor:
        return self.summary(self.maps(pictures, first_kernels)[-1].flatten(1))
