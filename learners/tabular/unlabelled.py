"""A model with no target. It works on standardised columns, so that none counts for more by its units alone."""

from typing import Any

import numpy as np
from sklearn.cluster import kmeans_plusplus
from sklearn.pipeline import make_pipeline

from learners.pictures import Array, Scores
from learners.settings import setting
from learners.tabular.model import Model
from learners.tabular.problem import Problem
from learners.wording import N_, InputError, Phrase

MOST_GROUPS = 12
GROUPS = setting(N_("Groups"), N_("How many groups it looks for."), 1, MOST_GROUPS, symbol="k")
PREPARE = """*preparers, model = steps
x = make_pipeline(*preparers).fit(x[~test]).transform(x)
model.fit(x[~test])
"""


class Unlabelled(Model):
    def __init__(self, problem: Problem, settings: Any, seed: int) -> None:
        super().__init__(problem, settings, seed)
        if not problem.shown_inputs:
            raise InputError(N_("The first two columns must be numbers."))
        self.preparer = make_pipeline(*self.preparation(scaled=True))
        self.x = self.preparer.fit_transform(problem.x_train)
        self.x_test = self.preparer.transform(problem.x)[problem.test]
        self.middle, self.spread = self.preparer[-1].mean_, self.preparer[-1].scale_

    def at(self, places: Array) -> Array:
        return self.preparer.transform(self.problem.design_at(places))

    def over_grid(self, fineness: int) -> Array:
        return self.preparer.transform(self.problem.grid(fineness))

    def on_plot(self, rows: Array) -> Array:
        return (rows * self.spread + self.middle)[..., :2]

    def in_table_units(self, rows: Array) -> list[dict[str, float]]:
        return [dict(zip(self.problem.names, row, strict=False)) for row in (rows * self.spread + self.middle).tolist()]

    def first_centres(self, k: int) -> Array:
        """The ones that a person placed or else, as k-means++ picks them, points that lie well apart."""
        if len(self.problem.question.starts) == k:
            return self.at(np.array(self.problem.question.starts))
        distinct = len(np.unique(self.x[self.problem.sample(2000)], axis=0))
        if k > distinct:
            self.notes.append(Phrase(N_("k is {k}, but there are only {count} different points."), k=k, count=distinct))
        return kmeans_plusplus(self.x, min(k, distinct), random_state=self.seed)[0]

    def by_table_row(self, groups: Array) -> Array:
        """From a group for each training row to one for each row of the table."""
        rows = np.full(len(self.problem.table), -1)
        rows[self.problem.kept & ~self.problem.table.test] = groups
        return rows

    def mean_scores(self, name: str, per_row: Any) -> Scores:
        """The mean of a function of rows, over the held-out ones and over the training ones."""
        held_out = float(per_row(self.x_test).mean()) if len(self.x_test) else None
        return Scores({name: held_out, f"train_{name}": float(per_row(self.x).mean())}, (len(self.x), len(self.x_test)))
