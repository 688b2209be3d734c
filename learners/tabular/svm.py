"""A support vector machine."""

from itertools import combinations
from typing import Annotated, Any

import numpy as np
from scipy.special import softmax
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from learners.pictures import MAX_MARKED, Array, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Settings, choice, setting
from learners.tabular import drawing
from learners.tabular.predictor import Predictor
from learners.wording import N_, Phrase, Words, figure

BLOCK = 2**20  # pairs of points at once
KERNELS = {"rbf": N_("Gaussian"), "linear": N_("Linear"), "poly": N_("Cubic")}
CROWD = 80  # rings, which would hide the boundary


class SVMSettings(Settings, frozen=True):
    kernel: Annotated[
        int, choice(N_("Kernel"), N_("How it measures likeness, which sets the shapes that it can draw."), KERNELS)
    ] = 0
    c: Annotated[
        float,
        setting(N_("Hardness"), N_("The penalty for a point inside the margin. Low gives a wide, soft margin."),
                0.01, 1000, symbol="C", scale="log"),
    ] = 3.0  # fmt: skip
    gamma: Annotated[
        float,
        setting(N_("Kernel narrowness"), N_("For the Gaussian kernel. High lets it curl around single points."),
                0.03, 100, symbol="γ", scale="log", when=("kernel", (0,))),
    ] = 1.0  # fmt: skip


class SupportVectorMachine(Predictor):
    settings: SVMSettings
    card = Card(
        N_("Support vector machine"),
        N_("Draws the widest street that it can between the classes."),
        N_(
            "Of all the boundaries that part two classes, it picks the one with the widest margin. Only the points on "
            "or inside the margin, the support vectors, hold it in place. A kernel lets the boundary curve, and with a "
            "narrow kernel and a hard margin it can overfit."
        ),
        ("f(x) = Σ a_{i} · K(x_{i}, x) + b", "min ½ · |w|² + C · Σ max(0, 1 − y_{i} · f(x_{i}))"),
        (
            ("K, a_{i}", N_("the kernel, and each support vector's weight")),
            ("|w|", N_("the steepness of f; the margin, where f is from −1 to 1, is 2 / |w| wide")),
            ("y_{i}", N_("+1 or −1; with more classes, each pair has a machine of its own")),
        ),
    )

    def build(self) -> Any:
        kernel, inputs = list(KERNELS)[self.settings.kernel], len(self.problem.names)
        gamma = (self.settings.gamma if kernel == "rbf" else 1) / inputs
        return SVC(C=self.settings.c, kernel=kernel, gamma=gamma, coef0=1, decision_function_shape="ovo")

    def _contests(self, inputs: Array) -> Array:
        """f for each pair of classes, above 0 for the first. As matrix products, it is far quicker than libsvm's."""
        svc, count = self.estimator, len(self.estimator.classes_)
        shape = {"metric": svc.kernel, "gamma": svc.gamma, "degree": svc.degree, "coef0": svc.coef0}
        ends, (firsts, seconds), contests = svc.n_support_.cumsum()[:-1], np.triu_indices(count, 1), []
        weights = np.split(svc.dual_coef_.T, ends)  # of each class's vectors, against each other class
        for block in np.array_split(inputs, 1 + len(inputs) * len(svc.support_) // BLOCK):
            likeness = np.hsplit(pairwise_kernels(block, svc.support_vectors_, filter_params=True, **shape), ends)
            sums = np.array([part @ own for part, own in zip(likeness, weights, strict=True)])
            contests.append(sums[firsts, :, seconds - 1].T + sums[seconds, :, firsts].T + svc.intercept_)
        return np.concatenate(contests) * (-1 if count == 2 else 1)

    def predict(self, inputs: Array) -> Array:
        classes = self.estimator.classes_
        firsts, seconds = np.eye(len(classes))[np.array(np.triu_indices(len(classes), 1))]
        won = self._contests(inputs) > 0
        return classes[(won @ firsts + ~won @ seconds).argmax(axis=1)]

    def _leads(self, inputs: Array) -> Array:
        """For each class, f in its closest contest with another class: above 1 is beyond the margin."""
        count, contests = len(self.estimator.classes_), self._contests(inputs)
        leads = np.full((len(inputs), count), np.inf)
        for pair, contest in zip(combinations(range(count), 2), contests.T, strict=True):
            leads[:, pair] = np.minimum(leads[:, pair], np.column_stack((contest, -contest)))
        return leads

    def belief(self, inputs: Array) -> Array:
        return softmax(self._leads(inputs), axis=1)

    def caption(self) -> Words:
        return Phrase(N_("Support vectors: {count}"), count=len(self.estimator.support_))

    def marks(self, fineness: int) -> list[Mark]:
        problem, support = self.problem, self.estimator.support_
        ringed = problem.shown_train[support[:: 1 + len(support) // MAX_MARKED]]
        marks = [Mark("rings", ringed, "text" if len(ringed) < CROWD else "faint")]
        if problem.is_map:
            for lead, tone in zip(
                self._leads(self.prepared(problem.grid(fineness))).T, self.tones.tolist(), strict=True
            ):
                marks += [Mark("dashed", line, tone) for line in drawing.contours(problem.ticks(fineness), lead, (1,))]
        return marks

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        lead = self._leads(inputs).max()
        words = (
            N_("f = {lead}: safely beyond the margin")
            if lead >= 1
            else N_("f = {lead}: inside the margin, a close call")
        )
        return Phrase(words, lead=figure(lead, 2)), []

    def panels(self) -> list[Panel]:
        rows = self.problem.sample(MAX_MARKED)
        own = self.estimator.classes_.searchsorted(self.problem.y_train[rows])
        leads = np.take_along_axis(self._leads(self.x[rows]), own[:, None], 1)[:, 0]
        reach = np.array([min(leads.min(), 0) - 0.2, 1, max(leads.max(), 1) + 0.2])
        marks = [Mark("line", np.column_stack((reach, (1 - reach).clip(0))), "muted", Phrase(N_("penalty")))]
        points = np.column_stack((leads, (1 - leads).clip(0)))
        marks += [Mark("dots", points[own == index], tone) for index, tone in enumerate(self.tones.tolist())]
        return [
            Graph(
                Phrase(N_("Each point's penalty: none once it is beyond the margin")),
                Phrase(N_("Depth on its own side, y · f(x)")),
                marks,
                1,
            )
        ]
