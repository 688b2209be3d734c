"""Words' vectors, laid flat."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.cluster.hierarchy import fcluster, linkage
from torch import Tensor

from learners.pictures import Mark
from learners.tiles import Plane

NEIGHBOURS, MOVES, GROUPS = 6, 80, 6


def word_map(vectors: Tensor, names: Sequence[str]) -> Plane:
    """t-SNE's forces, between each word and its nearest few. It always starts alike, so the map changes smoothly."""
    count = len(vectors)
    nearest = (vectors @ vectors.T).topk(min(NEIGHBOURS + 1, count)).indices
    ties = torch.zeros(count, count).scatter_(1, nearest, 1.0)
    ties = (ties + ties.T) / (2 * ties.sum())
    places, speeds = 0.1 * vectors[:, :2], torch.zeros(count, 2)
    for move in range(MOVES):
        closeness = 1 / (1 + torch.cdist(places, places).square())
        forces = ((3 if move < MOVES / 3 else 1) * ties - closeness / closeness.sum()) * closeness
        speeds = 0.8 * speeds + 0.6 * count * (forces @ places - forces.sum(1, keepdim=True) * places)
        places = places + speeds
    flat = places.numpy() - places.numpy().min(axis=0)
    flat = 0.06 + 0.88 * flat / flat.max(axis=0).clip(1e-9)
    groups = fcluster(linkage(vectors.numpy(), "ward"), GROUPS, "maxclust") if count > 1 else np.zeros(1, int)
    dots = [Mark("dots", flat[groups == group], int(group)) for group in np.unique(groups)]
    labels = [
        Mark("names", place[None], int(group), name) for place, group, name in zip(flat, groups, names, strict=False)
    ]
    return Plane(dots + labels, stretches=True)
