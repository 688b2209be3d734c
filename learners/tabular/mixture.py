"""A mixture of Gaussians, fitted by expectation-maximisation."""

from typing import Annotated, Any

import numpy as np
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal
from sklearn import mixture

from learners.pictures import Array, Bar, Bars, Graph, Mark, Panel, Picture, Scores, Why
from learners.protocol import Card
from learners.settings import Settings
from learners.tabular import drawing
from learners.tabular.model import Recipe
from learners.tabular.unlabelled import GROUPS, PREPARE, Unlabelled
from learners.wording import N_, Phrase

FIRST_VARIANCE = 0.3
LEAST_VARIANCE = 1e-3  # or a Gaussian would shrink onto a single point
TOLERANCE, MOST_STEPS = 1e-4, 200


class MixtureSettings(Settings, frozen=True):
    k: Annotated[int, GROUPS] = 3


class GaussianMixture(Unlabelled):
    settings: MixtureSettings
    pace = 5
    card = Card(
        N_("Gaussian mixture"),
        N_("Explains the points as a few overlapping clouds."),
        N_(
            "The E step shares each point among the Gaussians, by how well each explains it. The M step refits each "
            "Gaussian to its shares. It is a soft k-means whose groups can stretch and tilt, and each round makes the "
            "points likelier."
        ),
        ("r_{ic} ∝ π_{c} · N(x_{i} | μ_{c}, Σ_{c})", "μ_{c} = Σ r_{ic} · x_{i} / Σ r_{ic}"),
        (("r_{ic}", N_("a Gaussian's share of a point")), ("π, μ, Σ", N_("its weight, its centre and its covariance"))),
    )

    def learn(self) -> None:
        identity = np.eye(self.x.shape[1])
        if not self.steps:
            self.means = self._first_means = self.first_centres(self.settings.k)
            self.weights = np.full(len(self.means), 1 / len(self.means))
            self.covariances = np.array([FIRST_VARIANCE * identity] * len(self.means))
            self._likelihoods: list[float] = []
        else:
            shares = softmax(self._joint, axis=1)
            totals = shares.sum(axis=0) + 1e-12
            self.weights, self.means = totals / totals.sum(), shares.T @ self.x / totals[:, None]
            for index, (mean, share, total) in enumerate(zip(self.means, shares.T, totals, strict=True)):
                offsets = self.x - mean
                self.covariances[index] = (share * offsets.T) @ offsets / total + LEAST_VARIANCE * identity
        self._joint: Array = self._log_joint(self.x)
        self._likelihoods.append(float(logsumexp(self._joint, axis=1).mean()))

    def is_done(self) -> bool:
        return self.steps >= MOST_STEPS or (
            self.steps > 1 and abs(self._likelihoods[-1] - self._likelihoods[-2]) < TOLERANCE
        )

    def _log_joint(self, rows: Array) -> Array:
        densities = [
            multivariate_normal.logpdf(rows, *gaussian) for gaussian in zip(self.means, self.covariances, strict=True)
        ]
        return np.column_stack(densities) + np.log(self.weights)

    def picture(self, fineness: int) -> Picture:
        joint = self._log_joint(self.over_grid(fineness)).reshape(fineness, fineness, -1)
        weights = softmax(joint, axis=-1) * np.exp(0.1 * (logsumexp(joint, axis=-1, keepdims=True) - joint.max())).clip(
            0, 1
        )
        marks, centres = [], self.on_plot(self.means)
        for index, (centre, covariance) in enumerate(zip(centres, self.covariances, strict=True)):
            marks += drawing.ellipses(centre, (covariance * np.outer(self.spread, self.spread))[:2, :2], index)
        marks += [Mark("handles", centre[None], index) for index, centre in enumerate(centres)]
        caption = (
            N_("Drag the centres to choose where they start.")
            if self.steps == 1
            else N_("Rounds of expectation and maximisation: {count}")
        )
        return Picture(
            Phrase(caption, count=self.steps - 1), weights, marks, self.by_table_row(self._joint.argmax(axis=1))
        )

    def panels(self) -> list[Panel]:
        curve = [Mark("line", drawing.series(self._likelihoods, 0), "accent")]
        bars = [
            Bar(Phrase(N_("Group {number}"), number=index + 1), weight, f"{weight:.0%}", index)
            for index, weight in enumerate(self.weights)
        ]
        return [
            Graph(Phrase(N_("Log-likelihood")), Phrase(N_("Rounds")), curve),
            Bars(Phrase(N_("Each Gaussian's weight")), bars),
        ]

    def scores(self) -> Scores:
        return self.mean_scores("log_likelihood", lambda rows: logsumexp(self._log_joint(rows), axis=1))

    def why(self, place: Array) -> Why:
        shares = softmax(self._log_joint(self.at(place[None]))[0])
        group = int(shares.argmax())
        reason = Phrase(N_("it takes {share} of a point here"), share=f"{shares[group]:.0%}")
        return Why(Phrase(N_("Group {number}"), number=group + 1), reason, group)

    def findings(self) -> dict[str, Any]:
        return {"centres": self.in_table_units(self.means), "weights": self.weights.tolist()}

    def recipe(self) -> Recipe:
        count, precision = len(self.means), np.eye(self.x.shape[1]) / FIRST_VARIANCE
        model = mixture.GaussianMixture(
            count,
            tol=0,
            reg_covar=LEAST_VARIANCE,
            max_iter=self.steps - 1,
            weights_init=[1 / count] * count,
            means_init=self._first_means.tolist(),
            precisions_init=[precision.tolist()] * count,
        )
        return Recipe([*self.preparation(True), model], PREPARE + "log_likelihood = model.score_samples(x)")
