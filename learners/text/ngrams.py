"""The yardstick for a language model: counts of short runs, with interpolated Kneser–Ney smoothing."""

import numpy as np

from learners.pictures import Array

DISCOUNT = 0.8


def _runs(tokens: Array, length: int, size: int) -> Array:
    """Each run of tokens as one number."""
    places = np.lib.stride_tricks.sliding_window_view(tokens, length, axis=-1)
    return sum((places[..., at] * size ** (length - 1 - at) for at in range(length)), np.zeros((), np.int64))


def _count(known: Array, counts: Array, asked: Array) -> Array:
    at = known.searchsorted(asked).clip(max=len(known) - 1)
    return counts[at] * (known[at] == asked)


def chances(training: Array, windows: Array, order: int, size: int) -> Array:
    """Of each token in some windows, from the `order`th on, given those just before it. `size` is the vocabulary's."""
    tables = [np.unique(_runs(training, order, size), return_counts=True)]
    for length in range(order - 1, 0, -1):  # a shorter run counts the different tokens that have come before it
        tables.append(np.unique(tables[-1][0] % size**length, return_counts=True))
    chance = np.full((len(windows), windows.shape[1] - order + 1), 1 / size)
    for length, (runs, counts) in enumerate(reversed(tables), 1):
        asked = _runs(windows, length, size)[:, order - length :]
        contexts, starts, kinds = np.unique(runs // size, return_index=True, return_counts=True)
        total, followers = (
            _count(contexts, column, asked // size) for column in (np.add.reduceat(counts, starts), kinds)
        )
        smoothed = ((_count(runs, counts, asked) - DISCOUNT).clip(0) + DISCOUNT * followers * chance) / total.clip(1)
        chance = np.where(total > 0, smoothed, chance)
    return chance
