"""Principal component analysis."""

from typing import Any

import numpy as np
from sklearn import decomposition
from sklearn.base import clone

from learners.pictures import MAX_MARKED, Array, Bar, Bars, Cloud, Graph, Mark, Panel, Picture, Scores, Why
from learners.protocol import Card
from learners.settings import Settings
from learners.tabular import drawing
from learners.tabular.model import Recipe
from learners.tabular.unlabelled import PREPARE, Unlabelled
from learners.wording import N_, Phrase, figure

BARS_SHOWN = 6


class PCA(Unlabelled):
    """It keeps one direction of two columns, and two of any more."""

    settings: Settings
    card = Card(
        N_("Principal components"),
        N_("Flattens the points, and loses as little as it can."),
        N_(
            "It finds the direction in which the points spread most, then the best one at right angles to that. "
            "Keeping the first few gives the flat shadow that lies closest to the points. Each column is scaled to the "
            "same spread first."
        ),
        ("C · v = λ · v", "z = v · (x − mean(x))"),
        (
            ("C", N_("the covariance of the columns")),
            ("v, λ, z", N_("a direction, the variance along it, and a point's place on it")),
        ),
    )

    def learn(self) -> None:
        self.estimator = decomposition.PCA(min(2, self.x.shape[1] - 1, len(self.x)), svd_solver="covariance_eigh").fit(
            self.x
        )

    def _shadows(self, rows: Array) -> Array:
        return self.estimator.inverse_transform(self.estimator.transform(rows))

    def picture(self, fineness: int) -> Picture:
        rows = self.problem.sample(MAX_MARKED)
        shadows = self.on_plot(self._shadows(self.x[rows]))
        marks = [Mark("links", drawing.links(self.problem.shown_train[rows], shadows), "faint")]
        for index, (direction, variance) in enumerate(
            zip(self.estimator.components_, self.estimator.explained_variance_, strict=True)
        ):
            marks.append(
                Mark("dashed" if index else "line", self.on_plot(np.outer((-2.5, 2.5), direction) * variance**0.5))
            )
        marks.append(Mark("dots", shadows, "warm"))
        kept = f"{self.estimator.explained_variance_ratio_.sum():.0%}"
        words = N_("{columns} columns to {count}, keeping {kept} of the variance")
        return Picture(
            Phrase(words, columns=self.x.shape[1], count=self.estimator.n_components_, kept=kept), None, marks
        )

    def panels(self) -> list[Panel]:
        rows = self.x[self.problem.sample(MAX_MARKED)]
        places = self.estimator.transform(rows)
        if places.shape[1] == 1:
            counts, edges = np.histogram(places, 14)
            outline = np.column_stack((edges.repeat(2), [0, *counts.repeat(2), 0]))
            marks = [Mark("line", outline, "accent"), Mark("dots", np.column_stack((places, 0 * places)), "warm")]
        else:
            marks = [Mark("dots", places, "warm")]
        flat = Graph(Phrase(N_("The points, flattened")), Phrase(N_("Component {number}"), number=1), marks)
        if self.x.shape[1] == 3 and places.shape[1] == 2:
            return [Cloud(Phrase(N_("Drag to turn it")), self.problem.names, rows, self.estimator.components_), flat]
        variances = np.linalg.eigvalsh(np.cov(self.x.T))[::-1].clip(0)
        bars = [
            Bar(
                Phrase(N_("Component {number}"), number=index + 1),
                share,
                f"{share:.0%}",
                "accent" if index < places.shape[1] else "faint",
            )
            for index, share in enumerate(variances[:BARS_SHOWN] / variances.sum())
        ]
        return [flat, Bars(Phrase(N_("Share of the variance")), bars)]

    def scores(self) -> Scores:
        return self.mean_scores("squared_distance", lambda rows: ((rows - self._shadows(rows)) ** 2).sum(axis=1))

    def why(self, place: Array) -> Why:
        row = self.at(place[None])
        answer = "z = " + ", ".join(figure(value, 2) for value in self.estimator.transform(row)[0])
        shadow = self.on_plot(self._shadows(row))
        return Why(
            answer,
            Phrase(N_("the nearest place in the flat shadow")),
            "text",
            [Mark("links", drawing.links(place, shadow)), Mark("handles", shadow)],
        )

    def findings(self) -> dict[str, Any]:
        directions = [dict(zip(self.problem.names, row, strict=False)) for row in self.estimator.components_.tolist()]
        return {"components": directions, "variance_shares": self.estimator.explained_variance_ratio_.tolist()}

    def recipe(self) -> Recipe:
        code = "squared_distance = ((x - model.inverse_transform(model.transform(x))) ** 2).sum(axis=1)"
        return Recipe([*self.preparation(True), clone(self.estimator)], PREPARE + code)
