"""Least squares, with one column or several."""

from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression

from learners.pictures import MAX_SQUARES, Array, Bar, Bars, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Settings
from learners.tabular import drawing
from learners.tabular.predictor import Predictor
from learners.wording import N_, Phrase, Words, figure

TERMS_SHOWN = 12


def in_table_units(model: Predictor, weights: Array, intercept: float) -> dict[str, Any]:
    """Undo the scaling of a linear model's inputs."""
    scaler = model.preparers[-1]
    slopes = weights / scaler.scale_
    coefficients = dict(zip(model.problem.names, slopes.tolist(), strict=True))
    return {"intercept": float(intercept - slopes @ scaler.mean_), "coefficients": coefficients}


class LeastSquares(Predictor):
    settings: Settings
    card = Card(
        N_("Least squares"),
        N_("Finds the line whose errors make the smallest squares."),
        N_(
            "It predicts with a weighted sum of the columns. Each error is drawn as a square, and it picks the weights "
            "that make their total area least. With several columns, each weight is what that column adds while the "
            "others stay the same."
        ),
        ("ŷ = b + w_{1} · x_{1} + w_{2} · x_{2} + …", "min Σ (y − ŷ)²", "R² = 1 − Σ (y − ŷ)² / Σ (y − mean(y))²"),
        (("y, ŷ", N_("the true value and the prediction")), ("w, b", N_("the weights and the intercept"))),
    )

    def build(self) -> Any:
        return LinearRegression()

    def findings(self) -> dict[str, Any]:
        return in_table_units(self, self.estimator.coef_, self.estimator.intercept_)

    def _sum(self, factors: list[str]) -> str:
        found = self.findings()
        terms = zip(found["coefficients"].values(), factors[:TERMS_SHOWN], strict=False)
        return figure(found["intercept"]) + "".join(
            f" {'−' if slope < 0 else '+'} {figure(abs(slope))} × {factor}" for slope, factor in terms
        ) + " …" * (len(factors) > TERMS_SHOWN)  # fmt: skip

    def caption(self) -> Words:
        return f"ŷ = {self._sum(self.problem.names)}"

    def marks(self, fineness: int) -> list[Mark]:
        rows = self.problem.sample(MAX_SQUARES)
        shown = self.problem.shown_train[rows]
        fitted = np.column_stack((shown[:, 0], self.predict(self.x[rows])))
        return [Mark("squares", drawing.links(shown, fitted), "warm")]

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        return self._sum([figure(value, 4) for value in self.preparers[-1].inverse_transform(inputs)[0]]), []

    def panels(self) -> list[Panel]:
        """Leaving out column j adds w² / (XᵀX)⁻¹ⱼⱼ to the squared error, so nothing needs refitting."""
        total = ((self.problem.y_train - self.problem.y_train.mean()) ** 2).sum() or 1
        ridge = 1e-9 * len(self.x) * np.eye(self.x.shape[1])  # a column that repeats others then adds nothing
        gains = self.estimator.coef_**2 / np.diag(np.linalg.inv(self.x.T @ self.x + ridge)) / total
        slopes = self.findings()["coefficients"]
        bars = [
            Bar(f"{name}  × {figure(slope)}", gain / max(gains.max(), 1e-9), f"{gain:.3f}")
            for (name, slope), gain in zip(slopes.items(), gains, strict=False)
        ]
        bars = sorted(bars, key=lambda bar: -bar.length)[:TERMS_SHOWN]
        return [self._valley(), Bars(Phrase(N_("The R² that would be lost without each column")), bars)]

    def _valley(self) -> Graph:
        """Tilting the line about the mean of the points adds Δw² · Σx² to the squared error."""
        errors = self.problem.y_train - self.predict(self.x)
        tilts = np.linspace(-1, 1, 61) * (self.problem.y_train.std() or 1)
        slopes = (self.estimator.coef_[0] + tilts) / self.preparers[-1].scale_[0]
        curve = np.column_stack((slopes, errors @ errors + tilts**2 * (self.x[:, 0] @ self.x[:, 0])))
        marks = [Mark("line", curve, "warm"), Mark("handles", curve[30:31], "accent", Phrase(N_("this line")))]
        title = Phrase(N_("Any other slope makes the squares larger"))
        return Graph(
            title, Phrase(N_("slope on {column}"), column=self.problem.names[0]), marks, covers=((slopes[30], 0),)
        )
