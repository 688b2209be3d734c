"""Curves as a table, with a row for each point."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

from game.runs.record import Curves

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def table_bytes(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A name may come from a plugin or a file, so none is left for a spreadsheet to run as a formula."""
    text = io.StringIO()
    safe = (
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in row]
        for row in chain([heading], rows)
    )
    csv.writer(text).writerows(safe)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8


def curves_bytes(curves: Curves) -> bytes:
    rows = ((key, int(steps), value) for key, curve in sorted(curves.items()) for steps, value in curve.tolist())
    return table_bytes(("curve", "steps", "value"), rows)
