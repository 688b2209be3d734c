"""Choosing a table's columns: by name, or by default."""

import re
from difflib import get_close_matches

import numpy as np

from game.runs.tables.cells import folded
from learners.tabular.problem import MAX_CLASSES, MAX_LEVELS
from learners.tabular.table import Table
from learners.wording import N_, InputError

FEW_VALUES = 10
_ID = re.compile(r"(.+[ _])?id|no\.?|#|index|row|编号|学号|序号")


def _bare(name: str) -> str:
    return re.sub(r"[\s_.-]", "", folded(name))


def _is_filled_in(table: Table, index: int) -> bool:
    """A column that is mostly gaps, such as one for remarks, would take most of the rows with it."""
    return bool(table.columns[index].fault) or bool(np.isnan(table.values[:, index]).mean() <= 0.5)


def find(table: Table, name: str) -> int:
    """Case, spaces and underscores do not matter, unless they are all that tells two columns apart."""
    names = [column.name for column in table.columns]
    if name in names:
        return names.index(name)
    spellings = [_bare(one) for one in names]
    if _bare(name) not in spellings:
        nearest = ", ".join(get_close_matches(name, names) or names[:30])
        raise InputError(N_("there is no column '{name}'; try: {nearest}"), name=name, nearest=nearest)
    return spellings.index(_bare(name))


def looks_like_classes(table: Table, index: int) -> bool:
    """Text does, and so do a few whole numbers that each come up several times."""
    values = table.classes(index)
    if table.columns[index].levels:
        return len(values) <= MAX_CLASSES
    return 1 < len(values) <= min(FEW_VALUES, len(table) / 3) and bool((values == values.round()).all())


def default_target(table: Table, classes: bool, numbers: bool, besides: tuple[int, ...] = ()) -> int:
    """The last column of a kind that is wanted."""
    for index in reversed(range(len(table.columns))):
        suits = (numbers and not table.columns[index].levels) or (classes and looks_like_classes(table, index))
        if suits and index not in besides and _is_filled_in(table, index):
            return index
    return len(table.columns) - 1


def default_features(table: Table, target: int | None) -> tuple[int, ...]:
    """Numbers first, then text. Ids and mostly empty columns are left out, and text so varied that it must be names."""
    usable = [
        index
        for index, column in enumerate(table.columns)
        if index != target
        and not _ID.fullmatch(folded(column.name))
        and len(column.levels) <= min(MAX_LEVELS, max(2, len(table) // 2))
        and _is_filled_in(table, index)
    ]
    return tuple(sorted(usable, key=lambda index: bool(table.columns[index].levels)))
