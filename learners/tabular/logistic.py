"""Logistic regression."""

from typing import Annotated, Any

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from learners.pictures import MAX_MARKED, Array, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Settings, setting
from learners.tabular import drawing
from learners.tabular.linear import in_table_units
from learners.tabular.predictor import Predictor
from learners.wording import N_, Phrase, Words, figure


class LogisticSettings(Settings, frozen=True):
    penalty: Annotated[
        float,
        setting(N_("Weight penalty"), N_("Holds the weights small, which makes the S-curve gentler."),
                0.001, 100, symbol="λ", scale="log"),
    ] = 0.1  # fmt: skip


class Logistic(Predictor):
    settings: LogisticSettings
    card = Card(
        N_("Logistic regression"),
        N_("Turns a weighted sum into a probability with an S-curve."),
        N_(
            "It adds up the features, each with a weight, and squeezes the sum into a probability. The weights are "
            "those under which the true labels are likeliest. Its boundary is straight, unless it is given extra "
            "features such as x²."
        ),
        ("p = 1 / (1 + e^{−z}),   z = w · x + b", "max Σ log p(y_{i}) − ½ · λ · |w|²"),
        (
            ("w, b", N_("the weights and the intercept")),
            ("p(y_{i})", N_("the probability that it gives a point's true class; their product is the likelihood")),
        ),
    )

    def build(self) -> Any:
        return LogisticRegression(C=1 / self.settings.penalty, max_iter=1000)

    def _true_probabilities(self) -> Array:
        own = self.estimator.classes_.searchsorted(self.problem.y_train)
        return np.take_along_axis(self.belief(self.x), own[:, None], 1)[:, 0].clip(1e-12, 1 - 1e-12)

    def caption(self) -> Words:
        return Phrase(
            N_("Log-likelihood: {value} (higher is better)"), value=figure(np.log(self._true_probabilities()).sum())
        )

    def marks(self, fineness: int) -> list[Mark]:
        if not self.problem.is_map:
            return []
        beliefs, ticks = self.belief(self.prepared(self.problem.grid(fineness))), self.problem.ticks(fineness)
        return [
            Mark("dashed", line, tone)
            for belief, tone in zip(beliefs.T, self.tones.tolist(), strict=True)
            for line in drawing.contours(ticks, belief, (0.9,))
        ]

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        likeliest = self.belief(inputs).max()
        words = N_("{share} likely, from log-odds of {odds}")
        return Phrase(words, odds=figure(logit(min(likeliest, 1 - 1e-12)), 2), share=f"{likeliest:.0%}"), []

    def panels(self) -> list[Panel]:
        rows = self.problem.sample(MAX_MARKED)
        y, last = self.problem.y_train[rows], self.estimator.classes_[-1]
        sums = logit(self.belief(self.x[rows])[:, -1].clip(1e-6, 1 - 1e-6))
        along = np.linspace(min(sums.min(), -4), max(sums.max(), 4), 100)
        points = np.column_stack((sums, y == last))
        marks = [
            Mark("links", drawing.links(points, np.column_stack((sums, expit(sums)))), "faint"),
            Mark("line", np.column_stack((along, expit(along)))),
            *(Mark("dots", points[y == kind], int(self.problem.tones[kind])) for kind in self.estimator.classes_),
        ]
        title = Phrase(
            N_("The chance of '{name}'. The shorter the sticks, the better it fits."),
            name=self.problem.class_names[last],
        )
        return [Graph(title, Phrase(N_("log-odds z")), marks, 0)]

    def findings(self) -> dict[str, Any]:
        """With two classes, the log-odds of the second. With more, a set of weights for each."""
        rows = zip(self.estimator.coef_, self.estimator.intercept_, strict=True)
        sets = [in_table_units(self, weights, intercept) for weights, intercept in rows]
        names = [self.problem.class_names[kind] for kind in self.estimator.classes_]
        if len(sets) == 1:
            return {"positive_class": names[1], **sets[0]}
        return {key: {name: one[key] for name, one in zip(names, sets, strict=True)} for key in sets[0]}
