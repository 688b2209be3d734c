"""From a table and a question to the matrix that a model learns from. Nothing here is learned from the rows."""

from functools import cached_property

import numpy as np

from learners.tabular.question import FeatureSettings, Question
from learners.tabular.table import Column, Matrix, Table
from learners.wording import N_, InputError, Phrase, figure

MAX_CLASSES, MAX_LEVELS, MAX_CELLS = 30, 50, 50_000_000
LARGEST = 1e15  # squares and single precision must hold it


class Problem:
    """Text features become a 0-or-1 column for each value but the first. Classes are counted from 0."""

    def __init__(self, table: Table, question: Question, settings: FeatureSettings) -> None:
        self.table, self.question, self._settings = table, question, settings
        self.classify, self.fill = question.classify, bool(settings.gaps)
        self.features = [table.columns[index] for index in question.features]
        self.target = None if question.target is None else table.columns[question.target]
        self._check_columns()

        self.kept = np.ones(len(table), bool)
        for index in (*(() if self.fill else question.features), question.target):
            if index is not None:
                self.kept &= ~np.isnan(table.values[:, index])
        self.skipped = len(table) - int(self.kept.sum()) + table.left_out
        self.raw, self.test = table.values[self.kept], table.test[self.kept]
        self.x = self.design(self.raw)
        self.y: np.ndarray = np.zeros(len(self.raw))
        self.classes, self.class_names, self.tones = np.zeros(0), [], np.zeros(0, int)
        if question.target is not None:
            self.y = self.raw[:, question.target]
        if question.target is not None and self.target and self.classify:
            self.classes, self.y = np.unique(self.y, return_inverse=True)
            self.class_names = [label(self.target, value) for value in self.classes[: MAX_CLASSES + 1]]
            self.tones = table.classes(question.target).searchsorted(self.classes)
        self.x_train, self.y_train = self.x[~self.test], self.y[~self.test]
        self.notes = self._check_rows()

    @cached_property
    def names(self) -> list[str]:
        names = [
            name
            for column in self.features
            for name in ([f"{column.name}={level}" for level in column.levels[1:]] if column.levels else [column.name])
        ]
        pairs = [(self.features[a].name, self.features[b].name) for a, b in self.products]
        return names + [f"{a}²" if a == b else f"{a} × {b}" for a, b in pairs]

    @property
    def is_map(self) -> bool:
        """Whether both axes of the plot are features."""
        return self.question.target not in self.question.axes

    @cached_property
    def shown_inputs(self) -> list[int]:
        """The columns of `x` that are the plot's axes: none if one of those is text."""
        count = 2 if self.is_map else 1
        return [] if any(column.levels for column in self.features[:count]) else list(range(count))

    @cached_property
    def shown_train(self) -> Matrix:
        """Where the training rows lie on the plot."""
        return self.raw[:, self.question.axes][~self.test]

    @cached_property
    def view(self) -> Matrix:
        """The plot's lowest corner, then its highest."""
        return np.array(
            [(self.table.columns[axis].low, self.table.columns[axis].high) for axis in self.question.axes]
        ).T

    def design(self, raw: Matrix) -> Matrix:
        cells = [raw[:, index] for index in self.question.features]
        parts = [
            np.where(np.isnan(values[:, None]), np.nan, values.round()[:, None] == np.arange(1, len(column.levels)))
            if column.levels
            else values
            for column, values in zip(self.features, cells, strict=True)
        ]
        return np.column_stack([*parts, *(cells[a] * cells[b] for a, b in self.products)]).astype(float, copy=False)

    def design_at(self, points: Matrix) -> Matrix:
        """The inputs at places on the plot, with the columns that are not shown at their means."""
        raw = np.tile(self._typical, (len(points), 1))
        raw[:, self.question.axes[: points.shape[1]]] = points
        inputs, start = self.design(raw), 0
        for index, column in zip(self.question.features, self.features, strict=True):
            parts = slice(start, start := start + (len(column.levels) - 1 if column.levels else 1))
            if column.levels and index not in self.question.axes:  # a mix of its values, as in the training rows
                inputs[:, parts] = np.nan_to_num(np.nanmean(self.x_train[:, parts], axis=0))
        return inputs

    def sample(self, most: int) -> slice:
        """Some of the training rows, from all through the table."""
        return slice(0, None, -(-len(self.x_train) // most))

    def ticks(self, count: int) -> Matrix:
        """Evenly spaced values along each axis of the plot, a column for each."""
        return np.linspace(self.view[0], self.view[1], count)

    def grid(self, count: int) -> Matrix:
        """Inputs over the whole map, row by row from the bottom, or else along its one feature."""
        ticks = self.ticks(count)
        return self.design_at(np.stack(np.meshgrid(*ticks.T), -1).reshape(-1, 2) if self.is_map else ticks[:, :1])

    @cached_property
    def _typical(self) -> Matrix:
        return self.table.typical(self.kept & ~self.table.test)

    @cached_property
    def products(self) -> list[tuple[int, int]]:
        numeric = [not column.levels for column in self.features[:2]] + [False]
        wanted = {(0, 0): self._settings.x2, (1, 1): self._settings.y2, (0, 1): self._settings.xy}
        return [(a, b) for (a, b), on in wanted.items() if on and numeric[a] and numeric[b]]

    def _check_columns(self) -> None:
        if not self.features:
            raise InputError(N_("Choose at least one column to learn from."))
        if self.target is None and len(self.features) < 2:
            raise InputError(N_("Choose at least two columns."))
        for column in (*self.features, *filter(None, [self.target])):
            if fault := column.fault:
                stray = N_(
                    "Line {line} has '{text}' in the column '{column}', which is mostly plain numbers. "
                    "Correct it, or leave the column out."
                )
                unclear = N_(
                    "Line {line} has '{text}' in the column '{column}', which could be thousands or decimals. "
                    "Save it with no thousands separator, or with a decimal point."
                )
                raise InputError(
                    unclear if fault.ambiguous else stray, line=fault.line, text=fault.text, column=column.name
                )
            if max(abs(column.low), abs(column.high)) > LARGEST:
                raise InputError(N_("The column '{column}' has numbers too large to use."), column=column.name)
        for column in self.features:
            if len(column.levels) > MAX_LEVELS:
                template = N_("The column '{column}' has {count} different texts; the limit is {limit}.")
                raise InputError(template, column=column.name, count=len(column.levels), limit=MAX_LEVELS)
        if self.target and self.target.levels and not self.classify:
            raise InputError(
                N_("The column '{column}' is text, and this model predicts numbers."), column=self.target.name
            )
        if len(self.names) * len(self.table) > MAX_CELLS:
            raise InputError(N_("These columns make more than {limit} numbers. Choose fewer."), limit=f"{MAX_CELLS:,}")

    def _check_rows(self) -> list[Phrase]:
        if not len(self.raw):
            raise InputError(N_("Every row has a gap in these columns.") if len(self.table) else N_("No points yet."))
        if len(self.x_train) < 2:
            raise InputError(N_("It needs at least two training points."))
        if self.target and len(self.classes) > MAX_CLASSES:
            template = N_("The column '{column}' has {count} different values: too many to be classes.")
            raise InputError(template, column=self.target.name, count=len(self.classes))
        if self.target and self.classify and np.ptp(self.y_train) == 0:
            raise InputError(N_("All the training points are of one class. Add some of another."))
        varies = np.fmax.reduce(self.x_train) > np.fmin.reduce(self.x_train)
        if not varies.any():
            raise InputError(N_("The training points all have the same inputs. Add some elsewhere."))
        template = N_("'{column}' never changes, so it cannot help.")
        return self._giveaways() + [
            Phrase(template, column=name) for name, useful in zip(self.names, varies, strict=True) if not useful
        ]

    def _giveaways(self) -> list[Phrase]:
        """Features that are the class itself under another name, such as its code."""
        notes, rows = [], self.raw[~self.test][self.sample(2000)]
        for index, column in zip(self.question.features, self.features, strict=True) if self.classify else ():
            kinds = len(np.unique(rows[:, index]))
            if kinds <= len(rows) / 4 and kinds == len(np.unique(rows[:, index] + 1j * rows[:, self.question.target])):
                notes.append(Phrase(N_("'{column}' gives the answer away. Is it fair to use it?"), column=column.name))
        return notes


def label(column: Column, value: float) -> str:
    return column.levels[int(value)] if column.levels else figure(value, 6)
