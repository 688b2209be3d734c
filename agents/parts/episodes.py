"""Whole episodes, pieced together from rollouts."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.parts.rollout import Rollout
from agents.protocol import Masks
from learners.scaling import Floats

LONGEST = 1000  # steps. Some worlds have no time limit, so a longer episode is cut here.


class Episode(NamedTuple):
    states: NDArray[Any]
    actions: NDArray[Any]
    rewards: Floats
    masks: Masks
    cut_at: NDArray[Any] | None  # the state that it was left in, unless it really ended

    @property
    def score(self) -> float:
        return float(self.rewards.sum())


class Episodes:
    def __init__(self, copies: int) -> None:
        self._pieces: list[list[tuple[Rollout, slice]]] = [[] for _ in range(copies)]
        self._lengths = [0] * copies

    def finished_in(self, rollout: Rollout) -> list[Episode]:
        finished = []
        for copy, pieces in enumerate(self._pieces):
            start = int(not rollout.real[0, copy])
            for end in (*(rollout.ended[:, copy].nonzero()[0] + 1).tolist(), len(rollout.real)):
                if start < end:
                    pieces.append((rollout, slice(start, end)))
                    self._lengths[copy] += end - start
                    if rollout.ended[end - 1, copy] or self._lengths[copy] >= LONGEST:
                        cut_at = None if rollout.terminated[end - 1, copy] else rollout.states[end, copy]
                        finished.append(self._join(copy, cut_at))
                start = end + 1  # past the step that only resets
        return finished

    def _join(self, copy: int, cut_at: NDArray[Any] | None) -> Episode:
        pieces = self._pieces[copy]
        states, actions, rewards, *masks = (
            np.concatenate([getattr(rollout, name)[steps, copy] for rollout, steps in pieces])
            for name in ("states", "actions", "rewards", "masks")
            if all(getattr(rollout, name) is not None for rollout, _ in pieces)
        )
        pieces.clear()
        self._lengths[copy] = 0
        return Episode(states, actions, rewards, masks[0] if masks else None, cut_at)
