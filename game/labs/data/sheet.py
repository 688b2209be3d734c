"""One set of points as a person edits it, with undo."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.runs.tables import columns
from game.runs.tables.datasets import DATASETS, HOLDOUT, NOISE
from game.runs.tables.saved import OWN, SavedFit
from game.ui import language
from game.ui.language import _
from learners.tabular.question import Question
from learners.tabular.table import Column, Mask, Matrix, Table
from learners.wording import N_, InputError

MAX_UNDOS, MAX_UNDO_BYTES = 200, 200 * 2**20


class State(NamedTuple):
    table: Table
    features: tuple[int, ...]
    target: int
    classify: bool
    title: str = ""
    noise: float = NOISE.default

    def split(self, holdout: float) -> "State":
        """As `fit` splits it with its default seed."""
        return self._replace(table=self.table.split(holdout, 0, self.target if self.classify else None))


def ready_made(name: str, noise: float = NOISE.default, holdout: float = HOLDOUT.default) -> State:
    dataset = DATASETS[name]
    target, classify = len(dataset.columns) - 1, bool(dataset.columns[-1].levels)
    return State(dataset.table(noise), dataset.features, target, classify, noise=noise).split(holdout)


def state_of(saved: SavedFit) -> State:
    """A sheet as it was kept."""
    if saved.dataset == OWN:
        return own_state(saved)
    usual, levels = (
        ready_made(saved.dataset) if saved.dataset in DATASETS else None,
        [len(one.levels) for one in saved.table.columns],
    )
    if usual is None or levels != [len(one.levels) for one in usual.table.columns]:
        raise InputError(N_("the data set '{name}' is not one that this version has"), name=saved.dataset)
    return usual._replace(table=saved.table, features=saved.question.features or usual.features, noise=saved.noise)


def own_state(saved: SavedFit) -> State:
    """A table that has no target yet gets the columns and the split that `fit` would give it."""
    table, question = saved.table, saved.question
    if question.target is not None and question.features:
        return State(table, question.features, question.target, question.classify, saved.title)
    target = columns.default_target(table, classes=True, numbers=True, besides=question.features)
    state = aimed_at(State(table, (), target, False, saved.title), target)
    state = state._replace(features=question.features or state.features)
    return state if question.learner or table.test.any() else state.split(HOLDOUT.default)


def aimed_at(state: State, target: int) -> State:
    """With another target, and the features that go with it."""
    table = state.table
    usable = [index for index in columns.default_features(table, target) if not table.columns[index].fault]
    features = tuple(index for index in state.features if index != target) or tuple(usable) or (int(target == 0),)
    classify = bool(table.columns[target].levels) or columns.looks_like_classes(table, target)
    return state._replace(features=features, target=target, classify=classify)


@lru_cache(32)
def _translated(name: str, _language: object) -> tuple[Column, ...]:
    return tuple(replace(one, name=_(one.name), levels=tuple(map(_, one.levels))) for one in DATASETS[name].columns)


class Sheet:
    def __init__(self, name: str, state: State) -> None:
        self.name, self.state = name, state
        self.unsaved = False
        self._undos: list[State] = []
        self._redos: list[State] = []
        self._marked = False

    @property
    def table(self) -> Table:
        """A ready-made set has its names in the window's language."""
        if self.name != OWN and self.state.table.columns is not (names := _translated(self.name, language.current())):
            self.state = self.state._replace(table=replace(self.state.table, columns=names))
        return self.state.table

    @property
    def title(self) -> str:
        return self.state.title or _("Pasted table") if self.name == OWN else _(DATASETS[self.name].title)

    @property
    def holdout(self) -> float:
        """The share that is held out, of the points that were not drawn."""
        given = self.table.test[~self.table.drawn]
        return float(given.mean()) if len(given) else HOLDOUT.default

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def saved(self, question: Question | None = None, steps: int = 1) -> SavedFit:
        state = self.state
        question = question or Question("", state.features, state.target, state.classify)
        return SavedFit(self.name, state.title, self.table, question, steps, state.noise)

    def mark(self) -> None:
        """Begin an action. Undo takes back all that changes from here to the next mark."""
        self._marked = True

    def set(self, state: State) -> None:
        if self._marked:
            most = min(MAX_UNDOS, max(2, MAX_UNDO_BYTES // max(1, state.table.values.nbytes)))
            self._undos, self._redos, self._marked = [*self._undos, self.state][-most:], [], False
        self.state, self.unsaved = state, True

    def do(self, state: State) -> None:
        """A whole action in one."""
        self.mark()
        self.set(state)

    def undo(self) -> None:
        self._travel(self._undos, self._redos)

    def redo(self) -> None:
        self._travel(self._redos, self._undos)

    def _travel(self, source: list[State], behind: list[State]) -> None:
        if source:
            behind.append(self.state)
            self.state, self.unsaved, self._marked = source.pop(), True, True

    def add(self, places: Matrix, axes: tuple[int, ...], kind: float | None, test: bool) -> None:
        """New points have typical values in the columns that the plot does not show."""
        table = self.table
        rows = np.tile(table.typical(), (len(places), 1))
        if kind is not None:
            rows[:, self.state.target] = kind
        rows[:, axes] = self._snapped(places, axes)
        self._edit(table.joined(Table(table.columns, rows, np.full(len(rows), test), np.ones(len(rows), bool))))

    def move(self, row: int, place: Matrix, axes: tuple[int, ...]) -> None:
        values = self.table.values.copy()
        values[row, axes] = self._snapped(place[None], axes)[0]
        self._edit(replace(self.table, values=values))

    def erase(self, rows: Mask) -> None:
        if rows.any():
            self._edit(self.table.keeping(~rows))

    def split(self, holdout: float) -> None:
        self.set(self.state.split(holdout))

    def regenerate(self, noise: float) -> None:
        """Make the ready-made points again. Those that were drawn stay."""
        old = self.table
        fresh = ready_made(self.name, noise, self.holdout).table
        self.set(self.state._replace(table=fresh.joined(old.keeping(old.drawn)), noise=noise))

    def _edit(self, table: Table) -> None:
        self.set(self.state._replace(table=table))

    def _snapped(self, places: Matrix, axes: tuple[int, ...]) -> Matrix:
        """Onto the nearest class or, for a number, rounded to about a thousandth of the plot."""
        table, snapped = self.table, places.copy()
        for index, axis in enumerate(axes):
            column = table.columns[axis]
            is_class = column.levels or (axis == self.state.target and self.state.classify)
            if is_class and len(classes := table.classes(axis)):
                snapped[:, index] = classes[abs(places[:, index, None] - classes).argmin(axis=1)]
            else:
                snapped[:, index] = places[:, index].round(3 - int(np.floor(np.log10(column.high - column.low))))
        return snapped
