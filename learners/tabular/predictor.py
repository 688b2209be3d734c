"""A model with a target, built on a scikit-learn estimator."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from sklearn.base import clone

from learners.pictures import MAX_MARKED, Array, Mark, Picture, Scores, Why
from learners.tabular import drawing
from learners.tabular.model import Model, Recipe
from learners.wording import N_, Phrase, Words, figure

CURVE_POINTS, THUMBNAIL = 240, 24
FIT_AND_SCORE = """model = make_pipeline(*steps).fit(x[~test], y[~test])
predicted = model.predict(x)"""


def goodness(true: Array, predicted: Array, classify: bool) -> float | None:
    """Accuracy or R², where there are rows enough for it to mean something."""
    if classify:
        return float((true == predicted).mean()) if len(true) else None
    return float(1 - ((true - predicted) ** 2).mean() / true.var()) if len(true) and np.ptp(true) else None


class Predictor(Model):
    scaled: ClassVar[bool] = True
    estimator: Any  # takes prepared inputs
    x: Array  # the training rows, prepared

    @abstractmethod
    def build(self) -> Any:
        """A fresh estimator for these settings."""

    @abstractmethod
    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        """Why it answers as it does for one prepared row."""

    def caption(self) -> Words:
        return ""

    def marks(self, fineness: int) -> list[Mark]:
        return []

    def learn(self) -> None:
        self.begin(self.problem.x_train)
        self.estimator.fit(self.x, self.problem.y_train)

    def begin(self, rows: Array) -> None:
        """Fit the filling and scaling, to training rows only."""
        self.preparers, self.x = self.preparation(self.scaled), rows
        for preparer in self.preparers:
            self.x = preparer.fit_transform(self.x)
        self.estimator = self.build()

    def prepared(self, x: Array) -> Array:
        for preparer in self.preparers:
            x = preparer.transform(x)
        return x

    def predict(self, inputs: Array) -> Array:
        return self.estimator.predict(inputs)

    def belief(self, inputs: Array) -> Array:
        """A weight for each class that it was trained on."""
        return self.estimator.predict_proba(inputs)

    @property
    def tones(self) -> Array:
        """The colour of each class that it was trained on: its place among the target's values."""
        return self.problem.tones[np.unique(self.problem.y_train)]

    def spread(self, beliefs: Array) -> Array:
        """Move weights into a column for each colour."""
        weights = np.zeros((*beliefs.shape[:-1], self.problem.tones.max() + 1), np.float32)
        weights[..., self.tones] = beliefs
        return weights

    def thumbnail(self, outputs: Array) -> Array:
        """Beliefs or predictions over `problem.grid(THUMBNAIL)`, in the form that Thumbnails take."""
        if self.problem.is_map:
            return self.spread(outputs).reshape(THUMBNAIL, THUMBNAIL, -1)
        heights = outputs @ self.problem.classes[np.unique(self.problem.y_train)] if self.problem.classify else outputs
        return np.column_stack((self.problem.ticks(THUMBNAIL)[:, 0], heights))

    def picture(self, fineness: int) -> Picture:
        problem = self.problem
        if problem.is_map:
            weights = self.spread(self.belief(self.prepared(problem.grid(fineness)))).reshape(fineness, fineness, -1)
            marks = drawing.boundaries(problem.ticks(fineness), weights)
            return Picture(self.caption(), weights, marks + self.marks(fineness))
        rows = problem.sample(MAX_MARKED // 2)
        shown = problem.shown_train[rows]
        fitted = np.column_stack((shown[:, 0], self._heights(self.prepared(problem.x_train[rows]))))
        curve = (problem.ticks(CURVE_POINTS)[:, 0], self._heights(self.prepared(problem.grid(CURVE_POINTS))))
        guesses = [Mark("dots", fitted, "warm")] * (len(problem.features) > 1)  # other columns take them off the line
        marks = [Mark("links", drawing.links(shown, fitted), "warm"), *guesses, Mark("line", np.column_stack(curve))]
        return Picture(self.caption(), None, self.marks(fineness) + marks)

    def _heights(self, inputs: Array) -> Array:
        """The prediction or, with two classes, the probability of the upper one, as a height on the plot."""
        if not self.problem.classify:
            return self.predict(inputs)
        return self.belief(inputs) @ self.problem.classes[np.unique(self.problem.y_train)]

    def scores(self) -> Scores:
        problem, test = self.problem, self.problem.test
        true, predicted = problem.y, self.predict(self.prepared(problem.x))
        name, judged = "accuracy" if problem.classify else "r2", test if test.any() else ~test
        metrics = {
            name: goodness(true[test], predicted[test], problem.classify),
            f"train_{name}": goodness(true[~test], predicted[~test], problem.classify),
        }
        counts = len(problem.y_train), int(test.sum())
        if problem.classify:
            confusion = np.zeros((len(problem.classes),) * 2, int)
            np.add.at(confusion, (true[judged], predicted[judged]), 1)
            return Scores(metrics, counts, confusion=confusion)
        errors = true - predicted
        for key, rows in (("rmse", test), ("train_rmse", ~test)):
            metrics[key] = float(np.sqrt((errors[rows] ** 2).mean())) if rows.any() else None
        return Scores(
            metrics,
            counts,
            residuals=np.column_stack((predicted, errors))[judged][:: 1 + judged.sum() // (5 * MAX_MARKED)],
        )

    def why(self, place: Array) -> Why:
        problem = self.problem
        inputs = self.prepared(problem.design_at(place[None]))
        predicted = self.predict(inputs)[0]
        if not problem.is_map:
            place = np.array([place[0], self._heights(inputs)[0]])
        reason, marks = self.reason(inputs, place)
        marks.append(Mark("handles", place[None]))
        if problem.classify:
            return Why(problem.class_names[predicted], reason, int(self.problem.tones[predicted]), marks)
        assert problem.target
        return Why(f"{problem.target.name}: {figure(predicted, 4)}", reason, "text", marks)

    def sureness(self, inputs: Array) -> Phrase:
        return Phrase(N_("{share} sure"), share=f"{self.belief(inputs).max():.0%}")

    def recipe(self) -> Recipe:
        return Recipe([*self.preparation(self.scaled), clone(self.estimator)], FIT_AND_SCORE)

    @property
    def measure(self) -> Words:
        return Phrase(N_("Accuracy")) if self.problem.classify else "R²"
