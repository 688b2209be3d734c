"""An album as tensors: split, resized, drawn from in batches, and distorted."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from learners.images.ink import framed, inked
from learners.material import Album
from learners.pictures import Array
from learners.tiles import Probe
from learners.wording import N_, InputError, Phrase, Words

SIDE, MOST_TESTED = 16, 2000


def resized(pictures: Array, side: int) -> Tensor:
    """(pictures, rows, columns) becomes (pictures, 1, side, side)."""
    tensor = torch.tensor(pictures, dtype=torch.float32)[:, None]
    return functional.interpolate(tensor, side, mode="area" if side < tensor.shape[-1] else "bilinear")


def plain(pictures: Tensor) -> Array:
    """The other way round, for showing."""
    return pictures.detach().movedim(-3, -1).squeeze(-1).numpy()


def distorted(pictures: Tensor, strength: float = 1) -> Tensor:
    """Turned, stretched, moved and bent, with a thicker or a thinner pen."""
    count, side = len(pictures), pictures.shape[-1]
    spread = torch.tensor([[0.15, 0.2, 0.07], [0.09, 0.06, 0.05]])
    matrices = torch.eye(2, 3) + strength * spread * torch.randn(count, 2, 3)
    bends = functional.interpolate(0.09 * strength * torch.randn(count, 2, 4, 4), side, mode="bilinear")
    grid = functional.affine_grid(matrices, list(pictures.shape), align_corners=False) + bends.movedim(1, -1)
    moved = functional.grid_sample(pictures, grid, align_corners=False)
    cut, gain = strength * torch.rand(2, count, 1, 1, 1)
    return ((moved - 0.4 * cut) * (1 + gain) / (1 - 0.4 * cut)).clamp(0, 1)


class Batches:
    """The same share of each class is held out, rounded down. With `shots`, all but that many of each class are."""

    def __init__(self, album: Album, holdout: float, side: int = SIDE, classes: int = 1, shots: int = 0) -> None:
        used, labels = np.unique(album.labels, return_inverse=True)
        if len(album) < 2:
            raise InputError(N_("It needs at least two pictures. Draw one on the pad, and add it to a class."))
        if len(used) < classes:
            raise InputError(N_("It needs pictures of at least two classes, and all of these are of one."))
        self.names: list[Words] = [Phrase(album.names[at]) if album.ready_made else album.names[at] for at in used]
        self.pictures, self.labels = resized(album.pixels / 255, side), torch.tensor(labels)
        self.hues, self._pen = torch.tensor(album.hues), album.pen
        order, held = torch.randperm(len(album)), torch.zeros(len(album), dtype=torch.bool)
        for label in range(len(used)):
            own = order[self.labels[order] == label]
            held[own[shots or len(own) - int(holdout * len(own) + 1e-9) :]] = True
        self.training, self.held = order[~held[order]], order[held[order]]

    @property
    def tested(self) -> Tensor:
        """The held-out pictures or, if there are none, the others."""
        return (self.held if len(self.held) else self.training)[:MOST_TESTED]

    def some(self, count: int) -> Tensor:
        return self.training[torch.randint(len(self.training), (count,))]

    def varied(self, count: int) -> Tensor:
        """A batch. A handful of drawings are distorted a little, or all that could be learned is to copy them."""
        pictures = self.pictures[self.some(count)]
        return distorted(pictures, 0.6) if len(self.training) < 300 else pictures

    def asked(self, probe: Probe, turn: int = 0) -> Tensor:
        """What is on the pad or, while that is empty, each of the tested pictures in turn."""
        if probe.strokes:
            return resized(inked(framed(probe.strokes, self._pen), self._pen)[None], self.pictures.shape[-1])
        return self.pictures[self.tested[turn % len(self.tested)]][None]

    def as_drawn(self, probe: Probe) -> Tensor:
        return resized(inked(probe.strokes, self._pen)[None], self.pictures.shape[-1])

    def counts(self) -> dict[str, object]:
        return {"held_out_rows": len(self.held), "classes": [*map(str, self.names)]}
