"""Gaussian naive Bayes."""

from typing import Annotated, Any

import numpy as np
from sklearn.naive_bayes import GaussianNB

from learners.pictures import Array, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Settings, setting
from learners.tabular import drawing
from learners.tabular.predictor import Predictor
from learners.wording import N_, Phrase, Words, figure


class BayesSettings(Settings, frozen=True):
    smoothing: Annotated[
        float,
        setting(N_("Smoothing"), N_("Widens every Gaussian, so that a class of few points is not too sure."),
                1e-4, 3, scale="log"),
    ] = 0.01  # fmt: skip


class NaiveBayes(Predictor):
    settings: BayesSettings
    card = Card(
        N_("Naive Bayes"),
        N_("Learns what each class looks like, and asks which fits best."),
        N_(
            "For each class it fits one Gaussian to each feature. Bayes' rule then weighs how well a new point fits "
            "each class by how common the class is. It is naive in treating the features as independent, so its "
            "ellipses never tilt."
        ),
        ("P(c | x, y) ∝ P(c) · p(x | c) · p(y | c)",),
        (
            ("P(c)", N_("the prior: the class's share of the points")),
            ("p(x | c)", N_("the class's Gaussian for one feature")),
        ),
    )

    def build(self) -> Any:
        return GaussianNB(var_smoothing=self.settings.smoothing)

    def _gaussians(self) -> list[tuple[Array, Array, int]]:
        """Each class's means and variances along the shown features, in the table's units, and its colour."""
        scaler, shown = self.preparers[-1], self.problem.shown_inputs
        means, variances = scaler.inverse_transform(self.estimator.theta_), self.estimator.var_ * scaler.scale_**2
        return list(zip(means[:, shown], variances[:, shown], self.tones.tolist(), strict=True))

    def marks(self, fineness: int) -> list[Mark]:
        if len(self.problem.shown_inputs) < 2:
            return []
        return [
            mark
            for mean, variance, tone in self._gaussians()
            for mark in drawing.ellipses(mean, np.diag(variance), tone)
        ]

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        joint = self.estimator.predict_joint_log_proba(inputs)[0]
        second, first = joint.argsort()[-2:]
        prior = self.estimator.class_prior_[first] / self.estimator.class_prior_[second]
        fit = np.exp(min(joint[first] - joint[second], 600)) / prior
        words = N_("odds against '{other}': prior {prior} × fit {fit}")
        other = self.problem.class_names[self.estimator.classes_[second]]
        return Phrase(words, fit=figure(fit, 2), other=other, prior=figure(prior, 2)), []

    def panels(self) -> list[Panel]:
        panels: list[Panel] = []
        for axis in self.problem.shown_inputs:
            along, marks = self.problem.ticks(120)[:, axis], []
            for mean, variance, tone in self._gaussians():
                density = np.exp(-((along - mean[axis]) ** 2) / (2 * variance[axis])) / np.sqrt(
                    2 * np.pi * variance[axis]
                )
                marks.append(Mark("line", np.column_stack((along, density)), tone))
            panels.append(Graph(Phrase(N_("Each class's Gaussian")), self.problem.names[axis], marks))
        return panels
