"""The ready-made sets of points. All are simulated: none measures a real fruit or person."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from learners.settings import Knob
from learners.tabular.table import Column, Matrix, Table
from learners.wording import N_

HOLDOUT = Knob(
    "holdout",
    N_("Held out"),
    N_("The share of the points that it is tested on, and never learns from. Points that you drew stay as they are."),
    0,
    0.9,
    0.2,
    whole=False,
)
NOISE = Knob(
    "noise",
    N_("Noise"),
    N_("How far the points stray from their pattern. Points that you drew stay."),
    0,
    1,
    0.2,
    whole=False,
)
SEED = 11


@dataclass(frozen=True)
class Dataset:
    title: str
    columns: tuple[Column, ...]  # the last is the target
    rows: Callable[[Generator, float], Matrix]
    features: tuple[int, ...] = (0, 1)
    noisy: bool = True

    def table(self, noise: float = NOISE.default) -> Table:
        values = self.rows(np.random.default_rng(SEED), noise).round(3)
        limits = np.array([(column.low, column.high) for column in self.columns])
        return Table.of(self.columns, values.clip(*limits.T))


def _classes(name: str, *levels: str) -> Column:
    return Column(name, -0.3, len(levels) - 0.7, levels)


def _fruit(rng: Generator, _noise: float) -> Matrix:
    kinds = np.arange(60) % 2
    centres = np.array([(7.5, 0.66), (8.9, 0.36)])[kinds]
    return np.column_stack((rng.normal(centres, (0.75, 0.13)), kinds))


def _height(rng: Generator, _noise: float) -> Matrix:
    parents, (nutrition, exercise) = rng.normal(169, 6, 60), rng.uniform(1, 9, (2, 60))
    child = 68 + 0.6 * parents + 0.9 * (nutrition - 5) + 0.6 * (exercise - 5) + rng.normal(0, 1.6, 60)
    return np.column_stack((parents, nutrition, exercise, rng.integers(1, 100, 60), child)).round(1)


def _basketball(rng: Generator, _noise: float) -> Matrix:
    heights = rng.normal(171, 9, 60).round(1)
    return np.column_stack((heights, rng.logistic(172, 3.5, 60) < heights))


def _apples(rng: Generator, noise: float) -> Matrix:
    size, redness = rng.normal(7.8, 1.0, 200), rng.uniform(0.05, 0.95, 200)
    sweetness = 9 + 5 * redness + 0.6 * (size - 7.8) + rng.normal(0, 0.7, 200)
    good = (size > 6.9) & ((redness > 0.55) | (sweetness > 11.4))
    return np.column_stack((size, redness, sweetness, good ^ (rng.random(200) < 0.5 * noise)))


def _wave(rng: Generator, noise: float) -> Matrix:
    x = np.linspace(-1, 1, 25) + rng.normal(0, 0.02, 25)
    return np.column_stack((x, 0.7 * np.sin(3.3 * x) + rng.normal(0, 0.8 * noise, 25)))


def _scattered(rng: Generator, places: np.ndarray, kinds: np.ndarray, spread: float) -> Matrix:
    """`places` are complex."""
    return np.column_stack((rng.normal(np.column_stack((places.real, places.imag)), spread), kinds))


def _blobs(rng: Generator, noise: float) -> Matrix:
    kinds = np.arange(150) % 3
    return _scattered(rng, 0.62 * np.exp(2.1j * kinds + 1.2j), kinds, 0.1 + 0.35 * noise)


def _circles(rng: Generator, noise: float) -> Matrix:
    kinds = np.arange(200) % 2
    return _scattered(rng, (0.35 + 0.55 * kinds) * np.exp(2j * np.pi * rng.random(200)), kinds, 0.02 + 0.25 * noise)


def _xor(rng: Generator, noise: float) -> Matrix:
    x, y = rng.uniform(0.08, 1, (2, 200)) * rng.choice((-1, 1), (2, 200))
    return _scattered(rng, x + 1j * y, x * y < 0, 0.3 * noise)


def _spirals(rng: Generator, noise: float) -> Matrix:
    kinds, along = np.arange(400) % 2, np.linspace(0.08, 1, 400) ** 0.75
    return _scattered(rng, 1.1 * along * np.exp(1j * np.pi * (3.5 * along + kinds)), kinds, 0.12 * noise)


_SIZE = Column(N_("Size (cm)"), 4.5, 12)
_PLANE = (Column("x", -1.3, 1.3), Column("y", -1.3, 1.3))
_LETTERS = (*_PLANE, _classes(N_("Class"), *"ABCDEF"))
FRUITS = (N_("Apple"), N_("Pear"), N_("Lemon"), N_("Plum"), N_("Blueberry"), N_("Grape"))

DATASETS = {
    "fruit": Dataset(
        N_("Apples and pears"),
        (_SIZE, Column(N_("Colour (green to red)"), 0, 1), _classes(N_("Fruit"), *FRUITS)),
        _fruit,
        noisy=False,
    ),
    "height": Dataset(
        N_("Children's heights"),
        (
            Column(N_("Parents' height (cm)"), 150, 190),
            Column(N_("Nutrition"), 0, 10),
            Column(N_("Exercise"), 0, 10),
            Column(N_("Lucky number"), 0, 100),
            Column(N_("Child's height (cm)"), 150, 190),
        ),
        _height,
        features=(0,),
        noisy=False,
    ),
    "basketball": Dataset(
        N_("Who likes basketball?"),
        (Column(N_("Height (cm)"), 145, 200), _classes(N_("Likes basketball"), N_("No"), N_("Yes"))),
        _basketball,
        features=(0,),
        noisy=False,
    ),
    "apples": Dataset(
        N_("Good and bad apples"),
        (
            _SIZE,
            Column(N_("Redness"), 0, 1),
            Column(N_("Sweetness"), 6, 17),
            _classes(N_("Quality"), N_("Bad"), N_("Good")),
        ),
        _apples,
        features=(0, 2, 1),
    ),
    "blobs": Dataset(N_("Blobs"), _LETTERS, _blobs),
    "circles": Dataset(N_("Circles"), _LETTERS, _circles),
    "xor": Dataset(N_("XOR"), _LETTERS, _xor),
    "spirals": Dataset(N_("Two spirals"), _LETTERS, _spirals),
    "wave": Dataset(N_("A wave"), _PLANE, _wave, features=(0,)),
}
