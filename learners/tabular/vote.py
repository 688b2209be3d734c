"""A vote among unlike classifiers."""

from typing import Any

import numpy as np
from sklearn.ensemble import VotingClassifier

from learners.pictures import Array, Mark, Panel, Thumbnails
from learners.protocol import Card
from learners.settings import Settings
from learners.tabular.knn import NearestNeighbours, NeighbourSettings
from learners.tabular.logistic import Logistic, LogisticSettings
from learners.tabular.naive_bayes import BayesSettings, NaiveBayes
from learners.tabular.predictor import THUMBNAIL, Predictor
from learners.tabular.svm import SupportVectorMachine, SVMSettings
from learners.tabular.tree import DecisionTree, TreeSettings
from learners.wording import N_, Phrase, Words

VOTERS: tuple[tuple[type[Predictor], Settings], ...] = (
    (NearestNeighbours, NeighbourSettings()),
    (DecisionTree, TreeSettings()),
    (SupportVectorMachine, SVMSettings()),
    (Logistic, LogisticSettings()),
    (NaiveBayes, BayesSettings()),
)


class Vote(Predictor):
    settings: Settings
    card = Card(
        N_("Vote of five models"),
        N_("Five unlike models each get one vote."),
        N_(
            "Five different models learn from the same points, each with its default settings. The class with the most "
            "votes wins. That helps when they go wrong in different places, and not when they share a blind spot."
        ),
        ("ŷ = mode(ŷ_{1}, …, ŷ_{5})",),
        (("mode", N_("the commonest answer")),),
    )

    def build(self) -> Any:
        self._voters = [kind(self.problem, settings, self.seed) for kind, settings in VOTERS]
        return VotingClassifier([(type(voter).__name__, voter.build()) for voter in self._voters])

    def learn(self) -> None:
        """Each then answers for itself, which for the SVM is far quicker."""
        super().learn()
        for voter, fitted in zip(self._voters, self.estimator.estimators_, strict=True):
            voter.estimator = fitted

    def _ballots(self, inputs: Array) -> Array:
        """One-hot, by row, voter and class."""
        votes = np.column_stack([voter.predict(inputs) for voter in self._voters])
        return np.eye(len(self.estimator.classes_))[votes]

    def predict(self, inputs: Array) -> Array:
        return self.estimator.classes_[self.belief(inputs).argmax(axis=1)]

    def belief(self, inputs: Array) -> Array:
        return self._ballots(inputs).mean(axis=1)

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        return Phrase(N_("{votes} of the 5 models say so"), votes=int(self._ballots(inputs).sum(axis=1).max())), []

    def panels(self) -> list[Panel]:
        ballots = self._ballots(self.prepared(self.problem.grid(THUMBNAIL))).swapaxes(0, 1)
        items: list[tuple[Words, Array]] = [
            (Phrase(kind.card.name), self.thumbnail(ballot)) for (kind, _), ballot in zip(VOTERS, ballots, strict=True)
        ]
        return [Thumbnails(Phrase(N_("How each one votes")), items)]
