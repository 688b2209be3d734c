"""A random search over preparation, model and settings, judged by cross-validation on the training rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, get_type_hints

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

from learners.pictures import Array, Bar, Bars, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Knob, Settings, describe, setting
from learners.tabular import drawing
from learners.tabular.ensembles import GradientBoosting, RandomForest
from learners.tabular.knn import NearestNeighbours
from learners.tabular.linear import LeastSquares
from learners.tabular.logistic import Logistic
from learners.tabular.naive_bayes import NaiveBayes
from learners.tabular.polynomial import Polynomial
from learners.tabular.predictor import Predictor, goodness
from learners.tabular.search import Search
from learners.tabular.svm import SupportVectorMachine
from learners.tabular.tree import DecisionTree
from learners.wording import N_, InputError, Phrase, Words, figure

_BOTH: list[type[Predictor]] = [NearestNeighbours, DecisionTree, RandomForest, GradientBoosting]
CLASSIFIERS: list[type[Predictor]] = [Logistic, SupportVectorMachine, NaiveBayes, *_BOTH]
REGRESSORS: list[type[Predictor]] = [LeastSquares, Polynomial, *_BOTH]
PREPARATIONS: dict[str, list[Any]] = {
    N_("standardised"): [StandardScaler()],
    N_("scaled 0 to 1"): [MinMaxScaler()],
    N_("with products"): [StandardScaler(), PolynomialFeatures(2, include_bias=False)],
}
MOST_INPUTS_FOR_PRODUCTS, ROWS_JUDGED, LEADERS_SHOWN = 12, 2000, 7
ROWS_FOR_BINS = 500


class AutoMLSettings(Settings, frozen=True):
    trials: Annotated[int, setting(N_("Trials"), N_("How many candidates it tries."), 1, 500, scale="log")] = 42
    folds: Annotated[
        int, setting(N_("Folds"), N_("Each candidate is tested on each part of the training rows in turn."), 2, 10)
    ] = 4


@dataclass(frozen=True)
class Trial:
    label: Phrase
    pipeline: Pipeline
    score: float


class AutoML(Search):
    settings: AutoMLSettings
    pace = 10
    card = Card(
        N_("Automatic search"),
        N_("Tries many models for you, and keeps the best."),
        N_(
            "Each trial is a way to prepare the columns, a model, and its settings. It is scored by cross-validation: "
            "trained on all but one part of the training rows, and tested on that part, for each part in turn. The "
            "winner's score is flattered by luck, so the held-out rows stay sealed until the end."
        ),
        ("best = argmax CV(preparation, model, settings)",),
        (("CV", N_("the score of predictions made without the rows that they are for")),),
    )

    def learn(self) -> None:
        problem = self.problem
        if not self.steps:
            self.begin(problem.x_train)
            self.trials: list[Trial] = []
        rng = np.random.default_rng((self.seed, self.steps))
        rows = np.random.default_rng(self.seed).permutation(len(self.x))[:ROWS_JUDGED]
        folds = KFold(min(self.settings.folds, len(rows)))
        try:
            label, pipeline = self._candidate(rng)
            if any(str(label) == str(trial.label) for trial in self.trials):
                return
            predicted = cross_val_predict(pipeline, problem.x_train[rows], problem.y_train[rows], cv=folds)
        except ValueError:  # such as more neighbours than a fold has rows
            if not self.trials:
                raise InputError(N_("There are too few points to cross-validate. Add some more.")) from None
            return
        trial = Trial(label, pipeline, goodness(problem.y_train[rows], predicted, problem.classify) or 0.0)
        if all(trial.score > earlier.score for earlier in self.trials):
            self.best = trial
            vars(self).pop("estimator", None)
        self.trials.append(trial)

    @cached_property
    def estimator(self) -> Any:
        """The leader is fitted to every row only when it is looked at."""
        return clone(self.best.pipeline).fit(self.x, self.problem.y_train)

    def _candidate(self, rng: np.random.Generator) -> tuple[Phrase, Pipeline]:
        """Every model is tried with its defaults first."""
        kinds = CLASSIFIERS if self.problem.classify else REGRESSORS
        kind, first_round = kinds[self.steps % len(kinds)], self.steps < len(kinds)
        settings_kind = get_type_hints(kind)["settings"]
        knobs = describe(settings_kind)
        values = {knob.key: knob.default if first_round else _random_value(knob, rng) for knob in knobs}
        allowed = list(PREPARATIONS)[
            : 3 if len(self.problem.names) <= MOST_INPUTS_FOR_PRODUCTS and kind is not Polynomial else 2
        ]
        preparation = allowed[0 if first_round else rng.integers(len(allowed))]
        estimator = kind(self.problem, settings_kind(**values), self.seed).build()
        if kind is GradientBoosting and len(self.x) > ROWS_FOR_BINS:
            estimator = _binned(estimator, self.problem.classify)
        spelled = [
            knob.options[int(values[knob.key])][0]
            if knob.options
            else f"{knob.symbol or knob.key} {figure(values[knob.key], 2)}"
            for knob in knobs
            if knob.matters(values)
        ]
        label = Phrase(
            "{model} · {preparation}{settings}",
            model=Phrase(kind.card.name),
            preparation=Phrase(preparation),
            settings="".join(f" · {words}" for words in spelled),
        )
        return label, make_pipeline(*self.preparation(scaled=False), *map(clone, PREPARATIONS[preparation]), estimator)

    def is_done(self) -> bool:
        return self.steps >= self.settings.trials

    def caption(self) -> Words:
        return self.best.label

    def panels(self) -> list[Panel]:
        leaders = sorted(self.trials, key=lambda trial: -trial.score)[:LEADERS_SHOWN]
        bars = [
            Bar(trial.label, trial.score, f"{trial.score:.3f}", "good" if trial is self.best else "faint")
            for trial in leaders
        ]
        scores: Array = np.array([trial.score for trial in self.trials]).clip(0)
        marks = [
            Mark("dots", drawing.series(scores), "muted"),
            Mark("line", drawing.series(np.maximum.accumulate(scores)), "good"),
        ]
        return [
            Bars(Phrase(N_("Leaderboard, by cross-validation")), bars),
            Graph(self.measure, Phrase(N_("Trials")), marks, covers=((self.settings.trials, 1),)),
        ]

    def findings(self) -> dict[str, Any]:
        leaders = sorted(self.trials, key=lambda trial: -trial.score)[:LEADERS_SHOWN]
        return {"leaderboard": [{"model": str(trial.label), "score": trial.score} for trial in leaders]}


def _binned(boosting: Any, classify: bool) -> Any:
    """The same boosting over columns that are sorted into bins, which is several times as fast on many rows."""
    kind = HistGradientBoostingClassifier if classify else HistGradientBoostingRegressor
    alike = {key: getattr(boosting, key) for key in ("learning_rate", "max_depth", "random_state")}
    return kind(max_iter=boosting.n_estimators, max_bins=63, early_stopping=False, **alike)


def _random_value(knob: Knob, rng: np.random.Generator) -> float:
    if knob.options:
        return int(rng.integers(len(knob.options)))
    # More trees, or much deeper ones, only cost time.
    most = {"trees": knob.default, "depth": 2 * knob.default}.get(knob.key, knob.high)
    return most if knob.key == "trees" else min(knob.value_at(rng.uniform(0, 0.85)), most)
