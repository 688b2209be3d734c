"""Many trees together, grown one at a time: a random forest, and gradient boosting."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Any

import numpy as np
from scipy.special import softmax
from sklearn import ensemble
from sklearn.base import clone

from learners.pictures import Array, Graph, Mark, Panel, Thumbnails
from learners.protocol import Card
from learners.settings import Settings, setting
from learners.tabular import drawing
from learners.tabular.model import Recipe
from learners.tabular.predictor import FIT_AND_SCORE, THUMBNAIL, Predictor, goodness
from learners.tabular.tree import DEPTH
from learners.wording import N_, Phrase, Words, figure

TREES = setting(N_("Trees"), N_("How many it grows before it stops."), 1, 300, scale="square")
NEWEST_SHOWN, ROWS_TRACED = 6, 2000


class ForestSettings(Settings, frozen=True):
    trees: Annotated[int, TREES] = 50
    depth: Annotated[int, DEPTH] = 8


class BoostingSettings(Settings, frozen=True):
    trees: Annotated[int, TREES] = 50
    depth: Annotated[int, DEPTH] = 2
    learning_rate: Annotated[
        float,
        setting(
            N_("Learning rate"),
            N_("How much of each new tree's correction is taken."),
            0.01,
            1,
            symbol="η",
            scale="log",
        ),
    ] = 0.15


class Grove(Predictor):
    settings: ForestSettings | BoostingSettings
    scaled, pace = False, 15

    @abstractmethod
    def stages(self, inputs: Array) -> Iterable[Array]:
        """The predictions after each tree."""

    @abstractmethod
    def one_tree(self, index: int, inputs: Array) -> Array:
        """What one tree alone says, as beliefs or as heights."""

    def learn(self) -> None:
        if not self.steps:
            self.begin(self.problem.x_train)
        self.estimator.warm_start, self.estimator.n_estimators = True, self.steps + 1
        self.estimator.fit(self.x, self.problem.y_train)

    def is_done(self) -> bool:
        return self.steps >= self.settings.trees

    def caption(self) -> Words:
        return Phrase(N_("Trees: {count}"), count=self.steps)

    def panels(self) -> list[Panel]:
        problem, marks = self.problem, []
        grid = self.prepared(problem.grid(THUMBNAIL))
        newest = range(max(0, self.steps - NEWEST_SHOWN), self.steps)
        items: list[tuple[Words, Array]] = [
            (f"#{index + 1}", self.thumbnail(self.one_tree(index, grid))) for index in newest
        ]
        rows = slice(0, None, 1 + len(problem.x) // ROWS_TRACED)
        stages, y = list(self.stages(self.prepared(problem.x[rows]))), problem.y[rows]
        for part, tone, label in (
            (~problem.test[rows], "accent", N_("training")),
            (problem.test[rows], "warm", N_("held out")),
        ):
            if part.any():
                curve = [goodness(y[part], stage[part], problem.classify) or 0.0 for stage in stages]
                marks.append(Mark("line", drawing.series(curve), tone, Phrase(label)))
        return [
            Thumbnails(Phrase(N_("The newest trees, each alone")), items),
            Graph(self.measure, Phrase(N_("Trees")), marks, covers=((self.settings.trees, 1),)),
        ]

    def recipe(self) -> Recipe:
        return Recipe(
            [*self.preparation(self.scaled), clone(self.estimator).set_params(warm_start=False)], FIT_AND_SCORE
        )


class RandomForest(Grove):
    settings: ForestSettings
    card = Card(
        N_("Random forest"),
        N_("Averages many trees, each grown on a different sample."),
        N_(
            "Each tree sees its own random sample of the points and, when it classifies, a random few of the features "
            "at each cut. Every tree overfits, but each in its own way. Their mean keeps what they agree on, and their "
            "mistakes largely cancel."
        ),
        ("F(x) = (T_{1}(x) + … + T_{M}(x)) / M",),
        (("T, M", N_("one tree, and the number of trees")),),
    )

    def build(self) -> Any:
        kind = ensemble.RandomForestClassifier if self.problem.classify else ensemble.RandomForestRegressor
        return kind(self.settings.trees, max_depth=self.settings.depth, random_state=self.seed)

    def one_tree(self, index: int, inputs: Array) -> Array:
        tree = self.estimator.estimators_[index]
        return tree.predict_proba(inputs) if self.problem.classify else tree.predict(inputs)

    def stages(self, inputs: Array) -> Iterable[Array]:
        total: Any = 0
        for index in range(self.steps):
            total = total + self.one_tree(index, inputs)
            yield self.estimator.classes_[total.argmax(axis=1)] if self.problem.classify else total / (index + 1)

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        answers = np.concatenate([self.one_tree(index, inputs) for index in range(self.steps)])
        if self.problem.classify:
            votes = (answers.argmax(axis=1) == answers.sum(axis=0).argmax()).sum()
            return Phrase(N_("{votes} of {trees} trees say so"), votes=votes, trees=self.steps), []
        words = N_("the mean of {trees} trees, which say from {low} to {high}")
        dots = Mark("dots", np.column_stack((np.full(len(answers), place[0]), answers)), "good")
        return Phrase(words, trees=self.steps, low=figure(answers.min()), high=figure(answers.max())), [dots]


class GradientBoosting(Grove):
    settings: BoostingSettings
    card = Card(
        N_("Boosted trees"),
        N_("Each small tree corrects the ones before it."),
        N_(
            "It starts from the average answer. Each new tree is fitted to the errors that are left, and a fraction of "
            "it is added to the sum. That is gradient descent in which each step is a tree, and too many steps overfit."
        ),
        ("F_{m}(x) = F_{m−1}(x) + η · T_{m}(x)",),
        (("T_{m}", N_("a tree fitted to the errors of the sum so far")), ("η", N_("the learning rate"))),
    )

    def build(self) -> Any:
        kind, settings = ensemble.GradientBoostingClassifier, self.settings
        return (kind if self.problem.classify else ensemble.GradientBoostingRegressor)(
            n_estimators=settings.trees,
            max_depth=settings.depth,
            learning_rate=settings.learning_rate,
            random_state=self.seed,
        )

    def one_tree(self, index: int, inputs: Array) -> Array:
        pushes = np.column_stack([tree.predict(inputs) for tree in self.estimator.estimators_[index]])
        if not self.problem.classify:
            return self.problem.y_train.mean() + pushes[:, 0]
        return softmax(np.column_stack((-pushes, pushes)) if pushes.shape[1] == 1 else pushes, axis=1)

    def stages(self, inputs: Array) -> Iterable[Array]:
        return self.estimator.staged_predict(inputs)

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        if self.problem.classify:
            return Phrase(N_("{sure} after {trees} corrections"), sure=self.sureness(inputs), trees=self.steps), []
        words = N_("the mean, {mean}, with {trees} corrections")
        return Phrase(words, mean=figure(self.problem.y_train.mean(), 4), trees=self.steps), []
