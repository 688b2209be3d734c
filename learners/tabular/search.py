"""A predictor that is the best so far of many candidates."""

from dataclasses import replace

import numpy as np
from sklearn.base import clone

from learners.pictures import Array, Mark, Scores
from learners.tabular.model import Recipe
from learners.tabular.predictor import FIT_AND_SCORE, Predictor
from learners.wording import N_, Phrase, Words


class Search(Predictor):
    """Its `estimator` is a whole pipeline, which does its own preparation."""

    def build(self) -> None:
        return None

    def begin(self, rows: Array) -> None:
        self.preparers, self.x = [], rows

    def belief(self, inputs: Array) -> Array:
        if hasattr(self.estimator, "predict_proba"):
            return self.estimator.predict_proba(inputs)
        return (self.predict(inputs)[:, None] == np.unique(self.problem.y_train)).astype(float)

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        return Phrase(N_("says the best model so far")), []

    def scores(self) -> Scores:
        """The held-out rows stay sealed while there is still a choice that they could sway."""
        scores = super().scores()
        if self.finished:
            return scores
        metrics = {key: value if key.startswith("train_") else None for key, value in scores.metrics.items()}
        return replace(scores, metrics=metrics, confusion=None, residuals=None, sealed=True)

    def recipe(self) -> Recipe:
        return Recipe([clone(step) for _name, step in self.estimator.steps], FIT_AND_SCORE)
