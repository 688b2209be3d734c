"""A fit as it is saved: its points and its question. Opening it fits it again."""

import numpy as np
from msgspec import Struct

from game.runs.record import Count
from learners.tabular.question import Question
from learners.tabular.table import Table

OWN = "own"  # the data set that holds a person's own table


class SavedFit(Struct, frozen=True, tag="fit", tag_field="kind"):
    dataset: str
    title: str  # of a person's own table
    table: Table
    question: Question
    steps: Count = 1
    noise: float = 0.2

    def is_sound(self) -> bool:
        table, question = self.table, self.question
        count = len(table.columns)
        if table.values.ndim != 2 or table.values.shape[1] != count or table.values.dtype != np.float64:
            return False
        masks = all(mask.dtype == bool and mask.shape == (len(table),) for mask in (table.test, table.drawn))
        cells = all(
            column.low < column.high
            and (not column.levels or np.isin(values[~np.isnan(values)], range(len(column.levels))).all())
            for column, values in zip(table.columns, table.values.T, strict=True)
        )
        return masks and cells and max((*question.features, question.target or 0)) < count and 0 <= self.noise <= 1
