"""A table as CSV that spreadsheets open safely, and that reads back the same."""

import math

from game.runs.curves_csv import table_bytes
from learners.tabular.table import Column, Table

SPLIT_COLUMN = "held_out"


def _cell(column: Column, value: float) -> str | float:
    if math.isnan(value):
        return ""
    return column.levels[int(value)] if column.levels else int(value) if repr(value).endswith(".0") else value


def to_csv(table: Table) -> bytes:
    rows = zip(table.values.tolist(), table.test.tolist(), strict=True)
    return table_bytes(
        [*(column.name for column in table.columns), SPLIT_COLUMN],
        ([*map(_cell, table.columns, row), int(held_out)] for row, held_out in rows),
    )
