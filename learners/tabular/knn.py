"""k nearest neighbours."""

from typing import Annotated, Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from learners.pictures import Array, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Settings, choice, setting
from learners.tabular import drawing
from learners.tabular.predictor import Predictor, goodness
from learners.wording import N_, Phrase, Words

METRICS = {"euclidean": N_("Euclidean"), "manhattan": N_("Manhattan")}
MOST_NEIGHBOURS, ROWS_TRIED = 50, 500


class NeighbourSettings(Settings, frozen=True):
    k: Annotated[
        int,
        setting(
            N_("Neighbours"),
            N_("How many of the nearest points get a say."),
            1,
            MOST_NEIGHBOURS,
            symbol="k",
            scale="square",
        ),
    ] = 5
    metric: Annotated[
        int, choice(N_("Distance"), N_("As the crow flies, or along the axes like city blocks."), METRICS)
    ] = 0


class NearestNeighbours(Predictor):
    settings: NeighbourSettings
    card = Card(
        N_("Nearest neighbours"),
        N_("Asks the closest examples, and goes with them."),
        N_(
            "It learns nothing in advance: it keeps every training point. To answer, it finds the k nearest and takes "
            "their vote, or their mean. A small k follows every odd point, and a large one smooths real detail away."
        ),
        ("d = √(Δx² + Δy²)    |    d = |Δx| + |Δy|",),
        (("d", N_("Euclidean and Manhattan distance, after each feature is scaled to the same spread")),),
    )

    def build(self) -> Any:
        k, count = self.settings.k, len(self.problem.x_train)
        if k > count:
            self.notes.append(Phrase(N_("k is {k}, but there are only {count} training points."), k=k, count=count))
        kind = KNeighborsClassifier if self.problem.classify else KNeighborsRegressor
        return kind(min(k, count), metric=list(METRICS)[self.settings.metric])

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        voters = self.estimator.kneighbors(inputs, return_distance=False)[0]
        ends = self.problem.shown_train[voters]
        if self.settings.metric:
            bends = np.column_stack((ends[:, 0], np.full(len(ends), place[1])))
            paths = np.concatenate((drawing.links(place, bends), drawing.links(bends, ends)))
        else:
            paths = drawing.links(place, ends)
        marks = [Mark("links", paths), Mark("rings", ends)]
        if not self.problem.classify:
            return Phrase(N_("the mean of its {k} nearest neighbours"), k=len(voters)), marks
        votes = np.bincount(self.problem.y_train[voters]).max()
        return Phrase(N_("{votes} of its {k} nearest neighbours say so"), votes=votes, k=len(voters)), marks

    def panels(self) -> list[Panel]:
        """Each training point is judged by its neighbours, without itself."""
        y, most = self.problem.y_train, min(MOST_NEIGHBOURS, len(self.x) - 1)
        rows = np.arange(len(y))[self.problem.sample(ROWS_TRIED)]
        found = self.estimator.kneighbors(self.x[rows], most + 1, return_distance=False)
        others_first = np.argsort(found == rows[:, None], axis=1, kind="stable")
        answers = y[np.take_along_axis(found, others_first, 1)[:, :most]]
        if self.problem.classify:
            guesses = np.eye(len(self.problem.classes))[answers].cumsum(axis=1).argmax(axis=2)
        else:
            guesses = answers.cumsum(axis=1) / np.arange(1, most + 1)
        curve = [goodness(y[rows], guess, self.problem.classify) or 0.0 for guess in guesses.T]
        title = Phrase(N_("Which k is best? Each training point, judged by the others"))
        return [Graph(title, "k", [Mark("line", drawing.series(curve), "accent", self.measure)], self.settings.k)]
