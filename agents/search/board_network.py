"""A small residual network for a board of any size, and a memory of positions to train it on."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from agents.search.simulators import Array
from learners.networks import dense


class BoardNetwork(nn.Module):
    """It gives a logit for each point and for passing, and the logit of the mover's winning."""

    def __init__(self, planes: int, channels: int, layers: int, generator: torch.Generator) -> None:
        super().__init__()
        self.kernels = nn.ModuleList(
            nn.Conv2d(channels if depth else planes, channels, 3, padding=1) for depth in range(layers)
        )
        for name, parameter in self.kernels.named_parameters():
            if name.endswith("weight"):
                nn.init.orthogonal_(parameter, 1, generator)
            else:
                nn.init.zeros_(parameter)
        self.points = dense(channels, 1, generator, 0.1)
        self.summary, self.verdicts = dense(2 * channels, channels, generator), dense(channels, 2, generator, 0.1)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        first, *rest = self.kernels
        features = first(planes.contiguous(memory_format=torch.channels_last)).relu_()
        for kernel in rest:
            features = features + kernel(features).relu_()
        by_point = features.movedim(1, -1).flatten(1, 2)
        whole = self.verdicts(self.summary(torch.cat((by_point.mean(dim=1), by_point.amax(dim=1)), dim=1)).relu_())
        return torch.cat((self.points(by_point).squeeze(2), whole[:, :1]), dim=1), whole[:, 1]

    @torch.inference_mode()
    def judge(self, planes: Array) -> tuple[Array, Array]:
        logits, value = self.forward(torch.from_numpy(planes))
        return logits.numpy(), value.sigmoid().numpy()


def value_loss(logits: Tensor, results: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, results)


class Positions:
    """The newest so many, each with a share for every action and a result for its mover."""

    def __init__(self, capacity: int, rng: np.random.Generator) -> None:
        self._capacity, self._rng, self._written = capacity, rng, 0
        self._columns: list[Array] = []

    def __len__(self) -> int:
        return min(self._written, self._capacity)

    def add(self, planes: Array, shares: Array, results: Array) -> None:
        given = [
            rows[-self._capacity :]
            for rows in (planes.astype(bool), shares.astype(np.float32), results.astype(np.float32))
        ]
        self._columns = self._columns or [np.zeros((self._capacity, *rows.shape[1:]), rows.dtype) for rows in given]
        for column, rows in zip(self._columns, given, strict=True):
            column[(self._written + np.arange(len(rows))) % self._capacity] = rows
        self._written += len(given[0])

    def newest(self, count: int) -> tuple[Tensor, ...]:
        """Just as they were played, which a policy gradient needs."""
        rows = (self._written - 1 - np.arange(min(count, len(self)))) % self._capacity
        return tuple(torch.from_numpy(column[rows]).float() for column in self._columns)

    def draw(self, count: int) -> tuple[Tensor, Tensor, Tensor]:
        """At random, and turned or mirrored one of the board's eight ways."""
        rows = self._rng.integers(len(self), size=count)
        planes, shares, results = (column[rows] for column in self._columns)
        grid: Any = np.arange(planes[0, 0].size).reshape(planes.shape[2:])
        order = np.rot90(grid, int(self._rng.integers(4)))[:: self._rng.choice((1, -1))].ravel()
        turned = planes.reshape(*planes.shape[:2], -1)[..., order].reshape(planes.shape).astype(np.float32)
        return (
            torch.from_numpy(turned),
            torch.from_numpy(shares[:, np.append(order, len(order))]),
            torch.from_numpy(results),
        )
