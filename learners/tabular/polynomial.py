"""Polynomial regression with a ridge penalty."""

import math
from typing import Annotated, Any

import numpy as np
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from learners.pictures import Array, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Settings, setting
from learners.tabular import drawing
from learners.tabular.predictor import Predictor
from learners.tabular.problem import MAX_CELLS
from learners.wording import N_, InputError, Phrase, Words

HIGHEST_DEGREE, MAX_TERMS, ROWS_TRIED, TERMS_TRIED = 15, 2000, 1000, 130
LEAST_RIDGE = 1e-9


class PolynomialSettings(Settings, frozen=True):
    degree: Annotated[
        int, setting(N_("Degree"), N_("The highest power. More lets the curve bend more often."), 0, HIGHEST_DEGREE)
    ] = 3
    ridge: Annotated[
        float,
        setting(N_("Ridge"), N_("Holds the weights small, which calms a wild curve."),
                LEAST_RIDGE, 1000, symbol="λ", scale="log"),
    ] = 0.001  # fmt: skip


class Polynomial(Predictor):
    settings: PolynomialSettings
    card = Card(
        N_("Polynomial"),
        N_("Fits a curve, and shows what too much bending costs."),
        N_(
            "It is least squares on the powers of x. Too low a degree misses the shape, which is underfitting, and too "
            "high a degree chases the noise, which is overfitting. The ridge penalty fines large weights, so that a "
            "flexible curve stays calm."
        ),
        ("ŷ = b + w_{1} · x + w_{2} · x² + … + w_{d} · x^{d}", "min Σ (y − ŷ)² + λ · |w|²"),
        (("d, λ", N_("the degree and the ridge")), ("w, b", N_("the weights and the intercept"))),
    )

    def _terms(self, degree: int) -> int:
        return math.comb(len(self.problem.names) + degree, degree)

    def build(self) -> Any:
        terms = self._terms(self.settings.degree)
        if terms > MAX_TERMS or terms * len(self.problem.x) > MAX_CELLS:
            raise InputError(N_("That makes {terms} terms. Lower the degree, or use fewer columns."), terms=terms)
        return make_pipeline(PolynomialFeatures(self.settings.degree), Ridge(self.settings.ridge, solver="svd"))

    def caption(self) -> Words:
        return Phrase(N_("Weights: {count}"), count=self._terms(self.settings.degree))

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        outside = (inputs < self.x.min(axis=0)).any() or (inputs > self.x.max(axis=0)).any()
        return Phrase(N_("beyond its data, where a polynomial runs wild") if outside else N_("read off the curve")), []

    def panels(self) -> list[Panel]:
        rows = self.problem.sample(ROWS_TRIED)
        x, y = self.x[rows], self.problem.y_train[rows]
        trained, left_out = [], []
        for degree in range(HIGHEST_DEGREE + 1):
            if self._terms(degree) <= TERMS_TRIED:
                powers = PolynomialFeatures(degree).fit_transform(x)
                ridge = RidgeCV([self.settings.ridge], gcv_mode="svd").fit(powers, y)  # leaves each row out in turn
                trained.append(np.sqrt(((y - ridge.predict(powers)) ** 2).mean()))
                left_out.append(np.sqrt(-ridge.best_score_))
        ceiling = 1.5 * y.std()
        marks = drawing.line_under(trained, ceiling, "accent", Phrase(N_("training")))
        marks += drawing.line_under(left_out, ceiling, "warm", Phrase(N_("each point left out")))
        title = Phrase(N_("Typical error: underfit on the left, overfit on the right"))
        return [Graph(title, Phrase(N_("Degree")), marks, self.settings.degree)]
