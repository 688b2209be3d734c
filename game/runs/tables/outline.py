"""Finding the header and the data among the other rows that people put in a sheet."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np

from game.runs.tables import cells
from learners.tabular.table import Matrix
from learners.wording import N_, InputError

Row = tuple[int, list[Any]]  # its line, and its cells
LINES_SAMPLED, MOST_HEADER_ROWS, LONGEST_UNIT = 60, 6, 5
_SUMMARY = re.compile(r"(\w+ )?(totals?|sum|average|mean):?|\w{0,4}(合计|总计|平均值?)")


def filled(row: list[Any]) -> int:
    return sum(cell != "" and not str(cell).isspace() for cell in row)


def _numbers(row: list[Any]) -> int:
    return sum(map(cells.is_number, row))


def header_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Leaves out empty rows, comments, titles, units, repeats of the header, and notes at the foot."""
    rows = [(line, row) for line, row in rows if row and (str(row[0]).strip() or filled(row))]
    widths = Counter(width for _, row in rows[:LINES_SAMPLED] if (width := filled(row)) > 1)
    if not rows:
        raise InputError(N_("there is no table here: it is empty"))
    if not widths:
        raise InputError(N_("there is no table here: it needs at least two columns"))
    usual = max(widths, key=lambda width: (widths[width], width))

    def is_full(row: list[Any]) -> bool:
        return filled(row) >= usual or (filled(row) == usual - 1 > 1 and not str(row[0]).strip())  # as R saves it

    body = rows[next(index for index, (_, row) in enumerate(rows) if is_full(row)) :]
    first = [""] * len(body[0][1])
    if not _is_data(body[0][1], [row for _, row in body[1:3]]):
        first = body.pop(0)[1]
        data = next((row for _, row in body[:MOST_HEADER_ROWS] if _numbers(row)), None)
        while data and body[0][1] is not data and (words := _words_over_numbers(body[0][1], data)) is not None:
            row = body.pop(0)[1]
            is_units = all(len(word) <= LONGEST_UNIT or word[0] in "([" for word in words)
            first = row if is_full(row) and (_numbers(first) or ":" in str(first) or not is_units) else first
    body = [(line, row) for line, row in body if row != first and not (str(row[0])[:1] == "#" and filled(row) < usual)]
    while body and filled(body[-1][1]) == 1 and (usual > 2 or len(body[-1][1]) == 1):
        body.pop()
    return [cells.tidied(cell) for cell in first], body


def _is_data(row: list[Any], below: list[list[Any]]) -> bool:
    """A first row with as many numbers as the next is data, unless it alone counts up evenly as years do."""
    return (
        bool(below)
        and 0 < _numbers(below[0]) <= _numbers(row)
        and not (_counts_up(row) and not any(map(_counts_up, below)))
    )


def _counts_up(row: list[Any]) -> bool:
    whole = [int(text) for text in map(cells.folded, row) if text.isdecimal() and len(text) < 9]
    steps = {later - earlier for earlier, later in pairwise(whole)}
    years = len(whole) == 2 and all(1800 < one < 2200 for one in whole)
    return len(whole) == _numbers(row) and (len(whole) > 2 or years) and len(steps) == 1 and min(steps) > 0


def _words_over_numbers(row: list[Any], data: list[Any]) -> list[str] | None:
    """The words that a row with no numbers has where the data has them, or None if it is data with gaps."""
    said = [
        (text, cells.is_number(under))
        for cell, under in zip(row, data, strict=False)
        if (text := cells.folded(cell)) not in cells.GAPS
    ]
    words = [text for text, over_number in said if over_number]
    return words if len(words) == len(said) or len(words) > 1 or (words and filled(row) == filled(data) == 2) else None


def is_named_summary(row: list[Any]) -> bool:
    return any(_SUMMARY.fullmatch(cells.folded(cell)) for cell in row)


def ends_with_sums(numbers: Matrix) -> bool:
    """Whether most of the last row's numbers are the sums of their columns, however that row is labelled."""
    if len(numbers) < 5:
        return False
    last, sums = numbers[-1], np.nansum(numbers[:-1], axis=0)
    telling = np.isfinite(last) & (abs(sums) > 2 * np.nan_to_num(abs(numbers[:-1])).max(axis=0, initial=0))
    return bool(telling.any()) and bool(np.isclose(last, sums, rtol=1e-3)[telling].mean() >= 0.5)
