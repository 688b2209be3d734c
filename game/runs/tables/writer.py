"""A table as CSV that spreadsheets open safely, and that reads back the same."""

import csv
import io
import math

from game.runs.tables.cells import FORMULA_STARTS
from learners.tabular.table import Column, Table

SPLIT_COLUMN = "held_out"


def _text(text: str) -> str:
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


def _cell(column: Column, value: float) -> str:
    if math.isnan(value):
        return ""
    return _text(column.levels[int(value)]) if column.levels else repr(value).removesuffix(".0")


def to_csv(table: Table) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow([*(_text(column.name) for column in table.columns), SPLIT_COLUMN])
    for row, held_out in zip(table.values.tolist(), table.test.tolist(), strict=True):
        writer.writerow([*map(_cell, table.columns, row), int(held_out)])
    return out.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8
