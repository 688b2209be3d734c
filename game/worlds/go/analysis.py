"""What a search has found, as plain data for a window."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Option:
    move: int
    visits: int
    win_rate: float  # for the mover
    line: tuple[int, ...]  # the most visited way on from it


@dataclass(frozen=True)
class Twig:
    """A node of the tree. Its parent is an earlier twig, or −1."""

    parent: int
    move: int
    visits: int
    on_path: bool  # of the last simulation


@dataclass(frozen=True)
class Simulation:
    moves: tuple[int, ...]
    in_tree: int  # of those, the ones that were selected; then may come one to a new node, and then the playout's
    expanded: bool
    result: float  # for Black


@dataclass(frozen=True, eq=False)
class Analysis:
    simulations: int
    nodes: int
    win_rate: float  # for Black
    options: tuple[Option, ...]  # the most visited first
    ownership: NDArray[np.float32]  # by point, from −1 for White to 1 for Black
    twigs: tuple[Twig, ...]
