"""A table of points. It never changes: an edit makes a new one, which is what undo keeps."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Fault(Struct, frozen=True):
    """A cell that could not be read as a number, in a column of numbers."""

    line: int
    text: str
    ambiguous: bool = False  # as 1,234 is


class Column(Struct, frozen=True):
    name: str
    low: float = 0.0  # the range that a plot shows
    high: float = 1.0
    levels: tuple[str, ...] = ()  # of a text column, whose values are indices into these
    fault: Fault | None = None  # it matters only if the column is used


class Table(Struct, frozen=True, eq=False):
    columns: tuple[Column, ...]
    values: Matrix  # a row for each point, with NaN for a gap
    test: Mask  # held out from learning
    drawn: Mask  # added by a person
    left_out: int = 0  # rows of totals in its file

    @classmethod
    def of(cls, columns: tuple[Column, ...], values: Matrix) -> "Table":
        return cls(columns, values, np.zeros(len(values), bool), np.zeros(len(values), bool))

    def __len__(self) -> int:
        return len(self.values)

    def keeping(self, rows: Mask) -> "Table":
        return replace(self, values=self.values[rows], test=self.test[rows], drawn=self.drawn[rows])

    def joined(self, other: "Table") -> "Table":
        values, test = np.concatenate((self.values, other.values)), np.concatenate((self.test, other.test))
        return replace(self, values=values, test=test, drawn=np.concatenate((self.drawn, other.drawn)))

    def split(self, holdout: float, seed: int, classes: int | None = None) -> "Table":
        """Hold out a share of the rows at random, and the same share of each class if a column of them is named.

        A larger share holds out the same rows and more. Drawn rows stay as they were drawn.
        """
        order = np.random.default_rng(seed).permutation(np.flatnonzero(~self.drawn))
        if classes is not None:
            _, kinds, sizes = np.unique(self.values[order, classes], return_inverse=True, return_counts=True)
            rank_in_class = kinds.argsort(kind="stable").argsort() - (sizes.cumsum() - sizes)[kinds]
            order = order[((rank_in_class + 0.5) / sizes[kinds]).argsort(kind="stable")]
        test = self.test & self.drawn
        test[order[: round(holdout * len(order))]] = True
        return replace(self, test=test)

    def classes(self, column: int) -> Matrix:
        """The values that a column can take as a class. A class's place among them picks its colour."""
        if levels := self.columns[column].levels:
            return np.arange(len(levels), dtype=float)
        cells = self.values[:, column]
        return np.unique(cells[~np.isnan(cells)])

    def typical(self, rows: Mask | None = None) -> Matrix:
        """A row of each column's mean or, for text, its commonest value."""
        values, middle = self.values if rows is None else self.values[rows], []
        for column, cells in zip(self.columns, values[:: 1 + len(values) // 20_000].T, strict=True):
            known = cells[~np.isnan(cells)]
            if column.levels:
                middle.append(float(np.bincount(known.astype(int), minlength=1).argmax()))
            else:
                middle.append(known.mean() if len(known) else (column.low + column.high) / 2)
        return np.array(middle, float)
