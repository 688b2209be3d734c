"""From the cells of one column, as people write them, to numbers or to classes of text."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from game.runs.curves_csv import FORMULA_STARTS
from learners.tabular.table import Column, Fault, Matrix

GAPS = {
    "",
    "na",
    "n/a",
    "n.a.",
    "nan",
    "null",
    "?",
    "-",
    "--",
    "–",
    "—",
    ".",
    "#n/a",
    "#div/0!",
    "#value!",
    "<na>",
    "缺失",
}
CURRENCIES = set("$€£¥")
SAMPLE = 300
MOSTLY = 0.6  # with this share of numbers, a column is numbers with faults in it, and not text
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")  # 1,234 and 1.234 can be read both ways
_DRESSED = re.compile(
    r"(?P<open>\(?)(?P<sign>[-+]?)\s*(?P<before>[$€£¥]?)\s*"
    r"(?P<digits>[-+]?[.,]?\d[\d.,' ]*?(?:e[-+]?\d+)?)\s*(?P<after>[%$€£¥°]?[^\W\d_]{0,3})\)?"
)
_NUMBER = {
    mark: re.compile(rf"[-+]?(\d*|[1-9]\d{{0,2}}([{other}' ]\d{{2,3}})*[{other}' ]\d{{3}})([{mark}]\d*)?(e[-+]?\d+)?")
    for mark, other in (".,", ",.")
}


def tidied(cell: Any) -> str:
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    text = " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())
    return (
        text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text
    )  # a spreadsheet's "this is text"


def folded(cell: Any) -> str:
    return unicodedata.normalize("NFKC", tidied(cell)).casefold().replace("−", "-")


def is_number(cell: Any) -> bool:
    return any(_parse(folded(cell), mark) for mark in ".,")


def _parse(text: str, mark: str) -> tuple[float, str] | None:
    """A cell's value and its unit, given its decimal mark."""
    dressed = _DRESSED.fullmatch(text)
    if not dressed or not _NUMBER[mark].fullmatch(dressed["digits"]):
        return None
    value = float(re.sub(rf"[^-+\de{mark}]", "", dressed["digits"]).replace(",", "."))
    value *= (-1 if dressed["open"] or dressed["sign"] == "-" else 1) / (100 if dressed["after"] == "%" else 1)
    return (value, dressed["before"] + dressed["after"]) if math.isfinite(value) else None


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The mark that most of the cells that can be read only one way call for."""
    votes: Counter[str] = Counter()
    for text in {folded(cell) for cell in cells if isinstance(cell, str)}:
        if len(marks := [mark for mark in ".," if _parse(text, mark)]) == 1:
            votes.update(marks)
    return votes.most_common(1)[0][0] if votes else None


def read_column(name: str, cells: Sequence[Any], lines: Sequence[int], table_mark: str | None) -> tuple[Column, Matrix]:
    """`table_mark` is the decimal mark to assume where the column itself does not show one."""
    mark = decimal_mark(cells[:SAMPLE]) or table_mark
    if mark is None and any(isinstance(cell, str) and _GROUPED.fullmatch(cell.strip()) for cell in cells):
        mark = decimal_mark(cells)
        if mark is None:
            row = next(row for row, cell in enumerate(cells) if _GROUPED.fullmatch(tidied(cell)))
            return Column(name, fault=Fault(lines[row], tidied(cells[row]), ambiguous=True)), np.full(
                len(cells), np.nan
            )
    values = _plain_numbers(cells, mark or ".")
    odd_rows = np.flatnonzero(~np.isfinite(values)).tolist()
    texts = {cell: folded(cell) for cell in {cells[row] for row in odd_rows}}
    parsed = {cell: _parse(text, mark or ".") for cell, text in texts.items() if text not in GAPS}
    units = Counter(found[1] for row in odd_rows if (found := parsed.get(cells[row])))
    units[""] += len(cells) - len(odd_rows)
    unit, strays = units.most_common(1)[0][0], []
    for row in odd_rows:
        found = parsed.get(cells[row])
        fits = found is not None and (found[1] in (unit, "") or found[1] in CURRENCIES)
        values[row] = found[0] if found and fits else np.nan
        if cells[row] in parsed and not fits:
            strays.append(row)

    count = int(np.isfinite(values).sum())
    ids = strays and any(re.fullmatch(r"0\d+", tidied(cell)) for cell in cells[:SAMPLE])
    if ids or count < MOSTLY * (count + len(strays)):
        return _textual(name, cells)
    return _numeric(name, values, Fault(lines[strays[0]], tidied(cells[strays[0]])[:40]) if strays else None)


def _plain_numbers(cells: Sequence[Any], mark: str) -> Matrix:
    """The quick way, which leaves NaN for each cell that needs a closer look."""
    values = []
    for cell in cells:
        try:
            if type(cell) is str and "_" not in cell:
                values.append(float(cell if mark == "." else cell.replace(".", "!").replace(",", ".")))
            else:
                values.append(cell if type(cell) in (float, int) else math.nan)
        except ValueError:
            values.append(math.nan)
    return np.array(values, float)


def _numeric(name: str, values: Matrix, fault: Fault | None = None) -> tuple[Column, Matrix]:
    known = values[~np.isnan(values)].clip(-1e300, 1e300)
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    margin = max(0.08 * (high - low), 1e-9 * abs(high)) if high > low else 0.1 * abs(high) or 1.0
    return Column(name, low - margin, high + margin, fault=fault), values


def _textual(name: str, cells: Sequence[Any]) -> tuple[Column, Matrix]:
    """Spellings that differ only in case or spacing are one class, named by the commonest."""
    texts = {cell: text for cell in set(cells) if (text := folded(cell)) not in GAPS}
    names = {texts[cell]: tidied(cell) for cell, _count in reversed(Counter(cells).most_common()) if cell in texts}
    codes = {text: code for code, text in enumerate(sorted(names))}
    values = np.array([codes[texts[cell]] if cell in texts else np.nan for cell in cells], float)
    return Column(name, -0.3, len(codes) - 0.7, tuple(names[text] for text in codes)), values
